import { heightFor, readHeight } from "./height.ts";
import { fetchMatrix, likelyFormat, readEntry, refuses } from "./inputs.ts";
import { type Format, type FromFrame, type Theme, type ToFrame, VIEWS } from "./protocol.ts";
import { styles } from "./styles.ts";
import { HostTheme } from "./theme.ts";

const LOAD_MARGIN = "200px";
const START_TIMEOUT_MS = 15_000;

/** `<fanout-playground>`: shows its content as written until a frame has the jobs to show instead. */
export class FanoutPlayground extends HTMLElement {
  static observedAttributes = ["matrix", "view", "theme", "height"];
  static site: URL;

  readonly #root = this.attachShadow({ mode: "open" });
  /** Has its final height from the start, so that the text around it never moves. */
  readonly #box = Object.assign(document.createElement("div"), { className: "box" });
  /** The entry as written. It is a Tab stop, so that the keyboard reaches a playground that has not loaded. */
  readonly #content = Object.assign(document.createElement("div"), {
    className: "content",
    tabIndex: 0,
    role: "group",
    ariaLabel: "Fanout playground, not loaded yet",
  });
  readonly #note = Object.assign(document.createElement("p"), { className: "note", role: "status" });
  readonly #hostTheme = new HostTheme(this, () => this.#sendTheme());
  readonly #viewport = new IntersectionObserver((changes) => this.#onScroll(changes), { rootMargin: LOAD_MARGIN });
  /** The parser adds the content only after it has connected the element. */
  readonly #parsing = new MutationObserver(() => this.#reserve());
  #frame?: HTMLIFrameElement;
  #state: "loading" | "ready" | "open" = "loading";
  #startTimer?: number;
  #latestOpening = 0;
  /** The reader's text, on its way to the program of the other format. */
  #typed?: string;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [styles];
    this.#content.append(document.createElement("slot"));
    this.#content.addEventListener("focus", () => this.#frame ?? this.#addFrame());
    this.#box.append(this.#content, this.#note);
    this.#root.append(this.#box, this.#hostTheme.probe);
  }

  connectedCallback(): void {
    window.addEventListener("message", this.#onMessage);
    document.addEventListener("securitypolicyviolation", this.#onViolation);
    this.#reserve();
    this.#parsing.observe(this, { childList: true, characterData: true, subtree: true });
    this.#viewport.observe(this);
    this.#hostTheme.watch();
  }

  disconnectedCallback(): void {
    window.removeEventListener("message", this.#onMessage);
    document.removeEventListener("securitypolicyviolation", this.#onViolation);
    this.#parsing.disconnect();
    this.#viewport.disconnect();
    this.#hostTheme.unwatch();
    clearTimeout(this.#startTimer);
    // A frame that leaves the document loses its page, so start afresh if this one comes back.
    this.#frame?.remove();
    this.#frame = undefined;
    this.#state = "loading";
    this.#latestOpening += 1;
    this.#box.classList.remove("with-details");
    this.#box.prepend(this.#content);
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    this.#reserve();
    if (this.#state === "loading" || name === "height") return;
    if (name === "theme") this.#sendTheme();
    else void this.#open();
  }

  #reserve(): void {
    const chosen = readHeight(this.getAttribute("height"));
    const [wide, narrow] = chosen ? [chosen, chosen] : heightFor(this.getAttribute("view"), readEntry(this), this.#likelyFormat);
    this.#box.style.setProperty("--wide", `${wide}px`);
    this.#box.style.setProperty("--narrow", `${narrow}px`);
  }

  get #likelyFormat(): Format {
    return likelyFormat(readEntry(this), this.getAttribute("matrix"));
  }

  #onScroll(changes: IntersectionObserverEntry[]): void {
    if (!changes.some((change) => change.isIntersecting)) return;
    // While a closed tab or section hid this element, a change of theme made no event.
    if (this.#frame) this.#sendTheme();
    else this.#addFrame();
  }

  #addFrame(): void {
    if (FanoutPlayground.site.protocol === "file:") return this.#fail("The playground needs HTTP. Serve this page, in place of opening its file.");
    this.#frame = Object.assign(document.createElement("iframe"), {
      src: this.#awaitProgram(this.#likelyFormat),
      title: `Fanout playground for ${readEntry(this).replace(/\s+/g, " ").slice(0, 80) || "a matrix"}`,
      allow: "clipboard-write",
      inert: true,
    });
    this.#note.before(this.#frame);
  }

  /** Returns the address of the format's program, and starts to wait for its first message. */
  #awaitProgram(format: Format): string {
    const address = `${FanoutPlayground.site.href}?embed=${format}`;
    this.#state = "loading";
    clearTimeout(this.#startTimer);
    this.#startTimer = window.setTimeout(() => {
      this.#fail(`The playground has not loaded from ${address}. Check the connection and reload.`);
    }, START_TIMEOUT_MS);
    return address;
  }

  #fail(cause: string): void {
    clearTimeout(this.#startTimer);
    this.#note.textContent = cause;
  }

  readonly #onViolation = (violation: SecurityPolicyViolationEvent): void => {
    if (!this.#frame?.inert || !refuses(violation, "frame-src", this.#frame.src)) return;
    this.#fail(`This page's content security policy forbids the playground's frame. Add ${FanoutPlayground.site.origin} to frame-src.`);
  };

  readonly #onMessage = ({ source, origin, data }: MessageEvent<FromFrame | null>): void => {
    const frame = this.#frame;
    if (!frame || source !== frame.contentWindow || origin !== FanoutPlayground.site.origin) return;
    if (data?.fanout !== 1) return;
    if (data.type === "ready") {
      clearTimeout(this.#startTimer);
      this.#state = "ready";
      void this.#open();
    } else if (data.type === "switch") {
      this.#typed = data.typed;
      // A new `src` would add a step to the reader's history.
      frame.contentWindow?.location.replace(this.#awaitProgram(data.format));
    } else if (data.type === "drawn") {
      this.#box.classList.toggle("with-details", data.hasDetails);
      frame.inert = false;
      if (this.#root.activeElement === this.#content) frame.focus({ preventScroll: true });
      this.#content.remove();
    }
  };

  async #open(): Promise<void> {
    const opening = ++this.#latestOpening;
    const address = this.getAttribute("matrix");
    if (address) this.#note.textContent = `Loading the matrix from ${address}…`;
    const matrix = await fetchMatrix(address);
    if (opening !== this.#latestOpening) return;
    const view = this.getAttribute("view") || undefined;
    const isKnown = !view || VIEWS.includes(view);
    const height = this.getAttribute("height");
    this.#note.textContent = [
      isKnown ? "" : `There is no view "${view}". Choose from: ${VIEWS.join(", ")}. `,
      !height || readHeight(height) ? "" : `The height "${height}" is not a number of pixels, such as 500.`,
    ].join("");
    this.#state = "open";
    this.#send({ type: "open", entry: readEntry(this), typed: this.#typed, view: isKnown ? view : undefined, theme: this.#theme, ...matrix });
    this.#typed = undefined;
  }

  get #theme(): Theme {
    const chosen = this.getAttribute("theme");
    return chosen === "light" || chosen === "dark" ? chosen : this.#hostTheme.current;
  }

  #sendTheme(): void {
    if (this.#state === "open") this.#send({ type: "theme", theme: this.#theme });
  }

  #send(message: ToFrame): void {
    if (!this.#frame) return;
    // If the two schemes differed, the browser would paint an opaque backdrop behind the frame.
    this.#frame.style.colorScheme = message.theme;
    this.#frame.contentWindow?.postMessage({ fanout: 1, ...message }, FanoutPlayground.site.origin);
  }
}

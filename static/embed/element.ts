import { fetchMatrix, readEntry } from "./inputs.ts";
import { landAgain } from "./landing.ts";
import { type FromFrame, type Theme, type ToFrame, VIEWS } from "./protocol.ts";
import { styles } from "./styles.ts";
import { HostTheme } from "./theme.ts";

const LOAD_MARGIN = "200px";
const START_TIMEOUT_MS = 15_000;

/** `<fanout-playground>`: shows its content as written until a frame has the jobs to show instead. */
export class FanoutPlayground extends HTMLElement {
  static observedAttributes = ["matrix", "view", "theme"];
  static frameUrl: URL;

  readonly #root = this.attachShadow({ mode: "open" });
  /** The entry as written. It is a Tab stop, so that the keyboard reaches a playground that has not loaded. */
  readonly #content = Object.assign(document.createElement("div"), {
    tabIndex: 0,
    role: "group",
    ariaLabel: "Fanout playground, not loaded yet",
  });
  readonly #note = Object.assign(document.createElement("p"), { className: "note", role: "status" });
  readonly #hostTheme = new HostTheme(this, () => this.#sendTheme());
  readonly #viewport = new IntersectionObserver((changes) => this.#onScroll(changes), { rootMargin: LOAD_MARGIN });
  #frame?: HTMLIFrameElement;
  #state: "loading" | "ready" | "open" = "loading";
  #startTimer?: number;
  #latestOpening = 0;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [styles];
    this.#content.append(document.createElement("slot"));
    this.#content.addEventListener("focus", () => this.#frame ?? this.#addFrame());
    this.#root.append(this.#content, this.#note, this.#hostTheme.probe);
  }

  connectedCallback(): void {
    window.addEventListener("message", this.#onMessage);
    this.#viewport.observe(this);
    this.#hostTheme.watch();
  }

  disconnectedCallback(): void {
    window.removeEventListener("message", this.#onMessage);
    this.#viewport.disconnect();
    this.#hostTheme.unwatch();
    clearTimeout(this.#startTimer);
    // A frame that leaves the document loses its page, so start afresh if this one comes back.
    this.#frame?.remove();
    this.#frame = undefined;
    this.#state = "loading";
    this.#latestOpening += 1;
    this.#root.prepend(this.#content);
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (this.#state === "loading" || before === after) return;
    if (name === "theme") this.#sendTheme();
    else void this.#open();
  }

  #onScroll(changes: IntersectionObserverEntry[]): void {
    if (!changes.some((change) => change.isIntersecting)) return;
    // While a closed tab or section hid this element, a change of theme made no event.
    if (this.#frame) this.#sendTheme();
    else this.#addFrame();
  }

  #addFrame(): void {
    const { href } = FanoutPlayground.frameUrl;
    this.#frame = Object.assign(document.createElement("iframe"), {
      src: href,
      title: `Fanout playground for ${readEntry(this).replace(/\s+/g, " ").slice(0, 80) || "a matrix"}`,
      allow: "clipboard-write",
      inert: true,
    });
    this.#note.before(this.#frame);
    this.#startTimer = window.setTimeout(() => {
      this.#note.textContent = `The playground has not loaded from ${href}. Check the connection and reload.`;
    }, START_TIMEOUT_MS);
  }

  readonly #onMessage = ({ source, origin, data }: MessageEvent<FromFrame | null>): void => {
    const frame = this.#frame;
    if (!frame || source !== frame.contentWindow || origin !== FanoutPlayground.frameUrl.origin) return;
    if (data?.fanout !== 1) return;
    if (data.type === "ready") {
      clearTimeout(this.#startTimer);
      this.#state = "ready";
      void this.#open();
    } else if (data.type === "height" && data.height > 0) {
      frame.style.height = `${Math.ceil(data.height)}px`;
      if (this.#state !== "open") return;
      frame.inert = false;
      if (this.#root.activeElement === this.#content) frame.focus({ preventScroll: true });
      this.#content.remove();
      landAgain();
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
    this.#note.textContent = isKnown ? "" : `There is no view "${view}". Choose from: ${VIEWS.join(", ")}.`;
    this.#state = "open";
    this.#send({ type: "open", entry: readEntry(this), view: isKnown ? view : undefined, theme: this.#theme, ...matrix });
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
    this.#frame.contentWindow?.postMessage({ fanout: 1, ...message }, FanoutPlayground.frameUrl.origin);
  }
}

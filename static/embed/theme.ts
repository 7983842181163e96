import type { Theme } from "./protocol.ts";

// PyData, Sphinx Book and Furo set `data-theme`; Shibuya and Sphinx Awesome set a class.
const DARK_MARK = "[data-theme=dark], .dark";
const LIGHT_MARK = "[data-theme=light]";

/**
 * Tells whether the page around `host` is light or dark.
 *
 * Where the page does not say, the colour of its text does. That follows `prefers-color-scheme`
 * exactly when the page does, so a site with no dark theme never gets a dark playground.
 */
export class HostTheme {
  /** Inherits the page's text colour, and has a transition so that any change to it is an event. */
  readonly probe = Object.assign(document.createElement("span"), { className: "probe" });
  readonly #host: Element;
  readonly #marks: MutationObserver;

  constructor(host: Element, onChange: () => void) {
    this.#host = host;
    this.#marks = new MutationObserver(onChange);
    this.probe.addEventListener("transitionend", onChange);
  }

  watch(): void {
    for (let parent = this.#host.parentElement; parent; parent = parent.parentElement) {
      this.#marks.observe(parent, { attributeFilter: ["data-theme", "class"] });
    }
  }

  unwatch(): void {
    this.#marks.disconnect();
  }

  get current(): Theme {
    const marked = this.#host.closest(`${DARK_MARK}, ${LIGHT_MARK}`);
    const isDark = marked ? marked.matches(DARK_MARK) : this.#textIsLight();
    return isDark ? "dark" : "light";
  }

  #textIsLight(): boolean {
    // The probe's background is its text colour in sRGB, whichever space the page wrote it in.
    const channels = getComputedStyle(this.probe).backgroundColor.match(/-?[\d.]+(e-\d+)?/g) ?? [];
    const [red = 0, green = 0, blue = 0] = channels.map(Number);
    return 0.299 * red + 0.587 * green + 0.114 * blue > 0.5;
  }
}

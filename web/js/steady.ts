/** Keeps the focus and the reader's place while the page changes around them. */

/** Long enough for the page to be drawn again, and for a frame's host to resize it. */
const SETTLING_MS = 400;

/** Focuses the match of `selector` that shares the nearest ancestor with the focused element. */
export function focusNearby(selector: string): void {
  for (let parent = document.activeElement; parent; parent = parent.parentElement) {
    const found = parent.querySelector<HTMLElement>(selector);
    if (found) return found.focus({ preventScroll: true });
  }
}

/** For a button that gives way to what it opens. */
export function focusWhenDrawn(selector: string): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

/** Scrolls the page so that the element stays where it is, while what lies above it changes height. */
export function holdStill(element: Element): void {
  const { top } = element.getBoundingClientRect();
  const observer = new ResizeObserver(() => scrollBy(0, element.getBoundingClientRect().top - top));
  for (let parent = element.parentElement; parent; parent = parent.parentElement) observer.observe(parent);
  setTimeout(() => observer.disconnect(), SETTLING_MS);
}

/** Scrolls to what the reader has just opened. A frame has room for it only once its host has made some. */
export function bringIntoView(element: Element): void {
  if (!navigator.userActivation.isActive || !matchMedia("(width < 900px)").matches) return;
  const show = (): void => element.scrollIntoView({ block: "nearest" });
  show();
  addEventListener("resize", show, { signal: AbortSignal.timeout(SETTLING_MS) });
}

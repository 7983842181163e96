// Playgrounds grow as they load, which would push the section that a link names out of sight.

const READER_MOVES = ["wheel", "touchmove", "keydown", "pointerdown"];

/** What the address names, until the reader moves on. */
let target: Element | null = null;

function hold(): void {
  target = document.querySelector(":target");
}

function release(): void {
  target = null;
}

export function watchLandings(): void {
  // After a reload or Back, the browser returns to where the reader was, not to the section.
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "navigate" && document.readyState !== "complete") addEventListener("load", hold);
  addEventListener("hashchange", hold);
  // A second click on the same link changes no address.
  addEventListener("click", ({ target: clicked }) => {
    if (clicked instanceof Element && clicked.closest("a")?.href === location.href) hold();
  });
  for (const move of READER_MOVES) addEventListener(move, release, { capture: true, passive: true });
  addEventListener("blur", release);
  // Dragging the scroll bar makes none of those events.
  addEventListener("scrollend", () => {
    const top = target?.getBoundingClientRect().top ?? 0;
    if (top < -innerHeight / 4 || top > innerHeight) release();
  });
}

/** Call when a playground has changed its height. */
export function landAgain(): void {
  target?.scrollIntoView({ behavior: "instant" });
}

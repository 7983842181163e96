/** What an embedded frame does besides its program. `static/embed/protocol.ts` describes the messages. */

import type { FromFrame } from "../../static/embed/protocol.ts";

export function serveHost(): void {
  const { dataset, style } = document.documentElement;
  dataset.embedded = "";
  document.querySelectorAll(".masthead, .welcome").forEach((part) => part.remove());

  // The host shows the frame once it is drawn, and makes room while the reader has a job's details open.
  let hadDetails: boolean | undefined;
  new MutationObserver(() => {
    const hasDetails = document.querySelector(".details") !== null;
    if (hasDetails === hadDetails || !document.querySelector(".embed")) return;
    hadDetails = hasDetails;
    parent.postMessage({ fanout: 1, type: "drawn", hasDetails } satisfies FromFrame, "*");
  }).observe(document.body, { childList: true, subtree: true });

  // Much of the frame may be out of sight, but what was clicked is not, so a passing message goes there.
  const markPlace = ({ target }: Event): void => {
    if (!(target instanceof Element) || !target.closest("button")) return;
    const { top, height } = target.getBoundingClientRect();
    style.setProperty("--clicked", `${top + height / 2}px`);
  };
  addEventListener("click", markPlace, { capture: true });
}

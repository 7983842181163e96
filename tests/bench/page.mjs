// The built site in Chromium.
import { DIST, launchBrowser, serve } from "../browser/harness.mjs";
import { measureFirstUse } from "./first-use.mjs";
import { measureScrolling } from "./scrolling.mjs";
import { measureTyping } from "./typing.mjs";

export async function measurePage(matrix) {
  const [browser, server] = [await launchBrowser(), await serve({ "/": DIST })];
  const earlierSite = process.env.FANOUT_EARLIER_DIST;
  const earlier = earlierSite && (await serve({ "/": earlierSite }));
  try {
    return {
      version: browser.version(),
      firstUse: await measureFirstUse(browser),
      scrolling: await measureScrolling(browser, server.origin),
      ...(await measureTyping(browser, server.origin, earlier?.origin, matrix)),
    };
  } finally {
    await browser.close();
    server.close();
    if (earlier) earlier.close();
  }
}

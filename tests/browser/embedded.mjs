// Drives a <fanout-playground> from the page around it.
import { serve } from "./harness.mjs";

export const THRUST = "- {jobs: [test], project: thrust}";
export const playground = (attributes = "", entry = THRUST) =>
  `<fanout-playground ${attributes}><pre>${entry}</pre></fanout-playground>`;

/** Visits a page that embeds the site from another origin. */
export async function visitHost({ page, url, t }, body, { mounts, hostname = "localhost", policy } = {}) {
  const html = `<!doctype html><html lang="en"><title>Host</title>
    <script src="${url}embed.js"></script><body>${body}`;
  const headers = { "content-type": "text/html", ...(policy && { "content-security-policy": policy }) };
  const host = await serve({ "/docs/page.html": (_, response) => response.writeHead(200, headers).end(html), ...mounts });
  t.after(host.close);
  await page.goto(`${host.origin.replace("127.0.0.1", hostname)}/docs/page.html`);
}

/** Scrolls to the nth playground, waits until it has replaced the plain entry, and returns its frame. */
export async function openPlayground(page, nth = 0) {
  const element = page.locator("fanout-playground").nth(nth);
  await element.scrollIntoViewIfNeeded();
  const frame = await element.locator("iframe:not([inert])").elementHandle();
  return frame.contentFrame();
}

export const showsJobs = (frame, count) => frame.locator(".summary .total", { hasText: new RegExp(`^${count} jobs?$`) }).waitFor();

export const hasTheme = (frame, theme) => frame.locator(`html[data-theme=${theme}]`).waitFor();

/** Waits until the frame's parts fill it and fit it, so that only lists scroll, and returns its height. */
export async function fittedHeight(frame) {
  const height = await frame.waitForFunction(() => {
    const [page, embed] = [document.documentElement, document.querySelector(".embed")];
    const fits = [page, embed].every((box) => box?.scrollWidth <= box?.clientWidth && box.scrollHeight <= box.clientHeight);
    return fits && embed.offsetHeight === innerHeight && innerHeight;
  });
  return height.jsonValue();
}

export async function replaceEntry(frame, entry) {
  await frame.locator(".cm-content").first().fill(entry);
}

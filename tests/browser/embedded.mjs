// Drives a <fanout-playground> from the page around it.
import { serve } from "./harness.mjs";

export const THRUST = "- {jobs: [test], project: thrust}";
export const playground = (attributes = "", entry = THRUST) =>
  `<fanout-playground ${attributes}><pre>${entry}</pre></fanout-playground>`;

/** Visits a page that embeds the site from another origin. */
export async function visitHost({ page, url, t }, body, { mounts, hostname = "localhost" } = {}) {
  const html = `<!doctype html><html lang="en"><title>Host</title>
    <script src="${url}embed.js"></script><body>${body}`;
  const host = await serve({ "/docs/page.html": html, ...mounts });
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

/** Waits until the frame is as tall as its content and needs no scroll bar, and returns that height. */
export async function fittedHeight(frame) {
  const height = await frame.waitForFunction(() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    const content = document.querySelector(".embed").getBoundingClientRect().height;
    return innerHeight === Math.ceil(content) && scrollWidth <= clientWidth && innerHeight;
  });
  return height.jsonValue();
}

export async function replaceEntry(frame, entry) {
  await frame.locator(".cm-content").first().fill(entry);
}

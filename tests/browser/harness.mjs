// What every browser test shares: the built site under a sub-path, one Chromium, and a strict console.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { serve } from "./server.mjs";

export { serve };
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = resolve(process.env.FANOUT_DIST ?? join(ROOT, "dist"));
export const SUB_PATH = "/some/sub-path/";
export const WIDE = { width: 1360, height: 860 };
export const LAPTOP = { width: 1280, height: 800 };
export const NARROW = { width: 380, height: 760 };

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function findBrowser() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.FANOUT_CHROME ?? onPath.find(existsSync);
  assert.ok(found, "No Chromium or Chrome is on PATH. Install one, or set FANOUT_CHROME to its path.");
  return found;
}

/** Starts a headless Chromium that the caller must close. */
export function launchBrowser(args = []) {
  return chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu", "--disable-quic", ...args] });
}

let sharedBrowser;

/** Collects console errors, uncaught exceptions and requests that would leave this machine. */
async function watchForProblems(context) {
  const problems = [];
  context.on("console", (message) => {
    if (message.type() === "error") problems.push(`${message.text()} (${message.location().url})`);
  });
  context.on("weberror", (error) => problems.push(`uncaught ${error.error().stack}`));
  // A test's own `page.route` or `context.route` comes first, so mocks of other hosts still work.
  await context.route(
    (url) => url.protocol.startsWith("http") && !["127.0.0.1", "localhost"].includes(url.hostname),
    (route) => {
      problems.push(`unmocked request to ${route.request().url()}`);
      return route.abort();
    },
  );
  return problems;
}

/**
 * Declares a test, and calls `body` with `{page, context, url, server, t}`. The page is blank and has
 * storage of its own; `url` is the site's address. Any console error fails the test.
 *
 * `options` is optional. `allowErrors` lists patterns of expected console errors, `mounts` adds to
 * what is served (see `serve`), and the rest goes to Playwright: `viewport`, `colorScheme` and so on.
 */
export function browserTest(name, options, body) {
  if (!body) return browserTest(name, {}, options);
  const { allowErrors = [], mounts = {}, ...contextOptions } = options;
  return test(name, async (t) => {
    assert.ok(existsSync(join(DIST, "index.html")), `${DIST} holds no site. Run scripts/build first.`);
    const browser = await (sharedBrowser ??= launchBrowser());
    const server = await serve({ [SUB_PATH]: DIST, ...mounts });
    t.after(server.close);
    const context = await browser.newContext({ viewport: WIDE, ...contextOptions });
    t.after(() => context.close());
    const problems = await watchForProblems(context);
    const unexpected = () => problems.filter((problem) => !allowErrors.some((pattern) => pattern.test(problem)));
    try {
      await body({ page: await context.newPage(), context, url: server.origin + SUB_PATH, server, t });
    } catch (error) {
      // A timeout is usually the symptom, and the console has the cause.
      for (const problem of unexpected()) t.diagnostic(problem);
      throw error;
    }
    assert.deepEqual(unexpected(), [], "the console must stay free of errors");
  });
}

// Outside the test runner, as in a benchmark, a hook would print a report of no tests.
if (process.env.NODE_TEST_CONTEXT || process.argv[1]?.endsWith(".test.mjs")) {
  after(async () => (await sharedBrowser)?.close());
}

/** Fails on any serious or critical axe-core finding in a page or a frame, or in `selector` within it. */
export async function assertAccessible(page, selector = "html") {
  // Evaluated, not added as a script, which the page's content security policy would refuse.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((scope) => globalThis.axe.run(scope, { iframes: false }), selector);
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
  assert.deepEqual(findings, []);
}

/** The texts inside `selector` that are hidden in part, or that spill out of their box or the window. */
export const cutTexts = (page, selector) =>
  page.locator(selector).evaluateAll((boxes) =>
    boxes
      .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 2 || box.getBoundingClientRect().right > innerWidth)
      .map((box) => box.textContent),
  );

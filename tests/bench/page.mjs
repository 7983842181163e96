// The built site in Chromium: what it fetches, how soon a keystroke shows, and what it holds on to.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { DIST, WIDE, launchBrowser, serve } from "../browser/harness.mjs";
import { EARLY_EDITS, EDITS, percentile, withEntry } from "./figures.mjs";

const TOTAL = ".summary .total";
const TIMED_KEYS = 300;
const WARM_UP_KEYS = 20;
const TIMED_EDITS = WARM_UP_KEYS + TIMED_KEYS;
/** A quick typist's pause. It is no multiple of a frame, so keys land all through one. */
const PAUSE_MS = 71;

/** Runs in the page before its own scripts. */
function instrument(total) {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const result = await instantiate(...args);
    globalThis.wasmMemory = result.instance.exports.memory;
    return result;
  };
  const shown = () => document.querySelector(total)?.textContent;
  // From the key's own time stamp to the end of the first frame that has the new count.
  const time = (event) => {
    const before = shown();
    globalThis.painted = new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - event.timeStamp);
      const onFrame = () => (shown() === before ? requestAnimationFrame(onFrame) : port2.postMessage(0));
      requestAnimationFrame(onFrame);
    });
  };
  addEventListener("keydown", (event) => globalThis.isTiming && time(event), true);
}

async function moveCursorAfter(page, text) {
  await page.locator(".matrix-pane .cm-content").focus();
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type(text);
  for (const key of ["Enter", "Escape", "ArrowRight"]) await page.keyboard.press(key);
  await page.waitForTimeout(1000);
}

async function openOnNightly(page, matrix) {
  await page.getByRole("button", { name: "Load…" }).click();
  const buffer = Buffer.from(withEntry(matrix, "gcc12"));
  await page.locator("dialog input[type=file]").setInputFiles({ name: "matrix.yaml", mimeType: "text/yaml", buffer });
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await moveCursorAfter(page, "bench, cxx: gcc12");
  assert.equal(await page.getByLabel("Workflow", { exact: true }).inputValue(), "nightly");
}

async function held(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  return { wasm: await page.evaluate(() => globalThis.wasmMemory.buffer.byteLength), heap: usedSize };
}

/** Presses the two keys in turn. Each must change the number of jobs. */
async function timeKeys(page, keys) {
  const times = [];
  await page.evaluate(() => (globalThis.isTiming = true));
  for (let edit = 0; edit < TIMED_EDITS; edit++) {
    await page.keyboard.press(keys[edit % 2]);
    times.push(await page.evaluate(() => globalThis.painted));
    await page.waitForTimeout(PAUSE_MS);
  }
  await page.evaluate(() => (globalThis.isTiming = false));
  const timed = times.slice(WARM_UP_KEYS);
  return { median: percentile(timed, 0.5), p95: percentile(timed, 0.95) };
}

/** Goes on after the timed edits, with no timing, which would hold memory of its own. */
async function watchMemory(page, keys) {
  let early;
  for (let edit = TIMED_EDITS; edit < EDITS; edit++) {
    if (edit === EARLY_EDITS) early = await held(page);
    await page.keyboard.press(keys[edit % 2]);
  }
  return { early, late: await held(page) };
}

/** Bytes after Brotli, for each mode when it is the first to be opened. */
async function firstUse(browser, server) {
  const bytes = {};
  for (const mode of ["playground", "learn", "gates"]) {
    const [page, earlier] = [await browser.newPage({ viewport: WIDE }), server.requests.length];
    await page.goto(`${server.origin}/#${mode}`, { waitUntil: "networkidle" });
    await page.locator("main > *").first().waitFor();
    const files = [...new Set(server.requests.slice(earlier))].map((path) => join(DIST, path === "/" ? "index.html" : path));
    bytes[mode] = files.reduce((sum, file) => sum + brotliCompressSync(readFileSync(file)).length, 0);
    await page.close();
  }
  return bytes;
}

export async function measurePage(matrix) {
  const [browser, server] = [await launchBrowser(), await serve({ "/": DIST })];
  try {
    const bytes = await firstUse(browser, server);
    const page = await browser.newPage({ viewport: WIDE });
    await page.addInitScript(instrument, TOTAL);
    await page.goto(server.origin, { waitUntil: "networkidle" });
    await page.locator(TOTAL).waitFor();
    await openOnNightly(page, matrix);
    const inEntry = await timeKeys(page, ["Backspace", "2"]);
    const memory = await watchMemory(page, ["Backspace", "2"]);
    await moveCursorAfter(page, "all_stds: [17");
    const inDefinition = await timeKeys(page, ["2", "Backspace"]);
    return { version: browser.version(), bytes, inEntry, inDefinition, memory };
  } finally {
    await browser.close();
    server.close();
  }
}

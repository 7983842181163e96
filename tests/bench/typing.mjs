// Typing in the built site: how soon a keystroke shows, and what the page holds on to.
import assert from "node:assert/strict";
import { WIDE } from "../browser/harness.mjs";
import { Playground } from "../browser/playground.mjs";
import { EARLY_EDITS, EDITS, TOTAL, percentile, withEntry } from "./figures.mjs";
import { openBareEditor } from "./floor.mjs";

const IN_ENTRY = { place: "bench, cxx: gcc12", keys: ["Backspace", "2"] };
const IN_DEFINITION = { place: "all_stds: [17", keys: ["2", "Backspace"] };
const TYPED_TEXT = ".cm-focused .cm-content";
const TIMED_KEYS = 300;
const WARM_UP_KEYS = 20;
const TIMED_EDITS = WARM_UP_KEYS + TIMED_KEYS;
/** A quick typist's pause. It is no multiple of a frame, so keys land all through one. */
const PAUSE_MS = 71;

/** Runs in the page. Each selector of `watched` is timed until its text has changed. */
function instrument(watched) {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const result = await instantiate(...args);
    globalThis.wasmMemory = result.instance.exports.memory;
    return result;
  };
  // From the key's own time stamp to the end of the first frame that has the new text.
  const time = (event, selector) => {
    const shown = () => document.querySelector(selector)?.textContent;
    const before = shown();
    return new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - event.timeStamp);
      const onFrame = () => (shown() === before ? requestAnimationFrame(onFrame) : port2.postMessage(0));
      requestAnimationFrame(onFrame);
    });
  };
  const timeAll = (event) => (globalThis.painted = Promise.all(watched.map((selector) => time(event, selector))));
  addEventListener("keydown", (event) => globalThis.isTiming && timeAll(event), true);
}

async function moveCursorAfter(page, text) {
  await page.locator(".matrix-pane .cm-content").focus();
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type(text);
  for (const key of ["Enter", "Escape", "ArrowRight"]) await page.keyboard.press(key);
  await page.waitForTimeout(1000);
}

async function openOnNightly(playground, text) {
  const { page } = playground;
  await playground.pick("matrix.yaml", text);
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await moveCursorAfter(page, IN_ENTRY.place);
  assert.equal(await page.getByLabel("Workflow", { exact: true }).inputValue(), "nightly");
}

async function held(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  return { wasm: await page.evaluate(() => globalThis.wasmMemory.buffer.byteLength), heap: usedSize };
}

/** Presses the two keys in turn, and gives the median for each watched text. Each key must change them all. */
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
  return timed[0].map((_, watch) => percentile(timed.map((ofKey) => ofKey[watch]), 0.5));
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

async function timeBareEditor(browser, text, place, size, keys) {
  const page = await browser.newPage({ viewport: WIDE });
  await openBareEditor(page, text, place, size);
  await page.evaluate(instrument, [TYPED_TEXT]);
  const [time] = await timeKeys(page, keys);
  await page.close();
  return time;
}

async function openSite(browser, origin, text) {
  const page = await browser.newPage({ viewport: WIDE });
  await page.addInitScript(instrument, [TYPED_TEXT, TOTAL]);
  await openOnNightly(await Playground.open(page, origin), text);
  return page;
}

/** Medians in milliseconds, for a key in an entry and in a definition. `earlierOrigin` serves the build to compare with, if any. */
export async function measureTyping(browser, origin, earlierOrigin, matrix) {
  const text = withEntry(matrix, "gcc12");
  const page = await openSite(browser, origin, text);
  const size = await page.locator(".matrix-pane .cm-editor").boundingBox();
  const timeEarlier = async (place, keys) => {
    const earlier = await openSite(browser, earlierOrigin, text);
    await moveCursorAfter(earlier, place);
    const [, jobs] = await timeKeys(earlier, keys);
    await earlier.close();
    return jobs;
  };
  const beside = async ({ place, keys }) => {
    const [character, jobs] = await timeKeys(page, keys);
    const bare = await timeBareEditor(browser, text, place, size, keys);
    return { character, jobs, bare, earlierJobs: earlierOrigin && (await timeEarlier(place, keys)) };
  };
  const inEntry = await beside(IN_ENTRY);
  const memory = await watchMemory(page, IN_ENTRY.keys);
  await moveCursorAfter(page, IN_DEFINITION.place);
  const inDefinition = await beside(IN_DEFINITION);
  await page.close();
  return { inEntry, inDefinition, memory };
}

// Typing in the built site: how soon a keystroke shows, and what the page holds on to.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { WIDE } from "../browser/harness.mjs";
import { Playground } from "../browser/playground.mjs";
import { EARLY_EDITS, EDITS, TOTAL, percentile, withEntry } from "./figures.mjs";
import { openBareEditor } from "./floor.mjs";

const IN_ENTRY = { place: "bench, cxx: gcc12", keys: ["Backspace", "2"] };
const IN_DEFINITION = { place: "all_stds: [17", keys: ["2", "Backspace"] };
const TYPED_TEXT = ".cm-focused .cm-content";
const TIMED_KEYS = 300;
const WARM_UP_KEYS = 20;
const KEYS_A_TURN = 20;
const TIMED_EDITS = WARM_UP_KEYS + TIMED_KEYS;
/** A quick typist's rhythm. It is counted from the key, not from a frame, so keys land all through one. */
const HELD_MS = 40;
const PAUSE_MS = 51;
/** By then a page has done what waits for a pause in typing. */
const SETTLING_MS = 500;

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

/** Presses the two keys in turn, and gives each key's time for each watched text. Each key must change them all. */
async function timeKeys(page, keys, count) {
  const times = [];
  await page.evaluate(() => (globalThis.isTiming = true));
  for (let edit = 0; edit < count; edit++) {
    // A finger holds a key for several frames. Released at once, it makes Chromium hold back the message that ends the timing.
    await page.keyboard.down(keys[edit % 2]);
    // Asking the page for the result is work for it, which must not fall inside the timing.
    await sleep(HELD_MS);
    times.push(await page.evaluate(() => globalThis.painted));
    await page.keyboard.up(keys[edit % 2]);
    await sleep(PAUSE_MS);
  }
  await page.evaluate(() => (globalThis.isTiming = false));
  await page.waitForTimeout(SETTLING_MS);
  return times;
}

/** For each page, the median of each watched text. The pages take turns, so that the host's load falls on all alike. */
async function timeInTurn(pages, keys) {
  const times = pages.map(() => []);
  for (const page of pages) await timeKeys(page, keys, WARM_UP_KEYS);
  for (let edit = 0; edit < TIMED_KEYS; edit += KEYS_A_TURN) {
    for (const [at, page] of pages.entries()) times[at].push(...(await timeKeys(page, keys, KEYS_A_TURN)));
  }
  return times.map((timed) => timed[0].map((_, watch) => percentile(timed.map((ofKey) => ofKey[watch]), 0.5)));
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

async function openBare(browser, text, place, size) {
  const page = await browser.newPage({ viewport: WIDE });
  await openBareEditor(page, text, place, size);
  await page.evaluate(instrument, [TYPED_TEXT]);
  return page;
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
  const beside = async ({ place, keys }) => {
    const others = [await openBare(browser, text, place, size)];
    if (earlierOrigin) {
      others.push(await openSite(browser, earlierOrigin, text));
      await moveCursorAfter(others[1], place);
    }
    const [[character, jobs], [bare], earlier] = await timeInTurn([page, ...others], keys);
    for (const other of others) await other.close();
    return { character, jobs, bare, earlierJobs: earlier?.[1] };
  };
  const inEntry = await beside(IN_ENTRY);
  const memory = await watchMemory(page, IN_ENTRY.keys);
  await moveCursorAfter(page, IN_DEFINITION.place);
  const inDefinition = await beside(IN_DEFINITION);
  await page.close();
  return { inEntry, inDefinition, memory };
}

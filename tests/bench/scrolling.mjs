// The table of jobs at its largest, scrolled as a wheel does it.
import assert from "node:assert/strict";
import { WIDE } from "../browser/harness.mjs";
import { Playground } from "../browser/playground.mjs";
import { percentile } from "./figures.mjs";

const FRAMES = 300;
const PIXELS_A_FRAME = 120;
const list = (length, prefix) => `[${Array.from({ length }, (_, index) => prefix + index)}]`;

/** Runs in the page. Returns the time from each frame to the next. */
async function scroll(grid, [frames, pixels]) {
  const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
  const times = [await nextFrame()];
  while (times.length <= frames) {
    grid.scrollBy(0, pixels);
    times.push(await nextFrame());
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

export async function measureScrolling(browser, origin) {
  const page = await browser.newPage({ viewport: WIDE });
  const playground = await Playground.open(page, origin);
  await playground.replace("Entry", `- {jobs: [build], project: thrust, args: ${list(250, "a")}, cmake_options: ${list(200, "c")}}`);
  await playground.hasJobs(50_000);
  await page.waitForTimeout(3000);
  const grid = page.getByRole("grid");
  const frames = await grid.evaluate(scroll, [FRAMES, PIXELS_A_FRAME]);
  assert.ok((await grid.evaluate(({ scrollTop }) => scrollTop)) > (FRAMES * PIXELS_A_FRAME) / 2, "the table must have scrolled");
  await page.close();
  return { median: percentile(frames, 0.5), p95: percentile(frames, 0.95) };
}

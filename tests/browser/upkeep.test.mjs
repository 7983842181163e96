// Deciding what to run: the entries that can go, and a key that slipped out of line.
import assert from "node:assert/strict";
import { assertAccessible, browserTest } from "./harness.mjs";
import { ONE_JOB, Playground, SAMPLE } from "./playground.mjs";

browserTest("Coverage lists the entries that alone cover nothing, the costliest first", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const entries = ["cxx: [gcc13, gcc14]", "cxx: gcc13, sm: 75", "cxx: gcc13, sm: [80, 90]"];
  await playground.replace("Entry", entries.map((tags) => `- {jobs: [build], project: cudax, ${tags}}`).join("\n"));
  await playground.view("Coverage");
  await playground.button("What can go?").click();
  await playground.shows("li.dropped-row", /^2 jobs\. Only it has sm: 80 and sm: 90\..*1 job\. Only it has sm: 75/s);
  await assertAccessible(page);
  await playground.button("Back to the grid").click();
  await playground.shows(".coverage", /GCC13/);
});

browserTest("lining up a misplaced override moves that key alone", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.pick("matrix.yaml", SAMPLE.replace("\n  override:\n", "\noverride:\n    - {jobs: [build], project: cudax}\n"));
  await playground.button("Line it up").first().click();
  assert.equal(await playground.download("Save matrix.yaml", "Save"), SAMPLE.replace("\n  override:\n", "$&    - {jobs: [build], project: cudax}\n"));
});

browserTest("an entry's hover says what it alone covers", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [build], project: thrust}\n- {jobs: [build], project: cudax}");
  await playground.hasJobs(2);
  await page.mouse.move(...(await playground.pointAt("Entry", "jobs")));
  await playground.shows(".hover", /it alone covers.*thrust/is);
});

browserTest("one button turns a review into a smoke override, and what is lost is said", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [build], project: cudax}");
  await playground.view("Review");
  await playground.replace("Changed paths", "cub/a.cuh");
  await playground.shows(".summary", /for this change.*Sample matrix/s);
  const jobs = async () => parseInt(await playground.texts(".total"));
  const all = await jobs();
  await playground.button("Try a smoke override").click();
  await playground.shows(".summary", /Sample matrix.*CI accepts this.*The override blocks the merge.*Not judged: the jobs' scripts/s);
  assert.ok((await jobs()) > 1 && (await jobs()) < all / 2);

  await playground.pick("mine.yaml", SAMPLE);
  await playground.shows(".summary", /^(?!.*Sample)/s);
  await playground.view("Review");
  await playground.replace("Matrix", ONE_JOB);
  await playground.shows(".lost", /cudax/);
});

// Deciding what to run: the entries that can go, and a key that slipped out of line.
import { assertAccessible, browserTest } from "./harness.mjs";
import { Playground, SAMPLE } from "./playground.mjs";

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
  await playground.shows(".problems", /No problems/);
});

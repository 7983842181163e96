// CCCL's own matrix reads at a glance, on a laptop and on a phone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LAPTOP, NARROW, ROOT, browserTest, cutTexts } from "../browser/harness.mjs";
import { Playground, eventually } from "../browser/playground.mjs";

const MATRIX = readFileSync(join(ROOT, "../shared/conformance/data/matrix.yaml"), "utf8");

/** Scrolls a windowed list to its end, and calls `look` at each screenful. */
async function leafThrough(list, look) {
  const turn = async (list) => {
    const before = list.scrollTop;
    list.scrollBy(0, list.clientHeight - 60);
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return list.scrollTop > before;
  };
  do await look();
  while (await list.evaluate(turn));
}

for (const viewport of [LAPTOP, NARROW]) {
  browserTest(`531 jobs open by project, and none has a cut or unresolved cell, at ${viewport.width}`, { viewport }, async ({ page, url }) => {
    const playground = await Playground.open(page, url);
    await playground.replace("Entry", MATRIX);
    await eventually(async () => (await playground.rows())[0], "CUB9 on GPUs222 jobs");
    await playground.field("Group").selectOption("None");
    await playground.shows(".heading", "");
    const seen = new Set();
    await leafThrough(page.getByRole("grid"), async () => {
      assert.deepEqual(await cutTexts(page, ".job-row:not(.head), [role=gridcell]"), []);
      assert.doesNotMatch((await playground.rows()).join("\n"), /\bdefault\b/);
      const numbers = await page.locator(".job-row:not(.head)").evaluateAll((rows) => rows.map((row) => row.ariaRowIndex));
      for (const number of numbers) seen.add(number);
    });
    assert.equal(seen.size, 531);

    await playground.view("Graph");
    await playground.shows(".graph", /Build/);
    await leafThrough(page.locator(".view .windowed"), async () => {
      assert.deepEqual(await cutTexts(page, ".graph-node, .graph-node .badge"), []);
    });
  });
}

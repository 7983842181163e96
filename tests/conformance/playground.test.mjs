// CCCL's own matrix in the built page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, browserTest } from "../browser/harness.mjs";
import { Playground } from "../browser/playground.mjs";

const MATRIX = readFileSync(join(ROOT, "../shared/conformance/data/matrix.yaml"), "utf8");

for (const pane of ["Entry", "Matrix"]) {
  browserTest(`CCCL's matrix, pasted as the ${pane}, shows CI's counts`, async ({ page, url }) => {
    const playground = await Playground.open(page, url);
    await playground.replace(pane, MATRIX);
    await playground.shows(".summary", /^531 jobs.*CI accepts this$/s);
    await playground.field("Workflow").selectOption("nightly");
    await playground.hasJobs(1164);
  });
}

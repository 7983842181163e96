// CCCL's own matrix in the built page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, browserTest } from "../browser/harness.mjs";
import { Playground } from "../browser/playground.mjs";

const real = (name) => readFileSync(join(ROOT, "../shared/conformance/data", name), "utf8");
const MATRIX = real("matrix.yaml");

for (const pane of ["Entry", "Matrix"]) {
  browserTest(`CCCL's matrix, pasted as the ${pane}, shows CI's counts`, async ({ page, url }) => {
    const playground = await Playground.open(page, url);
    await playground.replace(pane, MATRIX);
    await playground.shows(".summary", /^531 jobs.*CI accepts thisNot judged: the jobs' scripts/s);
    await playground.field("Workflow").selectOption("nightly");
    await playground.hasJobs(1164);
  });
}

browserTest("CCCL's matrix, loaded once, gives Review its jobs and its override's block", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.pick("matrix.yaml", MATRIX);
  await playground.hasJobs(531);
  await playground.drop({ "map.yaml": real("project_files_and_dependencies.yaml") });
  await playground.view("Review");
  await playground.replace("Changed paths", "cub/cub/cub.cuh");
  await playground.hasJobs(272);
  await playground.shows(".review-verdict", /CI accepts the matrix/);

  await playground.replace("Matrix", MATRIX.replace(/^ {2}override:\n/m, "$&    - {jobs: [build], project: thrust, std: 17}\n"));
  await playground.shows(".origin", "matrix.yaml, edited");
  await playground.shows(".pull-request", /the override runs instead: 1 job/);
  await playground.shows(".review-verdict", /The merge is blocked/);
});

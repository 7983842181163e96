// Run by scripts/bench, with the paths of the peer, of a matrix, of a folder of workflows and of a clone of CCCL.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { ROOT } from "../browser/harness.mjs";
import { EARLY_EDITS, EDITS } from "./figures.mjs";
import { NETWORK } from "./first-use.mjs";
import { measurePackage } from "./package.mjs";
import { measurePage } from "./page.mjs";

const [peerPath, matrixPath, workflowFolder, clonePath] = process.argv.slice(2);
const matrix = readFileSync(matrixPath, "utf8");
const output = (command, ...args) =>
  execFileSync(command, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();

const timer = [join(ROOT, "tests/bench/processes.py"), join(ROOT, "target/release/fanout"), peerPath, matrixPath, workflowFolder];
const { peer, fanout, inPlace, small, large, workflows, workflowsInPlace } = JSON.parse(output("python3", ...timer));
assert.deepEqual([fanout.jobs, small.jobs, large.jobs], [peer.jobs, 5000, 50000]);
const review = JSON.parse(output("python3", join(ROOT, "tests/bench/review.py"), timer[1], clonePath));
const [run, largeRun] = JSON.parse(output("python3", join(ROOT, "tests/bench/runs.py"), timer[1], matrixPath));
assert.deepEqual([run.jobs, largeRun.jobs], [1500, 15000]);
const [tree, largeTree] = JSON.parse(output("python3", join(ROOT, "tests/bench/repository.py"), timer[1]));
const wasm = measurePackage(matrix);
const page = await measurePage(matrix);

const number = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const ms = (value) => `${number(value, value < 100 ? 1 : 0)} ms`;
const kb = (bytes) => `${number(bytes / 1000)} KB`;
const mb = (bytes) => number(bytes / 2 ** 20, 1);
const againstPeer = (own) => [`${number(peer.ms / own)}× faster`, `${ms(own)} against ${ms(peer.ms)}`];
const againstActionlint = (own, { actionlint } = workflows) => [`${number(actionlint / own, 1)}× as fast`, `${ms(own)} against ${ms(actionlint)}`];
const ratio = (own, other) => (other ? [`${number(own / other, 2)}×`, `${ms(own)} against ${ms(other)}`] : ["not compared", ms(own)]);
const memory = ({ early, late }) => [
  `${number((100 * (late.wasm + late.heap)) / (early.wasm + early.heap))}% of that after ${EARLY_EDITS}`,
  `wasm ${mb(early.wasm)} to ${mb(late.wasm)} MB, JavaScript heap ${mb(early.heap)} to ${mb(late.heap)} MB`,
];

const rows = [
  ["Measure", "Result", "Figures"],
  ["---", "---", "---"],
  [`The command on \`nightly\` (${number(peer.jobs)} jobs), whole process, against the peer`, ...againstPeer(fanout.ms)],
  ["The same in the checkout, where it also checks the scripts", ...againstPeer(inPlace.ms)],
  ["The package, warm: read, expand and lint every workflow, against the peer on `nightly`", ...againstPeer(wasm.ms)],
  [`\`actions\` on ${workflows.files} workflows, against \`actionlint -shellcheck= -pyflakes=\``, ...againstActionlint(workflows.actions)],
  ["`check` on the same, which unlike actionlint reads only the keys of steps", ...againstActionlint(workflows.check)],
  ["`actions` in the checkout, where it also asks git for the change", ...againstActionlint(workflowsInPlace.actions, workflowsInPlace)],
  ["`fanout review` in CCCL's checkout, against `git status`", ...ratio(review.ms, review.statusMs)],
  [
    "`fanout check` on 32 workflows and 50,000 paths, beyond git's own time",
    ms(tree.ms - tree.gitMs),
    `${ms(tree.ms)}, of which git takes ${ms(tree.gitMs)}`,
  ],
  ["The same on 500,000 paths against 50,000, whole process", ...ratio(largeTree.ms, tree.ms)],
  ["`fanout results` on 1,500 jobs with their steps, whole process", ms(run.ms), `${mb(run.bytes)} MB of evidence`],
  ["The same on 15,000 jobs against 1,500", `${number(largeRun.ms / run.ms, 1)}×`, `${ms(largeRun.ms)} for ${mb(largeRun.bytes)} MB`],
  ["A character typed in an entry shows, median, against a bare editor", ...ratio(page.inEntry.character, page.inEntry.bare)],
  ["Its jobs show, median, against the earlier build", ...ratio(page.inEntry.jobs, page.inEntry.earlierJobs)],
  ["A character typed in a definition, where no entry is reused", ...ratio(page.inDefinition.character, page.inDefinition.bare)],
  ["Its jobs", ...ratio(page.inDefinition.jobs, page.inDefinition.earlierJobs)],
  ["Time at 50,000 jobs against 5,000", `${number(large.ms / small.ms, 1)}×`, `${ms(large.ms)} against ${ms(small.ms)}`],
  [
    "Peak memory at 50,000 jobs against 5,000",
    `${number(large.mb / small.mb, 1)}×`,
    `${number(large.mb)} MB against ${number(small.mb)} MB`,
  ],
  ["A frame while 50,000 jobs scroll, p95", ms(page.scrolling.p95), `median ${ms(page.scrolling.median)}`],
  ["Fetched for first use of the page, after Brotli", kb(page.firstUse.page), `an embed: ${kb(page.firstUse.embed)}`],
  [`The first jobs at ${NETWORK.megabits} Mbit/s`, ms(page.firstUse.jobsMs), `the frame and its text: ${ms(page.firstUse.frameMs)}`],
  [`Memory of the page after ${number(EDITS)} edits`, ...memory(page.memory)],
  [`Memory of the package after ${number(EDITS)} edits`, ...memory(wasm)],
];
for (const row of rows) console.log(`| ${row.join(" | ")} |`);

const tools = [output("rustc", "--version").split(" (")[0], output("python3", "--version"), `Node ${process.version}`];
console.log(`\nMeasured on ${cpus().length} cores of ${cpus()[0].model}, with ${tools.join(", ")} and Chromium ${page.version}.`);

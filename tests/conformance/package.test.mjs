import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { expand } from "../../wasm/pkg/node.js";
import { ROOT } from "../browser/harness.mjs";

const file = join(ROOT, "..", "shared", "conformance", "data", "matrix.yaml");

// The conformance suites run the command, so this is what ties the package to them.
for (const [workflow, count] of Object.entries({ pull_request: 531, nightly: 1164 })) {
  test(`the package and the command agree on CCCL's ${workflow}`, () => {
    const plan = expand({ matrix: readFileSync(file, "utf8"), file_name: file, workflows: [workflow] });
    const args = ["expand", file, "--workflows", workflow, "--format", "json"];
    assert.equal(plan.jobs.length, count);
    assert.deepEqual(plan, JSON.parse(execFileSync(process.env.FANOUT_BIN, args, { maxBuffer: Infinity })));
  });
}

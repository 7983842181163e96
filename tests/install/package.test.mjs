import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browserTest, ROOT } from "../browser/harness.mjs";
import { EXAMPLE, EXAMPLE_JOBS, run, scratchDirectory } from "./support.mjs";

const project = scratchDirectory(test);
const installed = join(project, "node_modules", "fanout-wasm");
const NAMES = `expand({ entry: ${JSON.stringify(EXAMPLE)} }).jobs.map((job) => job.name)`;

writeFileSync(join(project, "package.json"), '{"private": true}');
const tarball = run(project, "npm", ["pack", "--silent", join(ROOT, "wasm", "pkg")]).trim();
run(project, "npm", ["install", "--offline", "--no-audit", `./${tarball}`]);

function node(file, source) {
  writeFileSync(join(project, file), source);
  return JSON.parse(run(project, process.execPath, [file]));
}

test("the tarball works in Node, imported or required", () => {
  const print = `console.log(JSON.stringify(${NAMES}));`;
  assert.deepEqual(node("a.mjs", `import { expand } from "fanout-wasm"; ${print}`), EXAMPLE_JOBS);
  assert.deepEqual(node("a.cjs", `const { expand } = require("fanout-wasm"); ${print}`), EXAMPLE_JOBS);
});

browserTest("the tarball works in a browser", { mounts: { "/lib/": installed, "/a.html": "" } }, async ({ page, server }) => {
  await page.goto(`${server.origin}/a.html`);
  assert.deepEqual(await page.evaluate(`import("/lib/browser.js").then(({ expand }) => ${NAMES})`), EXAMPLE_JOBS);
});

test("its types hold under strict TypeScript, and refuse mistakes", () => {
  const source = `
    import { cut, expand, route, type JobReport } from "fanout-wasm";
    const jobs: JobReport[] = expand({ workflows: ["nightly"] }).jobs;
    const gpu: string | null = jobs[0].gpu;
    const file = { text: "" };
    const selectors: Record<string, boolean> = route({ tier: file, impact: file, event: { name: "push" } }).selectors;
    // @ts-expect-error: there is no such option
    expand({ workflow: "nightly" });
    // @ts-expect-error: there is no such role
    jobs[0].role = "builder";
    // @ts-expect-error: the commit is required
    cut({ legs: file });
  `;
  writeFileSync(join(project, "a.mts"), source);
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  run(project, process.execPath, [tsc, "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "a.mts"]);
  const declarations = readFileSync(join(installed, "index.d.ts"), "utf8").replace(/\/\*\*.*?\*\//gs, "");
  assert.doesNotMatch(declarations, /\bany\b/);
});

test("its memory is flat over 2,000 edits, refused ones included", () => {
  const source = `
    import { check, expand } from "fanout-wasm";
    import { initSync } from "./node_modules/fanout-wasm/fanout.js";
    const { memory } = initSync();
    const sizeAfter = (first, last) => {
      for (let edit = first; edit < last; edit++) {
        const entry = "{jobs: [test], args: -n" + edit + ["}", ", project: x}", ""][edit % 3];
        (edit % 2 ? expand : check)({ entry });
        try { expand({ entry: entry.repeat(50), unknown: true }); } catch {}
      }
      return memory.buffer.byteLength;
    };
    console.log(JSON.stringify([sizeAfter(1000, 1200), sizeAfter(1200, 3200)]));
  `;
  const [warm, later] = node("memory.mjs", source);
  assert.equal(later, warm);
});

test("the examples in docs/javascript.md print what they say", () => {
  const manual = readFileSync(join(ROOT, "docs", "javascript.md"), "utf8");
  const examples = [...manual.matchAll(/```js\n([^`]*)```\n\n```text\n([^`]*)```/g)];
  assert.ok(examples.length > 0);
  cpSync(join(ROOT, "static", "sample-matrix.yaml"), join(project, "ci", "matrix.yaml"));
  for (const [, source, output] of examples) {
    writeFileSync(join(project, "example.mjs"), source);
    assert.equal(run(project, process.execPath, ["example.mjs"]), output);
  }
});

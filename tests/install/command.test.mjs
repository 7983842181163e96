import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../browser/harness.mjs";
import { commitAll, copyOfSources, EXAMPLE, EXAMPLE_JOBS, run, scratchDirectory } from "./support.mjs";

// What is under test is the packaging, so the installs share their dependencies and skip optimising.
const QUICK_BUILD = {
  CARGO_TARGET_DIR: join(ROOT, "target", "install"),
  CARGO_PROFILE_RELEASE_OPT_LEVEL: "0",
  CARGO_PROFILE_RELEASE_LTO: "off",
};
const SAMPLE = readFileSync(join(ROOT, "static", "sample-matrix.yaml"), "utf8");
const withOverride = (entry) => SAMPLE.replace("\n  override:\n", `\n  override:\n    - ${entry}\n`);

function cargoInstall(t, source) {
  const prefix = scratchDirectory(t);
  run(prefix, "cargo", ["install", ...source, "--root", prefix], QUICK_BUILD);
  return join(prefix, "bin", "fanout");
}

function assertExpandsExample(t, fanout) {
  const output = run(scratchDirectory(t), fanout, ["expand", "--entry", EXAMPLE, "--format", "workflow-json"]);
  const names = Object.values(JSON.parse(output))
    .flatMap((group) => group.two_stage)
    .flatMap((stage) => [...stage.producers, ...stage.consumers])
    .map((job) => job.name);
  assert.deepEqual(names, EXAMPLE_JOBS);
}

/** A project that uses `hook` from a repository of Fanout. Returns a function that checks matrices there. */
function projectWithHook(t, sources, hook, env) {
  const project = scratchDirectory(t);
  const config = { repos: [{ repo: sources, rev: commitAll(sources), hooks: [hook] }] };
  writeFileSync(join(project, ".pre-commit-config.yaml"), JSON.stringify(config));
  commitAll(project);
  const hookEnv = { ...env, PRE_COMMIT_HOME: scratchDirectory(t) };
  return (files) => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(project, name)), { recursive: true });
      writeFileSync(join(project, name), text);
    }
    return run(project, "pre-commit", ["run", "--files", ...Object.keys(files)], hookEnv);
  };
}

const failsWith = (stdout) => ({ status: 1, stdout });

test("cargo install from a path", async (t) => {
  const sources = copyOfSources(t);
  const fanout = cargoInstall(t, ["--locked", "--path", join(sources, "cli")]);
  assertExpandsExample(t, fanout);

  await t.test("serves the fanout-check-installed hook", (t) => {
    const PATH = dirname(fanout) + delimiter + process.env.PATH;
    const check = projectWithHook(t, sources, { id: "fanout-check-installed" }, { PATH });
    assert.match(check({ "ci/matrix.yaml": SAMPLE }), /fanout check\.+Passed/);
    const broken = withOverride("{jobs: [test], project: thurst}");
    assert.throws(() => check({ "ci/matrix.yaml": broken }), failsWith(/thurst/));
  });
});

test("cargo install from a git URL", (t) => {
  const sources = copyOfSources(t);
  commitAll(sources);
  assertExpandsExample(t, cargoInstall(t, ["--locked", "--git", pathToFileURL(sources).href, "fanout"]));
});

test("the fanout-check hook builds itself, and checks each matrix", (t) => {
  const check = projectWithHook(t, copyOfSources(t), { id: "fanout-check" }, QUICK_BUILD);
  assert.match(check({ "ci/matrix.yaml": SAMPLE, "other.yaml": "not: a matrix" }), /fanout check\.+Passed/);
  const files = { "ci/matrix.yaml": SAMPLE, "my lib/ci/matrix.yaml": withOverride("{jobs: [test], gpu: h200}") };
  assert.throws(() => check(files), failsWith(/my lib\/ci\/matrix\.yaml:10:\d+/));
});

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../browser/harness.mjs";
import { commitAll, copyOfSources, EXAMPLE, EXAMPLE_JOBS, pipInstall, pipWheel, run, scratchDirectory, writeFiles } from "./support.mjs";

// What is under test is the packaging, so the installs share their dependencies and skip optimising.
const QUICK_BUILD = {
  CARGO_TARGET_DIR: join(ROOT, "target", "install"),
  CARGO_PROFILE_RELEASE_OPT_LEVEL: "0",
  CARGO_PROFILE_RELEASE_LTO: "off",
  CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "16",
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

/** A project that has installed `hook` from a repository of Fanout. Returns a function that checks matrices there. */
function projectWithHook(t, sources, hook, PATH) {
  const project = scratchDirectory(t);
  const config = { repos: [{ repo: sources, rev: commitAll(sources), hooks: [hook] }] };
  writeFileSync(join(project, ".pre-commit-config.yaml"), JSON.stringify(config));
  commitAll(project);
  const PRE_COMMIT_HOME = scratchDirectory(t);
  run(project, "pre-commit", ["install-hooks"], { ...QUICK_BUILD, PRE_COMMIT_HOME });
  return (files) => {
    writeFiles(project, files);
    return run(project, "pre-commit", ["run", "--files", ...Object.keys(files)], { PATH, PRE_COMMIT_HOME });
  };
}

/** A PATH on which nothing can be built or fetched with cargo, as when pre-commit.ci runs a hook. */
function pathWithoutRust(t) {
  const stubs = scratchDirectory(t);
  for (const name of ["cargo", "rustc"]) writeFileSync(join(stubs, name), "#!/bin/sh\nexit 127\n", { mode: 0o755 });
  return stubs + delimiter + process.env.PATH;
}

const failsWith = (stdout) => ({ status: 1, stdout });

test("cargo install from a path", async (t) => {
  const sources = copyOfSources(t);
  const fanout = cargoInstall(t, ["--locked", "--path", join(sources, "cli")]);
  assertExpandsExample(t, fanout);

  await t.test("serves the fanout-check-installed hook", (t) => {
    const PATH = dirname(fanout) + delimiter + process.env.PATH;
    const check = projectWithHook(t, sources, { id: "fanout-check-installed" }, PATH);
    assert.match(check({ "ci/matrix.yaml": SAMPLE }), /fanout check\.+Passed/);
    const broken = withOverride("{jobs: [test], project: thurst}");
    assert.throws(() => check({ "ci/matrix.yaml": broken }), failsWith(/thurst/));
    const workflow = "on: push\njobs: {test: {needs: biuld, runs-on: linux, steps: [run: make]}}\n";
    assert.throws(() => check({ ".github/workflows/ci.yml": workflow }), failsWith(/biuld/));
  });
});

test("pip install from the wheel, with no Rust", (t) => {
  const wheel = pipWheel(t, copyOfSources(t), QUICK_BUILD);
  assert.match(wheel, /fanout_cli-[\d.]+-py3-none-\w+\.whl$/);
  const venv = pipInstall(t, ["--no-index", wheel], { PATH: pathWithoutRust(t) });
  assertExpandsExample(t, join(venv, "bin", "fanout"));
});

test("pip install from a git URL", (t) => {
  const sources = copyOfSources(t);
  commitAll(sources);
  const venv = pipInstall(t, [`git+${pathToFileURL(sources).href}`], QUICK_BUILD);
  assertExpandsExample(t, join(venv, "bin", "fanout"));
});

test("cargo install from a git URL", (t) => {
  const sources = copyOfSources(t);
  commitAll(sources);
  assertExpandsExample(t, cargoInstall(t, ["--locked", "--git", pathToFileURL(sources).href, "fanout"]));
});

test("the fanout-check hook is built when it is installed, and checks each matrix", (t) => {
  const check = projectWithHook(t, copyOfSources(t), { id: "fanout-check" }, pathWithoutRust(t));
  assert.match(check({ "ci/matrix.yaml": SAMPLE, "other.yaml": "not: a matrix" }), /fanout check\.+Passed/);
  const files = { "ci/matrix.yaml": SAMPLE, "my lib/ci/matrix.yaml": withOverride("{jobs: [test], gpu: h200}") };
  assert.throws(() => check(files), failsWith(/my lib\/ci\/matrix\.yaml:11:27/));
});

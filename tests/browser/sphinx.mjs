// Sphinx projects made from the snippets of docs/embedding.md, so that the guide is what is tested.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory, writeFiles } from "../install/support.mjs";
import { DIST, ROOT } from "./harness.mjs";

const GUIDE = readFileSync(join(ROOT, "docs", "embedding.md"), "utf8");
const snippets = (language) => [...GUIDE.matchAll(new RegExp(`\`\`\`${language}\\n([^\`]*)\`\`\``, "g"))].map((match) => match[1]);

export const [PACKAGE_CONF, COPIED_FILE_CONF] = snippets("python");
/** How many jobs the guide's entry makes. */
export const GUIDE_JOBS = 33;

/** Writes a repository whose `docs` has the guide's directive, and returns that folder. */
export function guideProject(t, conf) {
  const repository = scratchDirectory(t);
  writeFiles(repository, {
    "ci/matrix.yaml": readFileSync(join(ROOT, "static", "sample-matrix.yaml")),
    "docs/conf.py": conf,
    "docs/index.rst": `Matrix\n======\n\n${snippets("rst")[0]}`,
  });
  return join(repository, "docs");
}

/** Runs the `sphinx-build` of a virtual environment. */
export function sphinxBuild(venv, source, output, ...flags) {
  const program = join(venv, "bin", "sphinx-build");
  const options = { encoding: "utf8", env: { ...process.env, FANOUT_DIST: DIST, NO_COLOR: "1" } };
  const { status, stderr, error } = spawnSync(program, ["-q", ...flags, source, output], options);
  assert.ifError(error && new Error(`${program} did not start. scripts/test installs it.`));
  return { status, stderr };
}

/** Builds with warnings as errors, and returns the output's folder. */
export function builtDocs(t, venv, source, ...flags) {
  const output = scratchDirectory(t);
  const { status, stderr } = sphinxBuild(venv, source, output, "-W", ...flags);
  assert.equal(status, 0, stderr);
  return output;
}

const MISTAKES = [
  [":view: grid\n\n   a", /choose from "jobs"/],
  [":matrix: gone.yaml\n\n   a", /gone\.yaml does not exist/],
  [":matrix: .\n\n   a", /is a folder/],
  [":matrix:\n\n   a", /argument required/],
  [":theme: blue\n\n   a", /choose from "auto"/],
  [":veiw: graph\n\n   a", /unknown option: "veiw"/],
  [":view: graph\n   - {jobs: [test]}", /invalid option block/],
  [":view:graph\n\n   a", /Write ":view: graph", with that space/],
  [":theme: dark\n\n   :view: graph\n\n   a", /before any blank line/],
  [":view: events\n\n   - {jobs: [test]}", /an entry has no view "events"/],
  [":view: steps\n\n   on: push", /a GitHub workflow has no view "steps"/],
  [":height: 50%\n\n   a", /give a number of pixels/],
  [":view: graph", /Content block expected/],
];

/** Each mistake must fail a build that has no `-W`, and be printed once, even if docutils' errors are hidden. */
export function assertMistakesFail(t, venv, source) {
  const name = (nth) => `wrong${String(nth).padStart(2, "0")}`;
  const pages = (directive) =>
    Object.fromEntries(MISTAKES.map(([body], nth) => [`${name(nth)}.rst`, `:orphan:\n\n.. fanout::\n   ${directive ?? body}\n`]));
  const output = scratchDirectory(t);
  const build = (...flags) => sphinxBuild(venv, source, output, "-j", "2", ...flags);
  writeFiles(source, pages());
  // The second build reads no page again, and the third reads them all.
  for (const { status, stderr } of [build(), build(), build("-E", "-D", "suppress_warnings=docutils")]) {
    assert.equal(status, 1, stderr);
    const errors = stderr.split(/^(?=.*: ERROR: )/m);
    assert.equal(errors.length, MISTAKES.length, stderr);
    for (const [nth, [, cause]] of MISTAKES.entries()) {
      assert.match(errors[nth], new RegExp(`${name(nth)}\\.rst:3: ERROR`));
      assert.match(errors[nth], cause);
    }
  }
  writeFiles(source, pages(":view: events\n   :height: 480px\n\n   on: push"));
  assert.deepEqual(build(), { status: 0, stderr: "" });
}

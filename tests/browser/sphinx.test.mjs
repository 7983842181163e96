import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchDirectory } from "../install/support.mjs";
import { fittedHeight, hasTheme, openPlayground, replaceEntry, showsJobs } from "./embedded.mjs";
import { assertAccessible, browserTest, DIST, NARROW, ROOT } from "./harness.mjs";

const EXAMPLE = join(ROOT, "examples", "sphinx");
const SPHINX = join(ROOT, ".tools", "venv", "bin", "sphinx-build");

function sphinx(t, source, ...flags) {
  const output = scratchDirectory(t);
  const options = { encoding: "utf8", env: { ...process.env, FANOUT_DIST: DIST } };
  const { status, stderr, error } = spawnSync(SPHINX, ["-W", "-q", ...flags, source, output], options);
  assert.ifError(error && new Error(`${SPHINX} did not start. scripts/test installs it.`));
  return { status, stderr, output };
}

function build(t, ...flags) {
  const { status, stderr, output } = sphinx(t, EXAMPLE, ...flags);
  assert.equal(status, 0, stderr);
  return output;
}

const mounts = { "/project/docs/": build(test) };

browserTest("a reader edits an example, switches the theme and reads on", { mounts }, async ({ page, server }) => {
  await page.goto(`${server.origin}/project/docs/`);
  const frame = await openPlayground(page);
  await showsJobs(frame, 6);
  await replaceEntry(frame, "- {jobs: [test], project: thrust, cxx: [gcc, clang], std: all}");
  await showsJobs(frame, 12);
  await fittedHeight(frame);
  await hasTheme(frame, "light");
  await assertAccessible(frame);
  await assertAccessible(page, "fanout-playground");

  // The theme's switch goes from automatic to the opposite of the system's.
  await page.locator(".theme-switch-button:visible").click();
  await hasTheme(frame, "dark");
  await assertAccessible(frame);

  for (const nth of [1, 2, 3]) {
    const later = await openPlayground(page, nth);
    await hasTheme(later, "dark");
    await fittedHeight(later);
    await assertAccessible(later);
  }
});

browserTest("a nested page uses its own matrix", { mounts, viewport: NARROW }, async ({ page, server }) => {
  await page.goto(`${server.origin}/project/docs/guide/own-matrix.html`);
  const frame = await openPlayground(page);
  await showsJobs(frame, 4);
  await frame.getByText("widgets").first().waitFor();
  await fittedHeight(frame);
});

browserTest("without JavaScript the entry is still there", { mounts, javaScriptEnabled: false }, async ({ page, server }) => {
  await page.goto(`${server.origin}/project/docs/`);
  const entry = page.locator("fanout-playground pre").first();
  assert.ok(await entry.isVisible());
  assert.match(await entry.innerText(), /^- \{jobs: \[test\], project: thrust,/);
});

test("a served site is linked to, and only from pages with a playground", (t) => {
  const output = build(t, "-D", "fanout_site=https://fanout.example/v1");
  const page = (name) => readFileSync(join(output, name), "utf8");
  assert.match(page("index.html"), /src="https:\/\/fanout\.example\/v1\/embed\.js"/);
  assert.doesNotMatch(page("search.html"), /embed\.js/);
});

test("other builders print the entry", (t) => {
  const text = readFileSync(join(build(t, "-b", "text"), "index.txt"), "utf8");
  assert.match(text, /- \{jobs: \[test\], project: thrust,/);
});

test("a mistake in a directive fails the build, at its line", (t) => {
  const source = scratchDirectory(t);
  cpSync(EXAMPLE, source, { recursive: true });
  const page = "Title\n=====\n\n.. fanout::\n   :view: grid\n\n   a\n\n.. fanout::\n   :matrix: gone.yaml\n\n   a\n";
  writeFileSync(join(source, "guide", "own-matrix.rst"), page);
  const { status, stderr } = sphinx(t, source, "--keep-going");
  assert.equal(status, 1);
  assert.match(stderr, /own-matrix\.rst:4: .*choose from "jobs"/s);
  assert.match(stderr, /own-matrix\.rst:9: .*guide\/gone\.yaml does not exist/);
});

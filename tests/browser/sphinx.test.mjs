import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fittedHeight, hasTheme, openPlayground, replaceEntry, showsJobs } from "./embedded.mjs";
import { assertAccessible, browserTest, DIST, NARROW, ROOT, serve } from "./harness.mjs";
import { assertMistakesFail, builtDocs, COPIED_FILE_CONF, GUIDE_JOBS, guideProject } from "./sphinx.mjs";

const VENV = join(ROOT, ".tools", "venv");
const build = (t, ...flags) => builtDocs(t, VENV, join(ROOT, "examples", "sphinx"), ...flags);

function projectWithCopiedFile(t) {
  const source = guideProject(t, COPIED_FILE_CONF);
  cpSync(join(ROOT, "sphinx-fanout", "sphinx_fanout.py"), join(source, "_ext", "sphinx_fanout.py"));
  cpSync(DIST, join(source, "_fanout"), { recursive: true });
  return source;
}

const mounts = { "/project/docs/": build(test) };

browserTest("a reader edits an example, switches the theme and reads on", { mounts }, async ({ page, server }) => {
  await page.goto(`${server.origin}/project/docs/`);
  const frame = await openPlayground(page);
  await showsJobs(frame, 6);
  await replaceEntry(frame, "- {jobs: [test], project: thrust, cxx: [gcc, clang], std: all}");
  await showsJobs(frame, 18);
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

browserTest("the guide's set-up with a copied file works as written", async ({ page, t }) => {
  const server = await serve({ "/": builtDocs(t, VENV, projectWithCopiedFile(t)) });
  t.after(server.close);
  await page.goto(server.origin);
  await showsJobs(await openPlayground(page), GUIDE_JOBS);
});

test("a mistake in a directive fails the build at its line, even if docutils is silenced", (t) => {
  assertMistakesFail(t, VENV, projectWithCopiedFile(t));
});

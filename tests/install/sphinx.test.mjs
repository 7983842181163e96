import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fittedHeight, hasTheme, openPlayground, replaceEntry, showsJobs } from "../browser/embedded.mjs";
import { assertAccessible, browserTest, DIST, ROOT } from "../browser/harness.mjs";
import { assertMistakesFail, builtDocs, GUIDE_JOBS, guideProject, PACKAGE_CONF } from "../browser/sphinx.mjs";
import { commitAll, copyOfSources, pipInstall, pipWheel, run, scratchDirectory, writeFiles } from "./support.mjs";

const PACKAGE = join(ROOT, "sphinx-fanout");
const wheel = pipWheel(test, PACKAGE, { FANOUT_DIST: DIST });
const venv = pipInstall(test, [wheel, "--requirement", join(import.meta.dirname, "sphinx-requirements.txt")]);
const THEME = ["-D", "html_theme=nvidia_sphinx_theme", "-A", "default_mode=auto"];
const mounts = { "/cccl/": builtDocs(test, venv, guideProject(test, PACKAGE_CONF), ...THEME) };

browserTest("one line of conf.py sets up the wheel, in NVIDIA's theme", { mounts }, async ({ page, context, server }) => {
  // The theme asks other hosts for fonts and scripts, and works without them.
  await context.route(
    (url) => url.origin !== server.origin,
    (route) => route.fulfill({ body: "", headers: { "access-control-allow-origin": "*" } }),
  );
  await page.goto(`${server.origin}/cccl/`);
  const frame = await openPlayground(page);
  await showsJobs(frame, GUIDE_JOBS);
  await replaceEntry(frame, "- {jobs: [test], project: thrust}");
  await showsJobs(frame, 3);
  await fittedHeight(frame);
  await hasTheme(frame, "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await hasTheme(frame, "dark");
  await assertAccessible(frame);
});

test("with the wheel too, a mistake fails a build that silences docutils", (t) => {
  assertMistakesFail(t, venv, guideProject(t, PACKAGE_CONF));
});

test("an install from a git URL builds the site", (t) => {
  const sources = copyOfSources(t);
  // The real script has built the site of the tests above. Here it is enough to see that it is called.
  writeFiles(sources, { "scripts/build": '#!/bin/sh\ncd "${0%/*}/.." && mkdir dist && echo "built $1" >dist/embed.js\n' });
  commitAll(sources);
  const target = scratchDirectory(t);
  const url = `git+${pathToFileURL(sources).href}#subdirectory=sphinx-fanout`;
  run(target, join(venv, "bin", "pip"), ["install", "--no-deps", "--target", target, url], { FANOUT_DIST: "" });
  assert.equal(readFileSync(join(target, "sphinx_fanout", "site", "embed.js"), "utf8"), "built site\n");
});

test("no wheel is made without a site", (t) => {
  assert.throws(() => pipWheel(t, PACKAGE, { FANOUT_DIST: scratchDirectory(t) }), /has no embed\.js/);
});

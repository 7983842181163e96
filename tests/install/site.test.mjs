import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { replaceEntry, showsJobs } from "../browser/embedded.mjs";
import { browserTest, DIST, serve } from "../browser/harness.mjs";
import { EXAMPLE, scratchDirectory } from "./support.mjs";

browserTest("a copy of dist/ works from a plain file server, under a sub-path", async ({ page, t }) => {
  const copy = scratchDirectory(t);
  cpSync(DIST, copy, { recursive: true });
  const server = await serve({ "/~team/tools/fanout/": copy });
  t.after(server.close);

  await page.goto(`${server.origin}/~team/tools/fanout/`);
  await replaceEntry(page, "- {jobs: [build], project: cudax}");
  await showsJobs(page, 1);
  await replaceEntry(page, EXAMPLE);
  await showsJobs(page, 6);
  assert.deepEqual(server.requests.filter((path) => !path.startsWith("/~team/tools/fanout/")), []);
});

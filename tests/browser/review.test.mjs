// The review of a pull request, against a mock of GitHub, and of any two versions.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { NARROW, ROOT, assertAccessible, browserTest } from "./harness.mjs";
import { CLIPBOARD, ONE_JOB, Playground, SAMPLE, eventually, githubWithMain, githubWithPull, mockGithub } from "./playground.mjs";

const PROJECTS = readFileSync(join(ROOT, "static/gates/projects.yaml"), "utf8");
const API = "api.github.com/repos/NVIDIA/cccl";
const ENTRY = "{jobs: ['build'], project: 'cudax', args: '-v'}";
const OVERRIDE = `  override:\n    - ${ENTRY}\n`;
const TITLE = "Test <b>more</b>";

const sampleWith = (workflow) => SAMPLE.replace(`\n  ${workflow}:\n`, `$&    - ${ENTRY}\n`);
const pageOfPaths = (number) => `${API}/pulls/12/files?per_page=100&page=${number}`;

/** It adds a nightly job. Only the last of its paths makes Thrust build. */
function pullRequest(pathCount) {
  const base = { "ci/matrix.yaml": SAMPLE, "ci/project_files_and_dependencies.yaml": PROJECTS };
  const added = Array.from({ length: pathCount - 2 }, (_, number) => [`cudax/test/${number}.cu`, ""]);
  const head = { ...base, ...Object.fromEntries(added), "ci/matrix.yaml": sampleWith("nightly"), "thrust/testing/sort.cu": "" };
  return githubWithPull(base, head, { title: TITLE, message: "Test more [skip-docs]" });
}

async function assertWholeReview(playground) {
  await playground.shows(".review-title", `NVIDIA/cccl#12 ${TITLE}`);
  await playground.shows(".review-verdict", /CI accepts the matrix\. The merge is blocked.*\[skip-docs\]/s);
  await playground.shows(".pull-request .review-label", /^thrust$/m);
  await playground.shows(".workflows .review-row", /^nightly1 added;[^\n]*$/);
  await playground.shows(".review-missing", "");
}

const apiRequests = (requests) => requests.splice(0).filter((address) => address.startsWith(API));

browserTest("a pull request opens its review, which a link shares", CLIPBOARD, async ({ page, context, url }) => {
  const requests = await mockGithub(context, pullRequest(350));
  const playground = await Playground.open(page, url);
  await playground.view("Review");
  await playground.replace("Changed paths", "docs/of-another-change.md");
  await playground.fetch("https://github.com/NVIDIA/cccl/pull/12/files");
  await assertWholeReview(playground);
  await playground.editor("Matrix").press("ControlOrMeta+z");
  await assertWholeReview(playground);
  assert.equal(apiRequests(requests).length, 6);
  await assertAccessible(page, ".results");

  await page.locator(".untested").getByRole("button", { name: "Copy as override" }).click();
  await eventually(playground.clipboard, OVERRIDE);
  await playground.button("Copy as Markdown").click();
  await eventually(playground.clipboard, /\*\*nightly\*\*: 1 added/);
  await playground.button("nightly").click();
  await playground.shows(".diff-row", /^\+cudax.*Build/);
  await page.locator(".workflows").getByRole("button", { name: "Copy as override" }).click();
  await eventually(playground.clipboard, OVERRIDE);

  const link = await playground.share();
  const reader = await context.newPage();
  await reader.setViewportSize(NARROW);
  await assertWholeReview(await Playground.open(reader, link));
  assert.equal(apiRequests(requests).length, 1);
  assert.equal(await reader.evaluate(() => document.documentElement.scrollWidth), NARROW.width);

  await page.bringToFront();
  await page.getByText("Dependency graph").click();
  await playground.button("thrust: full").waitFor();
  await playground.button("Drafts").click();
  await playground.shows(".draft-title", /^NVIDIA\/cccl#12/);
});

browserTest("a request that fails costs only its part of the review", { allowErrors: [/Failed to load resource/] }, async ({ page, context, url }) => {
  await mockGithub(context, { ...pullRequest(350), [pageOfPaths(4)]: { status: 429, headers: { "retry-after": "120" } } });
  const playground = await Playground.open(page, url);
  await playground.fetch("#12");
  await playground.shows(".review-missing", /The changed paths did not come\..*rate limit\. Try again in 2 minutes\./s);
  await playground.shows(".pull-request", /the projects that build are unknown/);
  await playground.shows(".workflows .review-row", /^nightly1 added/);
});

browserTest("any two versions are compared", async ({ page, context, url }) => {
  await mockGithub(context, githubWithMain());
  const playground = await Playground.open(page, url);
  await playground.pick("old.yaml", sampleWith("pull_request_lite"));
  await playground.shows(".origin", "old.yaml");
  await playground.pick("new.yaml", SAMPLE);
  await playground.view("Review");
  await playground.shows(".view", /No change to review yet/);
  await playground.field("Compare with").selectOption({ label: "old.yaml" });
  await playground.shows(".workflows .review-row", /^pull_request_lite1 removed/);
  await playground.shows(".nowhere", /cudax/);

  await playground.button("Another version…").click();
  await playground.fetch("main");
  await playground.shows(".review footer", /The base is NVIDIA\/cccl@0123456\./);
  await playground.shows(".workflows .review-label", /^pull_request$/m);
  await playground.shows(".origin", "new.yaml");
  await playground.field("Compare with").selectOption({ label: "The files as they were loaded" });
  await playground.shows(".view", /No change to review yet/);
});

browserTest("an edit is compared with what was loaded, in every workflow", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.pick("matrix.yaml", ONE_JOB);
  await playground.view("Review");
  await playground.replace("Matrix", ONE_JOB.replace("project: libcudacxx}", "project: libcudacxx, cxx: gcc14}"));
  await playground.shows(".workflows .review-row", /1 added, 1 removed; still 1 job.*GCC1\d to GCC14/s);
  await playground.button("pull_request").click();
  await playground.shows(".diff-row", /^−libcu.*\n\+libcu.*GCC14/);
  await playground.button("Compare from here on").click();
  await playground.shows(".view", /No change to review yet/);
  await playground.replace("Matrix", ONE_JOB.replace("project: libcudacxx}", "project: lost}"));
  await playground.shows(".review", /CI would reject the matrix.*pull_requestunknown/s);
  await playground.replace("Matrix", ONE_JOB.replace("  nightly:", "  brand_new:\n    - {jobs: [build], project: cudax}\n  nightly:"));
  await playground.shows(".workflows", /brand_new1 added/);
  await page.keyboard.type("{");
  await playground.shows(".summary", /^No jobs.*CI would reject this change/s);
});

browserTest("filtered jobs are copied as the override that runs just them", CLIPBOARD, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [build], project: [cudax, thrust], cxx: [gcc, clang]}");
  await playground.hasJobs(4);
  await playground.field("Filter jobs").fill("cudax");
  await page.locator(".toolbar").getByRole("button", { name: "Copy as override" }).click();
  await eventually(playground.clipboard, /^ {2}override:\n {4}- \{[^\n]*'cudax'[^\n]*\}\n$/);
  await playground.replace("Entry", await playground.clipboard());
  await playground.hasJobs(2);
});

browserTest("an edit of a dropped checkout is held against its scripts", async ({ page, context, url, t }) => {
  const folder = mkdtempSync(join(tmpdir(), "fanout-checkout-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const files = { "ci/matrix.yaml": ONE_JOB, "ci/project_files_and_dependencies.yaml": PROJECTS, "ci/build_libcudacxx.sh": "#!/bin/sh\n" };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const playground = await Playground.open(page, url);
  const devtools = await context.newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 900, y: 400, data: { items: [], files: [folder], dragOperationsMask: 1 } });
  }
  await playground.shows(".origin", /ci\/matrix\.yaml$/);
  await playground.view("Review");
  await playground.replace("Matrix", ONE_JOB.replace("project: libcudacxx}", "project: [libcudacxx, stdpar]}"));
  await playground.shows(".findings", /missing-script.*build_stdpar\.sh/s);
  await playground.shows(".findings", /^(?!.*build_(cub|libcudacxx))/s);

  await playground.pick("alone.yaml", ONE_JOB);
  await playground.shows(".origin", "alone.yaml");
  await playground.shows(".inputs", /^(?!.*build_\w+\.sh)/s);
});

// Any repository: its pull request's review, its links and drafts, and its folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { NARROW, assertAccessible, browserTest } from "./harness.mjs";
import { CLIPBOARD, COMMIT, Playground, githubWith, githubWithPull, mockGithub } from "./playground.mjs";

const name = "acme/tool";
const FILES = {
  ".github/workflows/ci.yml": `on: pull_request
jobs:
  changes:
    runs-on: ubuntu-latest
    outputs: {code: "\${{ steps.filter.outputs.code }}"}
    steps: [{id: filter, uses: dorny/paths-filter@v3, with: {filters: .github/filters.yml}}]
  test:
    needs: changes
    if: needs.changes.outputs.code == 'true' && github.repository == '${name}'
    uses: ./.github/workflows/test.yml
`,
  ".github/workflows/test.yml": "on: workflow_call\njobs:\n  unit:\n    runs-on: ${{ matrix.os }}\n    steps: [run: make]\n    strategy: {matrix: {os: [linux, windows]}}\n",
  ".github/workflows/docs.yml": "on: {pull_request: {paths: ['docs/**']}}\njobs: {site: {runs-on: linux, steps: [run: make]}}\n",
  ".github/filters.yml": "code: ['src/**']\n",
  "docs/guide.md": "",
  "src/main.c": "",
};
const pullRequest = (edits) => githubWithPull(FILES, { ...FILES, ...edits }, { name });
const apiRequests = (requests) => requests.splice(0).filter((address) => address.startsWith("api."));

async function assertReview(playground) {
  await playground.shows(".review-title", `${name}#12 Test more`);
  await playground.shows(".review-verdict", /accepts 3 GitHub workflows/);
  await playground.shows(".runs .review-row", /^ci\.yml3 jobs run.*docs\.ymlnot started/s);
  await playground.shows(".review-missing", "");
}

browserTest("a pull request of a repository with no matrix is reviewed, shared and kept", CLIPBOARD, async ({ page, context, url }) => {
  const requests = await mockGithub(context, pullRequest({ "src/main.c": "int main;" }));
  const playground = await Playground.open(page, url);
  await playground.fetch(`https://github.com/${name}/pull/12`);
  await assertReview(playground);
  assert.equal(apiRequests(requests).length, 5);
  await playground.shows("select[aria-label=File] option", "ci.yml\ndocs.yml\ntest.yml");
  await assertAccessible(page);

  const link = await playground.share();
  assert.ok(link.length < 1000, `${link.length} characters`);
  const reader = new Playground(await context.newPage());
  await reader.page.setViewportSize(NARROW);
  await reader.page.goto(link);
  await assertReview(reader);
  assert.equal(apiRequests(requests).length, 1);
  await reader.page.goto("about:blank");
  await reader.page.goto(url);
  await assertReview(reader);

  await page.bringToFront();
  await playground.view("Jobs");
  await playground.hasJobs(3);
  await playground.button("Close this repository").click();
  await playground.shows(".origin", /^Sample/);
});

browserTest("a changed workflow that does not come is named, and not accepted", { allowErrors: [/Failed to load resource/] }, async ({ page, context, url }) => {
  const path = ".github/workflows/docs.yml";
  await mockGithub(context, { ...pullRequest({ [path]: "broken" }), [`raw.githubusercontent.com/${name}/${COMMIT}/${path}`]: { status: 502 } });
  const playground = await Playground.open(page, url);
  await playground.fetch(`${name}#12`);
  await playground.shows(".review-missing", /docs\.yml did not come.*502/s);
  await playground.shows(".review-verdict", /unknown/);
});

browserTest("a repository's name or a workflow's address opens it, with no value of another", async ({ page, context, url }) => {
  await mockGithub(context, { ...githubWith(FILES, { name }), ...githubWith(FILES, { name: "acme/fork" }) });
  const playground = await Playground.open(page, url);
  await playground.fetch(name);
  await playground.field("paths").fill("src/main.c");
  await playground.hasJobs(3);
  await playground.fetch("https://github.com/acme/fork/actions/workflows/docs.yml");
  await playground.shows(".origin", "acme/fork@0123456");
  assert.equal(await playground.field("File").inputValue(), ".github/workflows/docs.yml");
  assert.equal(await playground.field("paths").inputValue(), "");
});

browserTest("a dropped checkout brings its name and its tracked files", async ({ page, context, url, t }) => {
  const cwd = mkdtempSync(join(tmpdir(), "fanout-checkout-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  for (const words of ["init -q", "add .", `remote add origin git@github.com:${name}.git`]) execFileSync("git", words.split(" "), { cwd });
  const playground = await Playground.open(page, url);
  const devtools = await context.newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 900, y: 400, data: { items: [], files: [cwd], dragOperationsMask: 1 } });
  }
  await playground.field("paths").fill("src/main.c");
  await playground.hasJobs(3);
  await playground.replace("Workflow", FILES[".github/workflows/ci.yml"].replace("test.yml", "tests.yml"));
  await playground.shows(".summary .verdict", /would reject/);
});

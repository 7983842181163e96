// A repository's merge gate: its required checks, a failure that is supposed, its scenarios and its idle files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { NARROW, assertAccessible, browserTest } from "./harness.mjs";
import { CLIPBOARD, Playground, eventually, githubWith, mockGithub } from "./playground.mjs";

const name = "acme/tool";
const CI = `on: pull_request
jobs:
  build: {runs-on: linux, steps: [{run: make}]}
  test: {needs: build, runs-on: linux, steps: [{run: make test}]}
  gate:
    needs: [build, test]
    runs-on: linux
    steps:
      - {if: "contains(needs.*.result, 'failure')", run: exit 1}
`;
const FILES = {
  ".github/workflows/ci.yml": CI,
  ".github/workflows/docs.yml": "on: {pull_request: {paths: ['docs/**']}}\njobs: {site: {runs-on: linux, steps: [{run: make docs}]}}\n",
  "docs/guide.md": "",
  "src/main.c": "",
  "src/util.c": "",
};

async function load({ page, context, url }) {
  await mockGithub(context, githubWith(FILES, { name, required: ["gate"] }));
  const playground = await Playground.open(page, url);
  await playground.fetch(name);
  await playground.shows(".origin", `${name}@0123456`);
  return playground;
}

browserTest("a job is supposed to fail, and the gate passes until it is mended", CLIPBOARD, async (test) => {
  const [playground, { page, context }] = [await load(test), test];
  await playground.shows(".problem", /red can merge: build fails, gate is skipped/);
  await playground.shows(".cm-lintRange-warning", "gate");
  await playground.view("Graph");
  await playground.shows(".graph-title", "buildruns\ntestruns\ngaterequiredruns");
  await page.locator(".graph-node").first().click();
  await playground.button("Suppose that it fails").click();
  await playground.shows(".graph-title", "buildfails\ntestthen skipped\ngaterequiredthen skipped");
  await playground.shows(".supposed", /gate passes, since GitHub takes a skip for a pass\. The pull request can still merge\./);
  await assertAccessible(page);

  const reader = new Playground(await context.newPage());
  await reader.page.setViewportSize(NARROW);
  await reader.page.goto(await playground.share());
  await reader.shows(".supposed", /can still merge/);

  await page.bringToFront();
  await playground.button("Add if: always()").click();
  await playground.shows(".supposed", /gate fails\. The pull request cannot merge\./);
  await playground.shows(".cm-lintRange-warning", "");
  await playground.button("Stop supposing").click();
  await playground.shows(".graph-title", "buildruns\ntestruns\ngaterequiredruns");
});

browserTest("a change that brings a warning is not green, and the edited workflow can be saved", async (test) => {
  const [playground, { page }] = [await load(test), test];
  const added = "  audit: {runs-on: linux, steps: [{run: make audit}]}";
  await playground.editor("Workflow").press("ControlOrMeta+End");
  await page.keyboard.insertText(added);
  await playground.view("Review");
  await playground.shows(".summary .badge.warning", "1 new warning");
  await playground.shows(".review-verdict .notice.warning", /It brings 1 new warning/);
  const [download] = await Promise.all([page.waitForEvent("download"), playground.button("Save").click()]);
  assert.deepEqual([download.suggestedFilename(), readFileSync(await download.path(), "utf8")], ["ci.yml", CI + added]);
});

browserTest("the event on show is copied as a scenario, and the idle files are listed on request", CLIPBOARD, async (test) => {
  const playground = await load(test);
  await playground.field("File").selectOption({ label: "docs.yml" });
  await playground.field("paths").fill("docs/guide.md");
  await playground.hasJobs(1);
  await playground.button("Export").click();
  await test.page.getByRole("menuitem", { name: "Copy as a scenario" }).click();
  await eventually(playground.clipboard, /^version: 1\nscenarios:\n.*paths: \['?docs\/guide\.md'?\]\n +runs:\n +- '?workflow:docs\.yml id:site'?\n$/s);

  await playground.view("Events");
  assert.deepEqual(await playground.texts(".idle-paths dt"), []);
  await test.page.getByText("Show the files that no path pattern takes").click();
  await playground.shows(".idle-paths dl", /src\/All of it, 2 files/);
});

// GitHub's own workflows in the playground, in a lesson and in an embed.
import assert from "node:assert/strict";
import { fittedHeight, openPlayground, playground as embedded, replaceEntry, showsJobs, visitHost } from "./embedded.mjs";
import { NARROW, assertAccessible, browserTest } from "./harness.mjs";
import { CLIPBOARD, ONE_JOB, Playground, eventually } from "./playground.mjs";

const WORKFLOW = `on:
  pull_request:
  push: {branches: [main]}
jobs:
  test:
    runs-on: \${{ matrix.os }}
    steps: [run: make]
    strategy: {matrix: {os: [linux, windows]}}
  bundle:
    if: github.event_name == 'push'
    needs: test
    runs-on: macos
    steps: [run: make bundle]
`;

const names = (playground) => playground.texts(".job-row:not(.head) .as-name > b");
const states = (playground) => playground.texts(".job-row:not(.head) .as-status");

browserTest("a pasted workflow is recognised, and its jobs follow the event", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", WORKFLOW.replaceAll("\n", "\r\n"));
  await playground.shows(".summary .figures", "2 jobs 1 skipped on a pull request into main");
  assert.deepEqual(await names(playground), ["test (linux)", "test (windows)", "bundle"]);
  await playground.field("Event").selectOption("push");
  await eventually(() => states(playground), ["runs", "runs", "runs"]);
  await playground.field("Event").selectOption("tag");
  await playground.shows(".verdict", /It does not start\. With only branches, no tag starts it\. pasted\.yml:3/);
  await assertAccessible(page);

  await playground.view("Events");
  await playground.shows(".event-grid li", /^holebundle A push runs it and no pull request does/);
  await assertAccessible(page);
  await playground.button("Push").click();
  await playground.hasJobs(3);
  await playground.field("Filter jobs").fill("os:win");
  await eventually(() => names(playground), ["test (windows)"]);
  await playground.view("Graph");
  await playground.shows(".graph-node", /test.*2 legs\nbundle/);
});

browserTest("an awaited value has a field, and a link carries it with the event", CLIPBOARD, async ({ page, context, url }) => {
  const playground = await Playground.open(page, url);
  await playground.button("A GitHub workflow").click();
  await playground.shows(".summary .figures", /^5 jobs 1 unknown/);
  await playground.field("Event").selectOption("push");
  await playground.field("needs.plan.outputs.examples").pressSequentially('["cli", "server"]');
  await playground.hasJobs(8);
  await page.locator(".job-row", { hasText: "examples (cli)" }).click();
  await playground.shows(".details", /Why it runs.*It needs plan\./s);

  const other = new Playground(await context.newPage());
  await other.page.goto(await playground.share());
  await other.shows(".summary .figures", "8 jobs 1 skipped on a push to main");
  await other.shows(".details h2", "examples (cli)");
});

browserTest("broken text keeps the last jobs, and a mistake has its place and its fix", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.paste(WORKFLOW.replace("windows", "3.10"));
  await playground.shows(".problem", /3\.10 is a number.*pasted\.yml:8/s);
  await playground.button("Put it in quotes").click();
  await eventually(() => names(playground), ["test (linux)", "test (3.10)", "bundle"]);
  await playground.editor("Workflow").press("ControlOrMeta+End");
  await page.keyboard.insertText("\n- '");
  await playground.shows(".verdict", /^Stale/);
  await playground.hasJobs(2);
});

browserTest("dropped workflows call one another, and stand beside a matrix", { viewport: NARROW }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.drop({ "ci.yml": "on: push\njobs: {build: {uses: ./.github/workflows/matrix.yml}}" });
  await playground.shows(".summary .figures", /^1 job may run/);
  await playground.shows(".summary .verdict", /^Not judged: it calls matrix\.yml/);
  await playground.drop({ "matrix.yml": "on: workflow_call\njobs: {wheel: {runs-on: linux, steps: [run: make]}}" });
  await eventually(() => names(playground), ["build / wheel"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);
  await playground.drop({ "matrix.yaml": ONE_JOB });
  await playground.shows(".summary", /^1 job.*CI accepts this/s);
  await playground.field("File").selectOption({ label: "matrix.yml" });
  await playground.shows(".summary .figures", "1 job on a call from another workflow");
});

browserTest("the lesson on include and exclude checks its task", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.mode("Learn");
  await playground.view("GitHub's matrix");
  await playground.shows(".learn-goals li", /Not yet: Windows does not test 3\.12/);
  await page.getByText("Hint", { exact: true }).click();
  await playground.button("Show the solution").click();
  await playground.shows(".learn-goals .notice", /^Solved/);
  await playground.shows(".after-name", "coverage: true");
  await page.getByRole("link", { name: "Open in playground" }).click();
  await playground.shows(".playground .summary .figures", /^4 jobs/);
});

browserTest("an embed shows a workflow that is its content, its file, or pasted into it", { viewport: NARROW }, async (test) => {
  const body = embedded('view="events"', WORKFLOW) + embedded('matrix="ci.yml"', "") + embedded();
  await visitHost(test, body, { mounts: { "/docs/ci.yml": WORKFLOW } });
  const written = await openPlayground(test.page, 0);
  await written.locator(".event-grid li", { hasText: "bundle" }).waitFor();
  await fittedHeight(written);
  const fetched = await openPlayground(test.page, 1);
  await fetched.getByLabel("Event", { exact: true }).selectOption("push");
  await showsJobs(fetched, 3);
  const pasted = await openPlayground(test.page, 2);
  await replaceEntry(pasted, WORKFLOW);
  await showsJobs(pasted, 2);
  await pasted.getByRole("button", { name: "Reset" }).click();
  await pasted.getByText("against the sample").waitFor();
});

browserTest("a workflow has completion, hover and export", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.paste(WORKFLOW);
  await playground.hasJobs(2);
  await page.mouse.move(...(await playground.pointAt("Workflow", "needs")));
  await playground.shows(".hover", /^needsThe jobs that it waits for/);
  assert.match(await playground.download("CSV"), /^test \(windows\),,test,windows,windows,,runs,/m);
  await playground.editor("Workflow").press("ControlOrMeta+End");
  await page.keyboard.type("    name: ${{ needs.");
  await playground.shows(".cm-completionLabel", "test");
});

browserTest("pasted workflows call one another, in either order", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const paste = async (text) => {
    await playground.button("Load…").click();
    await playground.paste(text);
  };
  const callee = (id) => `on: workflow_call\njobs: {${id}: {runs-on: linux, steps: [run: make]}}`;
  await paste(callee("wheel"));
  await paste("on: push\njobs: {a: {uses: ./.github/workflows/a.yml}, b: {uses: ./.github/workflows/b.yml}}");
  await playground.button("Use pasted.yml as b.yml").click();
  await paste(callee("lint"));
  await eventually(() => names(playground), ["a / lint", "b / wheel"]);
});

// Review as the one place for a change: typed paths, the dependency graph, and findings that lead to their lines.
import assert from "node:assert/strict";
import { NARROW, assertAccessible, browserTest } from "./harness.mjs";
import { ONE_JOB, Playground, eventually, fragment } from "./playground.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";

async function inReview(page, url) {
  const playground = await Playground.open(page, url);
  await playground.view("Review");
  return playground;
}

browserTest("typed paths lead to projects, causes, jobs and the merge", async ({ page, url }) => {
  const playground = await inReview(page, url);
  await playground.editor("Changed paths").focus();
  await page.keyboard.type("c/parallel/a.cu");
  await playground.shows(".pull-request", /1 project in full and 2 in lite/);
  await playground.button("python: lite").press("Enter");
  await playground.shows(".review-graph", /python is lite\. Depends on c_parallel, which owns c\/parallel\/a\.cu\./);
  assert.equal(await page.locator(".project-graph path.cause").count(), 1);
  await assertAccessible(page, ".results");

  await playground.replace("Commit message", "Tidy up\n\n[SKIP-MATRIX]");
  assert.deepEqual(await playground.editor("Commit message").locator(".cm-line").allTextContents(), ["Tidy up", "", "[SKIP-MATRIX]"]);
  await playground.shows(".summary", /^No jobs.*The merge is blocked/s);
  await playground.replace("Commit message", "Tidy up");
  await playground.replace("Changed paths", "ci/bench.yaml");
  await playground.shows(".review-verdict .notice.warning", /ci\/bench\.yaml/);
  await playground.replace("Changed paths", `cub/${MARKUP}`);
  await playground.shows(".pull-request", /<img src=x/);
  assert.equal(await page.locator("main img[src=x]").count(), 0);
});

browserTest("the header counts what the review does, whatever entry is left over", async ({ page, url }) => {
  const playground = await inReview(page, url);
  await playground.hasJobs(6);
  await playground.replace("Changed paths", "cudax/a.cu");
  await playground.shows(".pull-request > p", /: \d+ jobs\./);
  const [, jobs] = /: (\d+) jobs\./.exec(await playground.texts(".pull-request > p"));
  assert.notEqual(jobs, "6");
  await playground.hasJobs(Number(jobs));
});

browserTest("a finding's place selects its line", async ({ page, url }) => {
  const playground = await inReview(page, url);
  await playground.pick("mine.yaml", ONE_JOB);
  await playground.shows(".origin", "mine.yaml");
  await playground.replace("Matrix", ONE_JOB.replace("project: libcudacxx}", "project: lost}"));
  await page.locator(".findings").getByRole("button", { name: /matrix\.yaml:\d+:\d+$/ }).click();
  await eventually(() => page.evaluate(() => String(getSelection())), /project: lost/);
});

browserTest("a released link to the gates' lesson opens at its step in Learn", async ({ page, url }) => {
  await page.goto(url + fragment({ view: "lesson", step: "3" }, "gates"));
  await page.getByText("Step 3 of 7").waitFor();
  await new Playground(page).shows("nav [aria-current=page]", "Learn");
  await assertAccessible(page);
});

browserTest("on a phone a load shows the verdict, and every button fits a finger", { viewport: NARROW }, async ({ page, url }) => {
  const playground = await inReview(page, url);
  await playground.pick("my.diff", "diff --git a/cudax/a.cu b/cudax/a.cu\n");
  await playground.pick("mine.yaml", ONE_JOB);
  await playground.shows(".origin", "mine.yaml");
  await eventually(() => page.locator(".review-verdict").evaluate((box) => [scrollY, box.getBoundingClientRect().top < innerHeight]), [0, true]);
  const low = (buttons) => buttons.filter((button) => button.checkVisibility() && button.offsetHeight < 44).map((button) => button.textContent);
  assert.deepEqual(await page.locator(".button, .tab, select").evaluateAll(low), []);
});

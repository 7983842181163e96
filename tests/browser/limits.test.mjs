// The page at and past its limits: it draws little, stays alive, and keeps the text.
import assert from "node:assert/strict";
import { browserTest } from "./harness.mjs";
import { Playground, eventually } from "./playground.mjs";

const list = (count, prefix) => `[${Array.from({ length: count }, (_, index) => prefix + index)}]`;

browserTest("50,000 jobs are drawn a screen at a time", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", `- {jobs: [build], project: thrust, args: ${list(250, "a")}, cmake_options: ${list(200, "c")}}`);
  await playground.hasJobs(50_000);
  await page.getByRole("grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await eventually(async () => (await playground.rows()).at(-1), /build c199 a249 /);
  await playground.field("Filter jobs").fill("c199 a249");
  await playground.shows(".footnote .advice", "1 of 50,000 jobs match.");
  await playground.field("Filter jobs").fill("");
  for (const view of ["Graph", "Coverage", "Runners", "Review", "Jobs"]) {
    await playground.view(view);
    await page.getByRole("tabpanel", { name: view }).waitFor();
    assert.ok((await page.locator(".view *").count()) < 1500, `${view} draws only what is in sight`);
  }
});

browserTest("in a large matrix the jobs follow each key, and the checks follow at a pause", async ({ page, url }) => {
  // Before the page sets any timer: a real one cannot be cleared through the false clock.
  await page.clock.install();
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", `- {jobs: [build], project: thrust, args: ${list(900, "a")}}\n- {jobs: [build], project: cudax}`);
  await playground.hasJobs(901);
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Backspace");
  await eventually(async () => (await page.clock.runFor(2), playground.texts(".total")), ["900 jobs"]);
  await playground.shows(".summary", /CI would reject this/);
  await playground.shows(".cm-lintRange-error", "");
  await page.clock.resume();
  await playground.shows(".cm-lintRange-error", "cuda");
  await playground.button("Change to cudax").click();
  await playground.hasJobs(901);
  await playground.shows(".entry-pane .job-count", "900\n1");
});

browserTest("past a limit, the refusal names it and the text stays", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const aliases = Array.from({ length: 9 }, (_, level) => `- &a${level + 1} [${Array(10).fill(`*a${level}`)}]`);
  for (const [text, words] of [
    [`- {jobs: [build], args: ${list(1000, "a")}, cmake_options: ${list(1000, "c")}, py_version: ${list(1000, "p")}}`, /combinations/],
    [`- &a0 x\n${aliases.join("\n")}`, /alias/],
    ["[".repeat(10_000), /64/],
    ["- {jobs: [build]} # over the size limit\n".repeat(220_000), /8 MB|8,388,608/],
  ]) {
    await playground.replace("Entry", text);
    await playground.shows(".problem:first-child", new RegExp(`(${words.source}).*limit-exceeded`, "s"));
    await playground.editor("Entry").press("ControlOrMeta+Home");
    await eventually(async () => (await playground.texts(".entry-pane .cm-line"))[0].slice(0, 7), text.slice(0, 7));
  }
  await playground.replace("Entry", "- {jobs: [build]}");
  await playground.hasJobs(6);
});

browserTest("the policy allows no inline script", { allowErrors: [/Content Security Policy/] }, async ({ page, url }) => {
  await Playground.open(page, url);
  const ran = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    return "ran" in window;
  });
  assert.equal(ran, false);
});

browserTest("a program that cannot be fetched gets a message", { allowErrors: [/Failed to load resource/] }, async ({ page, url }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(url);
  await new Playground(page).shows("#failure", /could not start/);
});

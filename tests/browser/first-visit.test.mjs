// What a first visit offers, and where the focus goes.
import assert from "node:assert/strict";
import { NARROW, WIDE, assertAccessible, browserTest } from "./harness.mjs";
import { ONE_JOB, Playground, SAMPLE, eventually, githubWithMain, mockGithub } from "./playground.mjs";

const focused = (page) => () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

for (const viewport of [WIDE, NARROW]) {
  browserTest(`a first visit says what this is and offers the ways in, at ${viewport.width} px`, { viewport }, async ({ page, url }) => {
    const playground = await Playground.open(page, url);
    await playground.shows(".welcome p", /NVIDIA CCCL.*ci\/matrix\.yaml/);
    for (const way of ["Paste a matrix", "CCCL main", "A pull request", "Edit the example"]) {
      const { x, y, width, height } = await playground.button(way).boundingBox();
      assert.ok(x >= 0 && x + width <= viewport.width && y + height <= viewport.height, way);
    }
    await assertAccessible(page);
    await playground.button("Edit the example").click();
    await eventually(focused(page), "Entry");
    await playground.button("Paste a matrix").click();
    await eventually(focused(page), "Paste a file");
    await page.keyboard.insertText(ONE_JOB);
    await playground.hasJobs(1);
    await playground.shows(".welcome", "");
  });

  browserTest(`a loaded matrix opens at its workflow and the page stays put, at ${viewport.width} px`, { viewport }, async ({ page, url }) => {
    const playground = await Playground.open(page, url);
    await playground.drop({ "matrix.yaml": "# A remark that is long enough to wrap in the editor of a phone, or a laptop.\n".repeat(200) + SAMPLE });
    await playground.hasJobs(114);
    const editor = page.locator(".matrix-pane .cm-scroller");
    await eventually(() => editor.evaluate(({ scrollTop }) => scrollTop > 0), true);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await editor.scrollIntoViewIfNeeded();
    await eventually(async () => {
      const [box, line] = [await editor.boundingBox(), await editor.getByText(/^ *pull_request:$/).boundingBox()];
      return line.y >= box.y && line.y < box.y + box.height / 2;
    }, true);
  });
}

browserTest("the focus returns after a dialog and after Reset", async ({ page, context, url }) => {
  await mockGithub(context, githubWithMain());
  const playground = await Playground.open(page, url);
  for (const opener of ["A pull request", "Load…", "Drafts"]) {
    for (const close of [() => page.keyboard.press("Escape"), () => playground.button("Close").press("Enter")]) {
      await playground.button(opener).press("Enter");
      await page.getByRole("dialog").waitFor();
      await close();
      await eventually(focused(page), opener);
    }
  }
  await playground.button("CCCL main").press("Enter");
  await playground.hasJobs(1);
  await eventually(focused(page), "Load…");

  await playground.mode("Learn");
  await playground.replace("Entry", "- {jobs: [build]}");
  await playground.button("Reset").press("Enter");
  await eventually(focused(page), "Entry");
});

browserTest("tabbing through the Matrix pane keeps the workflow", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.editor("Matrix").press("ControlOrMeta+Home");
  await page.mouse.click(...(await playground.pointAt("Matrix", "clang19")));
  await playground.hasJobs(114);
  await playground.field("Workflow").selectOption("override");
  await playground.hasJobs(6);
  await playground.button("Load…").focus();
  const stops = [];
  for (let presses = 0; presses < 5; presses++) {
    await page.keyboard.press("Tab");
    stops.push(await focused(page)());
  }
  assert.ok(stops.includes("Matrix"), stops.join());
  await playground.view("Graph");
  assert.equal(await playground.field("Workflow").inputValue(), "override");
});

browserTest("a file that cannot be read opens at its fault, and no view speaks of its entries", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.drop({ "matrix.yaml": `${SAMPLE}last: [one] too many\n` });
  await playground.hasJobs(0);
  await playground.shows(".matrix-pane .cm-line", /last: \[one\] too many/);
  for (const view of ["Dropped", "Graph", "Coverage", "Runners"]) {
    await playground.view(view);
    await playground.shows(".view", /No jobs to show/);
  }
});

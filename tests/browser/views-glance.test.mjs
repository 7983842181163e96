// The answer at a glance: an overview, real values, nothing cut, and the reader's place kept.
import assert from "node:assert/strict";
import { LAPTOP, NARROW, assertAccessible, browserTest, cutTexts } from "./harness.mjs";
import { Playground, SAMPLE, eventually } from "./playground.mjs";

const ARGS = Array.from({ length: 40 }, (_, index) => `a${index}`);
const MANY = `- {jobs: [test], project: cudax, args: [${ARGS}]}\n- {jobs: [build], project: thrust, args: [${ARGS}]}\n`;
const LONG_CELLS = `- {jobs: [test], project: cub, cxx: clang, cudacxx: clang, sm: '75;80;90;100;120', gpu: rtxpro6000,
   cmake_options: '-DTHRUST_DISPATCH_TYPE=Force32bit'}
- {jobs: [test], project: python, py_version: '3.14t', py_ctk_mode: sysctk, gpu: l4}`;

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

/** In how many ways the rows of the table, its header included, place their cells. */
const countLayouts = (page) =>
  page.locator(".job-row:not(.heading)").evaluateAll((rows) => {
    const kinds = [];
    for (const row of rows) {
      const starts = [...row.children].map((cell) => cell.getBoundingClientRect().left);
      if (!kinds.some((kind) => kind.every((start, column) => Math.abs(start - starts[column]) < 1))) kinds.push(starts);
    }
    return kinds.length;
  });

browserTest("many jobs open as an overview by project, which unfolds", { viewport: LAPTOP }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", MANY);
  await eventually(() => playground.rows(), ["cudax40 on GPUs80 jobs", "Thrust40 jobs"]);
  await assertAccessible(page);
  await page.getByRole("row", { name: /^Thrust/ }).click();
  await eventually(async () => (await playground.rows())[2], /^build a0 [\d.]+ GCC/);
  await page.getByRole("grid").evaluate((grid) => grid.scrollBy(0, 400));
  await playground.shows(".windowed-pinned", "Thrust40 jobs");
  await page.keyboard.press("ArrowLeft");
  await eventually(async () => (await playground.rows()).length, 2);
  for (const key of ["ArrowUp", "Enter", "ArrowDown"]) await page.keyboard.press(key);
  await playground.shows(".details", /cudax/);
  await playground.field("Filter jobs").fill("a39");
  await eventually(async () => (await playground.rows()).length, 5);
  await playground.button("Clear").click();
  await playground.field("Group").selectOption("None");
  await playground.shows(".heading", "");
});

browserTest("the group of the entry at the cursor stays unfolded while that entry is half typed", { viewport: LAPTOP }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const unfolded = ".job-row.heading > [aria-expanded=true] > b";
  await playground.replace("Entry", `${MANY}- {jobs: [build], project: thrust, cxx: gcc12}`);
  await page.keyboard.press("ArrowLeft");
  await playground.shows(unfolded, "Thrust");
  await page.keyboard.press("Backspace");
  await playground.shows(".verdict", /would reject/);
  await playground.shows(unfolded, "Thrust");
  await page.keyboard.type("2'[");
  await playground.shows(".verdict", /Stale/);
  await playground.shows(unfolded, "Thrust");
  await playground.replace("Entry", MANY);
  await playground.hasJobs(120);
  await playground.shows(unfolded, "");
});

browserTest("every row's cells start under their headers, after a scroll to a wider cell and a resize", { viewport: LAPTOP }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const plain = `- {jobs: [build], project: cudax, cxx: [gcc12, gcc13, gcc14], std: [17, 20], args: [${ARGS}]}`;
  await playground.replace("Entry", `${plain}\n- {jobs: [build], project: cudax, cxx: clang, cudacxx: clang, args: [x, y]}`);
  await playground.hasJobs(242);
  const layouts = () => countLayouts(page);
  await eventually(layouts, 1);
  for (const key of ["Home", "End"]) {
    await page.getByRole("grid").press(key);
    await eventually(layouts, 1);
  }
  await page.setViewportSize({ width: 1100, height: 800 });
  await eventually(layouts, 1);
  assert.deepEqual(await cutTexts(page, "[role=gridcell]"), []);
});

browserTest("indented rows and a run's states stay under their headers", { viewport: { width: 1600, height: 800 } }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [test], project: thrust, std: max, cxx: [gcc, clang], gpu: h100}");
  await playground.hasJobs(6);
  await eventually(() => countLayouts(page), 1);
  await playground.view("Runners");
  await playground.button("see a made-up one").click();
  await playground.view("Jobs");
  await playground.field("Group").selectOption("None");
  await page.locator(".job-row > .as-status > .badge").first().waitFor();
  await eventually(() => countLayouts(page), 1);
  await page.setViewportSize(LAPTOP);
  await eventually(() => page.locator(".job-table").evaluate((table) => table.scrollWidth - table.clientWidth), 0);
});

browserTest("a standard and SM targets that the entry leaves out are shown, marked as usual", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [build], project: thrust, ctk: '12.0', cxx: gcc12}");
  await playground.shows(".job-row .usual", "17\n75;80;90");
  await playground.shows(".view .footnote", /\* The usual default/);
  await playground.replace("Entry", "- {jobs: [build], project: thrust, ctk: '12.0', cxx: gcc12, std: 17, sm: all-major-cccl}");
  await playground.shows(".job-row .usual", "");
  await playground.shows("[data-column=sm]", "75;80;90");
});

for (const viewport of [LAPTOP, NARROW]) {
  browserTest(`no cell, node or entry is cut at ${viewport.width}`, { viewport }, async ({ page, url }) => {
    const playground = await Playground.open(page, url);
    await playground.replace("Entry", LONG_CELLS);
    await playground.shows(".job-table", /ClangCUDA.*75;80;90;100;120/s);
    assert.deepEqual(await cutTexts(page, ".job-row:not(.head), [role=gridcell], .cm-line"), []);
    await playground.view("Graph");
    await playground.shows(".graph", /RTXPRO6000/i);
    assert.deepEqual(await cutTexts(page, ".graph-node, .graph-node .badge"), []);
  });
}

browserTest("rows of different heights scroll without a jump, and End reaches the last", { viewport: NARROW }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", `- {jobs: [test], project: cudax, cmake_options: '-D${"LONG_".repeat(20)}', args: [${ARGS}]}`);
  await playground.hasJobs(80);
  const grid = page.getByRole("grid");
  const shifts = await grid.evaluate(async (grid) => {
    const shifts = new Set();
    for (let step = 0; step < 12; step++) {
      const row = grid.lastElementChild.lastElementChild;
      const before = row.getBoundingClientRect().top;
      grid.scrollBy(0, 100);
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      shifts.add(Math.round(before - row.getBoundingClientRect().top));
    }
    return [...shifts];
  });
  assert.deepEqual(shifts, [100]);
  await grid.press("End");
  const gap = () => grid.evaluate((grid) => Math.round(grid.getBoundingClientRect().bottom - grid.querySelector(".chosen")?.getBoundingClientRect().bottom) + 0);
  await eventually(gap, 0);
});

browserTest("an open brace does not bring back what was said of the text before it", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- ");
  await playground.shows(".view", /First mend this/);
  await page.keyboard.type("{");
  await playground.shows(".view", /^No jobs yetThe text cannot be read/);
});

browserTest("the note that an override's tests are excluded is in sight", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [test], project: cudax, cxx: msvc}");
  await page.locator(".problem", { hasText: "tests-excluded" }).waitFor({ state: "visible" });
});

browserTest("completion offers what starts with the letters first", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [build], project: ");
  await page.keyboard.type("cu");
  await playground.shows(".cm-completionLabel", /^cub\ncudax\n.*libcudacxx/s);
});

browserTest("closing the details gives the focus back to where they were opened", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await page.locator(".job-row.consumer").first().click();
  await playground.button("Close details").press("Enter");
  await eventually(() => focused(page), "Jobs");
  await playground.view("Graph");
  await page.getByRole("button", { name: /TestGPU/ }).first().click();
  await playground.button("Close details").press("Escape");
  await eventually(() => focused(page), /^TestGPU/);
});

browserTest("on a phone the details open in view, and a line link shows its line", { viewport: NARROW }, async ({ page, url }) => {
  await Playground.open(page, url);
  const isOnTop = (selector) =>
    page.evaluate((selector) => {
      const element = selector ? document.querySelector(selector) : getSelection().anchorNode.parentElement.closest(".cm-line");
      const { left, top } = element?.getBoundingClientRect() ?? {};
      return element?.contains(document.elementFromPoint(left + 30, top + 8));
    }, selector);
  await page.locator(".job-row.consumer").first().click();
  await eventually(() => isOnTop(".details h2"), true);
  for (const [text, name] of [["Matrix", /^matrix:/], ["Entry", /^entry:/]]) {
    await page.locator(".details").getByRole("button", { name }).first().click();
    await eventually(() => focused(page), text);
    await eventually(isOnTop, true);
  }
});

browserTest("a wrapped line goes on under its own text", { viewport: NARROW }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const words = "long ".repeat(12);
  await playground.replace("Entry", `# ${words}\npull_request:\n      - {jobs: [build], args: ${words}}`);
  const offsets = () =>
    page.locator(".entry-pane .cm-line", { hasText: "long" }).evaluateAll((lines) =>
      lines.map((line) => {
        const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        const letters = [];
        while (texts.nextNode()) {
          for (const { index } of texts.currentNode.data.matchAll(/[a-z]/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + 1);
            letters.push(range.getBoundingClientRect());
          }
        }
        return Math.round(Math.abs(letters.find(({ top }) => top > letters[0].bottom).left - letters[0].left));
      }),
    );
  await eventually(offsets, [0, 0]);
});

browserTest("tall rows that were never drawn let a scroll reach the end, and come back without a jump", { viewport: NARROW }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", `- {jobs: [test], project: cudax, cmake_options: '-D${"LONG_".repeat(20)}', args: [${ARGS}]}`);
  await playground.hasJobs(80);
  const grid = page.getByRole("grid");
  await grid.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await eventually(() => grid.locator(".job-row").last().getAttribute("aria-rowindex"), "81");
  await eventually(() => grid.evaluate((grid) => grid.scrollHeight - grid.scrollTop - grid.clientHeight <= 1), true);
  const shifts = await grid.evaluate(async (grid) => {
    const shifts = new Set();
    for (let step = 0; step < 30; step++) {
      const row = [...grid.lastElementChild.children].find((row) => row.getBoundingClientRect().top > grid.getBoundingClientRect().top);
      const before = row.getBoundingClientRect().top;
      grid.scrollBy(0, -100);
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      shifts.add(Math.round(row.getBoundingClientRect().top - before));
    }
    return [...shifts];
  });
  assert.deepEqual(shifts, [100]);
});

browserTest("the chosen row stays in sight when a sort makes the rows above it wrap", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const wide = `sm: '75;80;86;89;90;90a;100;103;110;120', cmake_options: '-D${"LONG_".repeat(12)}'`;
  const python = "- {jobs: [test], project: python, py_version: '3.14t', py_ctk_mode: sysctk, gpu: l4}";
  await playground.replace("Entry", `- {jobs: [build], project: cub, cxx: gcc, ${wide}, args: [${ARGS}]}\n${MANY}${python}`);
  await playground.shows(".summary .figures", /^\d{3} jobs/);
  const grid = page.getByRole("grid");
  const isInSight = () =>
    grid.evaluate(async (grid) => {
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
      const [row, frame] = [grid.querySelector("#active-job-row"), grid].map((one) => one?.getBoundingClientRect());
      return row?.top >= frame.top && row.bottom <= frame.bottom + 1;
    });
  await grid.press("End");
  for (const header of await page.getByRole("columnheader").filter({ has: page.getByRole("button") }).all()) {
    for (const order of ["ascending", "descending"]) {
      await header.click();
      await eventually(() => header.getAttribute("aria-sort"), order);
      await eventually(isInSight, true);
    }
  }
});

browserTest("long options get room beside a long list of SMs, and all of a header's cell sorts", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", `{jobs: [test], project: thrust, gpu: rtxpro6000, sm: '75;80;86;89;90;90a;100;103;110;120', cmake_options: '-D${"LONG_".repeat(20)}'}`);
  await playground.hasJobs(3);
  const header = page.getByRole("columnheader", { name: "Job" });
  await eventually(async () => (await header.boundingBox()).width > 150, true);
  await header.click();
  await eventually(() => header.getAttribute("aria-sort"), "ascending");
});

browserTest("an error in another workflow keeps the header from being green", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.pick("matrix.yaml", SAMPLE.replace(/^ {2}nightly:\n/m, "$&    - {jobs: [build], cxx: nonesuch}\n"));
  await playground.shows(".summary .verdict .badge.error", "This workflow has no error, but CI would reject the matrix");
  await playground.field("Workflow").selectOption("nightly");
  await playground.shows(".summary .verdict .badge.error", /^CI would reject this/);
});

browserTest("so does a renamed `nightly`, and an error in another file", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.pick("matrix.yaml", SAMPLE);
  await playground.replace("Matrix", SAMPLE.replace("\n  nightly:", "\n  nightlies:"));
  await playground.shows(".summary .verdict", /but CI would reject the matrix.*The change removes nightly/s);
  const workflow = (keys) => `on: pull_request\njobs: {unit: {runs-on: linux${keys}}}`;
  await playground.drop({ "a.yml": workflow(", steps: [run: make]"), "z.yml": workflow("") });
  await playground.shows(".summary .verdict .badge.error", /^This workflow has no error, but CI would reject the matrix and z\.yml/);
  await playground.field("File").selectOption({ label: "z.yml" });
  await playground.shows(".summary .verdict .badge.error", "GitHub would reject or fail this: 1 error");
});

browserTest("an emptied workflow is rejected under another's header, which holds its long name", { viewport: NARROW }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const [sound, name] = ["on: push\njobs: {unit: {runs-on: linux, steps: [run: make]}}", `${"wheels_".repeat(9)}.yml`];
  await playground.drop({ "a.yml": sound, [name]: sound });
  await playground.field("File").selectOption({ label: name });
  await playground.replace("Workflow", " ");
  await playground.field("File").selectOption({ label: "a.yml" });
  await playground.shows(".summary .verdict", /but CI would reject wheels_.*Problems says why/s);
  assert.ok(await page.locator(".summary .badge.error").evaluate((badge) => badge.scrollWidth <= badge.clientWidth));
});

// Each view of a plan, and that all of them can be read and worked by anyone.
import assert from "node:assert/strict";
import { NARROW, WIDE, assertAccessible, browserTest } from "./harness.mjs";
import { Playground, SAMPLE, eventually } from "./playground.mjs";

const VIEWS = ["Jobs", "Graph", "Coverage", "Runners", "Dropped", "Review"];
const HALF_EXCLUDED = "- {jobs: [test], project: cub, ctk: ['12.0', '12.X'], cxx: [msvc14.39, gcc12], std: max}";

browserTest("the table filters, sorts and groups", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [build], project: [thrust, cudax], cxx: [gcc9, gcc12]}");
  await playground.field("Filter jobs").fill("!cudax");
  await playground.shows(".footnote .advice", "2 of 4 jobs match.");
  await playground.button("Host").click();
  await playground.shows("[data-column=cxx]", "GCC9\nGCC12");
  await page.getByRole("button", { name: /^Host/ }).click();
  await playground.shows("[data-column=cxx]", "GCC12\nGCC9");
  await playground.field("Filter jobs").fill("");
  await playground.field("Group").selectOption("Host compiler");
  await eventually(() => playground.rows(".heading"), ["GCC92 jobs", "GCC122 jobs"]);
  await playground.field("Filter jobs").fill("thrust msvc");
  await playground.button("Ask why it is missing").click();
  await playground.shows(".answer", /^Not covered.*comes near/s);
});

browserTest("the graph joins each consumer to its producer, and the bars count runners", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.view("Graph");
  await playground.shows(".graph-node b", Array(2).fill("Build\nTestCPU\nTestGPU").join("\n"));
  assert.equal(await page.locator(".graph-edge").count(), 4);
  await page.getByRole("button", { name: /TestGPU/ }).first().click();
  await playground.shows(".details h2", /Clang22.*TestGPU/);
  await playground.view("Runners");
  await playground.shows(".bar", /^linux-amd64-cpu164\nlinux-amd64-gpu-h100-latest-12\n.*consumers in a stage.*2 of 256/s);
  await playground.button("linux-amd64-gpu-h100-latest-1").click();
  await playground.shows(".footnote .advice", "2 of 6 jobs match.");
});

browserTest("what does not run says why", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", HALF_EXCLUDED);
  await playground.view("Coverage");
  await playground.field("Columns").selectOption("Job");
  await playground.button("excluded").first().click();
  await playground.shows(".answer", /^Excluded.*rule on line \d+/s);
  await playground.view("Dropped");
  await playground.shows(".dropped-row", /^CUB, CTK 12\.0, MSVC14\.39.*excluded by the rule/s);
  await playground.field("Why is it missing?").fill("thrust, test in pull_request");
  await playground.shows(".answer", /^Overridden/);
});

browserTest("the keyboard reaches the views, the jobs, the menu and the dialog", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const tabTo = async (name) => {
    for (let presses = 0; (await focused()) !== name; presses++) {
      assert.ok(presses < 60, `Tab never reaches ${name}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("Load…");
  await page.keyboard.press("Enter");
  await eventually(focused, "Address");
  await page.keyboard.press("Escape");
  await eventually(focused, "Load…");
  await tabTo("Jobs");
  await page.keyboard.press("ArrowRight");
  await playground.shows("[role=tab][aria-selected=true]", "Graph");
  await page.keyboard.press("ArrowLeft");
  await tabTo("Export");
  await page.keyboard.press("Enter");
  await eventually(focused, /workflow\.json/);
  await page.keyboard.press("ArrowDown");
  await eventually(focused, /jobs\.csv/);
  await page.keyboard.press("Escape");
  await tabTo("Jobs");
  await page.keyboard.press("End");
  await playground.shows(".details h2", /GCC16.*TestGPU/);
  await page.keyboard.press("ArrowUp");
  await playground.shows(".details h2", /GCC16.*TestCPU/);
  await page.keyboard.press("Escape");
  await playground.shows(".details", "");
});

for (const [viewport, colorScheme] of [[WIDE, "light"], [WIDE, "dark"], [NARROW, "light"]]) {
  browserTest(`every view is accessible and fits, ${colorScheme} at ${viewport.width}`, { viewport, colorScheme }, async ({ page, url }) => {
    const playground = await Playground.open(page, url);
    const check = async () => {
      await assertAccessible(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    };
    await playground.replace("Entry", `- {jobs: [test], project: thrust, std: 26, sm: 90}\n${HALF_EXCLUDED}`);
    for (const view of VIEWS) {
      await playground.view(view);
      await check();
    }
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    assert.ok((await page.locator(".summary").boundingBox()).y >= 0, "the summary stays in sight");
    await playground.view("Jobs");
    await page.locator(".job-row.consumer").first().click();
    await page.locator(".details").waitFor();
    await check();
    await playground.button("Close details").click();
    await playground.replace("Entry", "- {jobs: [");
    await playground.fetch("two words");
    await page.getByRole("alert").waitFor();
    await check();
    await page.keyboard.press("Escape");
    await check();
  });
}

browserTest("the chosen theme outlasts a reload", { colorScheme: "light" }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await playground.button("Switch theme").click();
  await page.reload();
  await eventually(background, "rgb(20, 23, 28)");
  await playground.button("Switch theme").click();
  await eventually(background, "rgb(255, 255, 255)");
});

browserTest("markup in any field shows as text", async ({ page, url }) => {
  const markup = "<img/src=x/id=injected>";
  const playground = await Playground.open(page, url);
  const showsAsText = async (selector) => {
    await playground.shows(selector, new RegExp(markup));
    assert.equal(await page.locator("img[src^=x]").count(), 0);
  };
  const named = SAMPLE.replace("  nightly:", `  ${markup}:`).replace(/name: '?Thrust'?/, `name: '${markup}'`);
  await playground.pick(`${markup}.yaml`, named);
  await showsAsText(".origin");
  await showsAsText(".summary select");
  await playground.replace("Entry", `- {jobs: [test], project: '${markup}'}`);
  await showsAsText(".problems");
  await page.locator(".entry-pane .cm-lintRange-error").first().hover();
  await showsAsText(".cm-tooltip");
  await playground.replace("Entry", `- {jobs: [test], project: thrust, args: '${markup}'}`);
  await page.locator(".job-row.consumer").first().click();
  await showsAsText(".details");
  await playground.field("Filter jobs").fill(`args=${markup}`);
  for (const view of ["Jobs", "Graph"]) {
    await playground.view(view);
    await showsAsText(".view");
  }
  await playground.view("Dropped");
  await playground.field("Why is it missing?").fill(`${markup}x`);
  await showsAsText(".answer");
  await playground.button("Drafts").click();
  await showsAsText(".drafts");
  await page.keyboard.press("Escape");
  await playground.pick("matrix.yaml", SAMPLE);
  await playground.view("Review");
  await playground.replace("Matrix", SAMPLE.replace("\n  nightly:\n", `$&    - {jobs: [build], args: '${markup}'}\n`));
  await showsAsText(".review");
});

browserTest("in a half-width window the ungrouped table does not scroll sideways", { viewport: { width: 950, height: 700 } }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.field("Workflow").selectOption("pull_request");
  await playground.field("Group").selectOption({ label: "None" });
  await page.locator(".job-table.tall").waitFor();
  assert.equal(await page.locator(".job-table").evaluate((table) => table.scrollWidth - table.clientWidth), 0);
});

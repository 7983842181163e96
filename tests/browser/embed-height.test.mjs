// An embed has its height before anything loads, and only the reader may change it.
import assert from "node:assert/strict";
import { THRUST, fittedHeight, openPlayground, playground, replaceEntry, showsJobs, visitHost } from "./embedded.mjs";
import { NARROW, WIDE, browserTest } from "./harness.mjs";
import { SAMPLE, eventually } from "./playground.mjs";

const WORKFLOW = "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps: [run: make]";
const heights = (page) => page.locator("fanout-playground").evaluateAll((all) => all.map((one) => one.offsetHeight));

for (const viewport of [WIDE, NARROW]) {
  browserTest(`loading changes no height, ${viewport.width} px wide`, { viewport, allowErrors: [/404/] }, async (test) => {
    const { page } = test;
    const embeds = [
      ...["jobs", "graph", "coverage", "runners", "dropped", "steps"].map((view) => playground(`view="${view}"`)),
      playground('matrix="ci.yaml"', "- {jobs: [test], project: cub, std: all, cxx: [gcc, clang]}"),
      playground("", "- {jobs: [tset]}"),
      playground('matrix="gone.yaml"'),
      playground('view="events"', WORKFLOW),
    ];
    await visitHost(test, `<div style="height: 4000px"></div>${embeds.join("")}`, { mounts: { "/docs/ci.yaml": SAMPLE } });
    assert.equal(await page.locator("iframe").count(), 0);
    const reserved = await heights(page);
    await page.evaluate(() => {
      globalThis.resizes = 0;
      const observer = new ResizeObserver((changes) => (globalThis.resizes += changes.length));
      document.querySelectorAll("fanout-playground").forEach((one) => observer.observe(one));
    });
    for (const [nth, height] of reserved.entries()) {
      assert.equal(await fittedHeight(await openPlayground(page, nth)), height);
    }
    // An observer reports each element once at the start.
    assert.equal(await page.evaluate(() => globalThis.resizes), embeds.length);
  });
}

browserTest("the height follows the lines, unless an attribute gives it", async (test) => {
  const embeds = [playground(), playground("", `${THRUST}\n${THRUST}\n${THRUST}`), playground('height="600"'), playground('height="tall"')];
  await visitHost(test, embeds.join(""));
  const [one, three, given, mistaken] = await heights(test.page);
  assert.deepEqual([three - one, given, mistaken], [40, 600, one]);
  await openPlayground(test.page, 3);
  await test.page.getByText('The height "tall" is not a number of pixels').waitFor();
  await test.page.locator("[height=tall]").evaluate((element) => element.setAttribute("height", "450px"));
  assert.equal((await heights(test.page))[3], 450);
});

browserTest("typing leaves the height, and a job's details add to it while they are open", async (test) => {
  await visitHost(test, playground());
  const frame = await openPlayground(test.page);
  const height = await fittedHeight(frame);
  await replaceEntry(frame, "- {jobs: [test], project: thrust, cxx: [gcc, clang], std: all}");
  await showsJobs(frame, 18);
  assert.equal(await fittedHeight(frame), height);
  await frame.locator(".job-row:not(.head, .heading)").first().click();
  await eventually(() => heights(test.page), [height + 360]);
  await frame.getByRole("button", { name: "Close details" }).click();
  await eventually(() => heights(test.page), [height]);
});

browserTest("a link to a section lands on it, and a reload comes back to the same line", async (test) => {
  const { page } = test;
  const gap = '<div style="height: 3000px"></div>';
  await visitHost(test, `<style>html { overflow-anchor: none }</style><a href="#far">Go</a>${gap}${playground().repeat(3)}<h2 id="far">Far</h2>${gap}`);
  const top = async () => {
    await page.locator("fanout-playground").last().locator("iframe:not([inert])").waitFor();
    return page.locator("#far").evaluate((heading) => Math.abs(Math.round(heading.getBoundingClientRect().top)));
  };
  await page.getByText("Go").click();
  assert.equal(await top(), 0);
  await page.evaluate(() => scrollBy(0, -300));
  await page.reload();
  assert.equal(await top(), 300);
});

browserTest("each format fetches one program, and not the other's", async (test) => {
  for (const [text, program] of [[THRUST, "entry"], [WORKFLOW, "workflow"]]) {
    test.server.requests.length = 0;
    await visitHost(test, playground("", text));
    await openPlayground(test.page);
    assert.deepEqual(test.server.requests.flatMap((path) => path.match(/\w+(?=_bg.*\.wasm)/) ?? []), [program]);
  }
});

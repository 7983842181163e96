// An embed as a reader of the page around it meets it.
import assert from "node:assert/strict";
import { THRUST, fittedHeight, openPlayground, playground, replaceEntry, showsJobs, visitHost } from "./embedded.mjs";
import { NARROW, browserTest } from "./harness.mjs";
import { SAMPLE, eventually } from "./playground.mjs";

const button = (frame, name) => frame.getByRole("button", { name, exact: true });
const gap = (height) => `<div style="height: ${height}px"></div>`;

browserTest("the filter that a runner pool sets can be seen and cleared", async (test) => {
  await visitHost(test, playground('view="runners"'));
  const frame = await openPlayground(test.page);
  await button(frame, "linux-amd64-cpu16").click();
  await frame.getByText("2 of 3 jobs match.").waitFor();
  assert.ok(await frame.getByLabel("Filter jobs").isVisible());
  await button(frame, "Clear").click();
  await frame.getByText("jobs match.").waitFor({ state: "detached" });
});

browserTest("an emptied editor says whose jobs are shown, and Reset brings the entry back", async (test) => {
  await visitHost(test, playground());
  const frame = await openPlayground(test.page);
  await replaceEntry(frame, "");
  await frame.getByText("With no entry, these are the jobs of the matrix's pull_request workflow.").waitFor();
  await button(frame, "Reset").press("Enter");
  await showsJobs(frame, 3);
  assert.equal(await frame.evaluate(() => document.activeElement.textContent), THRUST);
});

browserTest("Tab stops at a playground that has not loaded, and goes on into it", async (test) => {
  const { page } = test;
  await visitHost(test, `<a href="#a">Before</a>${gap(4000)}${playground()}${gap(4000)}<a href="#b">After</a>`);
  await page.getByText("Before").focus();
  await page.keyboard.press("Tab");
  const frame = await (await page.locator("iframe:not([inert])").elementHandle()).contentFrame();
  await page.keyboard.press("Tab");
  await eventually(() => frame.evaluate(() => document.activeElement.textContent), /^Open in Fanout/);
});

browserTest("a slow matrix shows progress, and then a timeout as the cause", async (test) => {
  const { page } = test;
  await page.addInitScript(() => {
    const waiting = new AbortController();
    AbortSignal.timeout = () => waiting.signal;
    globalThis.timeOut = () => waiting.abort(new DOMException("", "TimeoutError"));
  });
  await visitHost(test, playground('matrix="slow.yaml"'), { mounts: { "/docs/slow.yaml": () => {} } });
  await page.getByText("Loading the matrix from slow.yaml…").waitFor();
  await page.evaluate(() => globalThis.timeOut());
  await (await openPlayground(page)).getByText("it did not arrive within 20 seconds").waitFor();
});

browserTest("without its matrix, nothing is answered from the sample", { allowErrors: [/500/] }, async (test) => {
  const mounts = { "/docs/ci.yaml": (_, response) => response.writeHead(500).end() };
  await visitHost(test, playground('matrix="ci.yaml"', `${THRUST}\n- {jobs: [build], project: widgets}`), { mounts });
  const frame = await openPlayground(test.page);
  await frame.getByText("answered 500. The fault is the server's").waitFor();
  assert.match(await frame.locator(".cm-content").textContent(), /widgets/);
  assert.equal(await frame.locator(".job-count, .cm-lintRange, .problems, a").count(), 0);
});

browserTest("a matrix that the page's policy blocks names the policy", { allowErrors: [/Content Security Policy/] }, async (test) => {
  await visitHost(test, playground('matrix="ci.yaml"'), { policy: "connect-src 'none'", mounts: { "/docs/ci.yaml": SAMPLE } });
  await (await openPlayground(test.page)).getByText("content security policy forbids it").waitFor();
});

browserTest("Open in Fanout keeps the steps, the step and the matrix", async (test) => {
  const mounts = { "/docs/ci.yaml": SAMPLE.replace(/name: '?Thrust'?/, "name: Renamed") };
  await visitHost(test, playground('view="steps" matrix="ci.yaml"'), { mounts });
  const frame = await openPlayground(test.page);
  await frame.getByRole("button", { name: /^job_map/ }).click();
  await frame.getByText("Step 7 of 9").waitFor();
  const [full] = await Promise.all([test.context.waitForEvent("page"), frame.getByRole("link", { name: "Open in Fanout" }).click()]);
  await full.getByText("The job_map of Renamed turns").waitFor();
});

browserTest("a hover tip is shown whole, in the lowest frame", async (test) => {
  await visitHost(test, playground('view="dropped" height="320"', "- {jobs: [test], project: cub, ctk: 13.X, std: max}"));
  const frame = await openPlayground(test.page);
  await fittedHeight(frame);
  for (const word of ["cub", "13.X", "max"]) {
    await frame.locator(".cm-line span", { hasText: new RegExp(`^${word}$`) }).last().hover();
    await frame.locator(".cm-tooltip", { hasText: new RegExp(word, "i") }).waitFor();
    const isWhole = () =>
      frame.locator(".cm-tooltip").evaluate((tip) => {
        const { top, bottom, left, right } = tip.getBoundingClientRect();
        const corners = [[left + 8, top + 4], [right - 8, bottom - 4]];
        return tip.scrollHeight <= tip.clientHeight + 1 && corners.every(([x, y]) => tip.contains(document.elementFromPoint(x, y)));
      });
    await eventually(isWhole, true);
    await frame.locator("h1").hover({ position: { x: 1, y: 1 }, force: true });
  }
});

browserTest("on a phone, a job's details open in view", { viewport: NARROW }, async (test) => {
  await visitHost(test, gap(300) + playground("", "- {jobs: [test], project: [thrust, cub]}") + gap(1000));
  const frame = await openPlayground(test.page);
  await fittedHeight(frame);
  await test.page.evaluate(() => scrollTo(0, 0));
  await frame.locator(".job-row").first().click();
  const isInView = async () => (await frame.locator(".details h2").boundingBox()).y < NARROW.height - 100;
  await eventually(isInView, true);
});

browserTest("a policy without frame-src is named at once", { allowErrors: [/Content Security Policy/] }, async (test) => {
  await test.page.clock.install();
  await visitHost(test, playground(), { policy: "frame-src 'self'" });
  const cause = test.page.getByText(`Add ${test.server.origin} to frame-src.`);
  await cause.waitFor();
  await test.page.clock.runFor(20_000);
  assert.ok(await cause.isVisible());
  assert.ok(await test.page.getByText(THRUST).isVisible());
});

browserTest("a file that is no matrix gives no jobs, and least of all the sample's", async (test) => {
  const files = ['{"message":"Not Found"}', "404: Not Found", "\n", THRUST, "on: push\njobs: {a: {runs-on: x, steps: [run: make]}}"];
  const mounts = Object.fromEntries(files.map((text, nth) => [`/docs/${nth}.yaml`, text]));
  await visitHost(test, files.map((_, nth) => playground(`matrix="${nth}.yaml"`)).join(""), { mounts });
  for (const nth of files.keys()) {
    const frame = await openPlayground(test.page, nth);
    await frame.getByText(`docs/${nth}.yaml is not a matrix`).waitFor();
    assert.equal(await frame.locator(".summary, .job-row, .job-count, a").count(), 0);
  }
});

browserTest("a file with workflows alone is not named as the source of the sample's definitions", async (test) => {
  await visitHost(test, playground('matrix="part.yaml"'), { mounts: { "/docs/part.yaml": `workflows:\n  nightly:\n    ${THRUST}` } });
  await (await openPlayground(test.page)).getByText("against the sample, since part.yaml has no definitions").waitFor();
});

browserTest("a view that the text's format lacks is named", async (test) => {
  await visitHost(test, playground('view="events"'));
  await (await openPlayground(test.page)).getByText("An entry has no view events").waitFor();
});

browserTest("the whole Export menu shows, in the lowest frame", async (test) => {
  await visitHost(test, playground('height="1"', "- {jobs: [build], project: thrust}"));
  const frame = await openPlayground(test.page);
  await button(frame, "Export").click();
  const items = frame.getByRole("menuitem");
  await items.last().waitFor();
  const isShown = (all) => all.map((item) => item.getBoundingClientRect().bottom < innerHeight);
  assert.deepEqual(await items.evaluateAll(isShown), [true, true, true]);
  const [file] = await Promise.all([test.page.waitForEvent("download"), items.first().click()]);
  assert.equal(file.suggestedFilename(), "jobs.csv");
});

browserTest("on a phone, the line that a link names shows in sight", { viewport: NARROW }, async (test) => {
  await visitHost(test, gap(NARROW.height - 480) + playground('view="dropped" height="900"', "- {jobs: [test], project: cub, cxx: msvc}"));
  const frame = await openPlayground(test.page);
  await test.page.evaluate(() => scrollTo(0, 0));
  await frame.locator(".view .place", { hasNotText: "entry" }).first().click();
  const { y, height } = await frame.locator(".toast p").boundingBox();
  assert.ok(y > 0 && y + height < NARROW.height, `${y} and ${height}`);
});

browserTest("completion and undo arrive only once the reader reaches the editor", async (test) => {
  await visitHost(test, playground());
  const frame = await openPlayground(test.page);
  const hasTools = () => test.server.requests.some((path) => path.includes("editing-tools"));
  await showsJobs(frame, 3);
  assert.equal(hasTools(), false);
  await frame.locator(".cm-content").click();
  await frame.locator(".cm-content[aria-autocomplete]").waitFor();
  assert.equal(hasTools(), true);
  await test.page.keyboard.press("ArrowLeft");
  await test.page.keyboard.type(", cx");
  await frame.getByRole("option", { name: /^cxx/ }).waitFor();
  await test.page.keyboard.press("ControlOrMeta+z");
  await eventually(() => frame.locator(".cm-content").textContent(), THRUST);
});

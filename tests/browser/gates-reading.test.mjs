// The gates as a newcomer reads them: defined words, honest marks, and cures that can be pasted.
import assert from "node:assert/strict";
import { answer, button, named, open, openLesson, replaceFile, sample, show, shows, type } from "./gates.mjs";
import { LAPTOP, NARROW, assertAccessible, browserTest, cutTexts } from "./harness.mjs";
import { CLIPBOARD, eventually } from "./playground.mjs";

const TERMS = ["Leg", "Lane", "Tier", "Selector", "Cut"];

browserTest("each step of the lesson defines the terms that it uses", async ({ page, url }) => {
  await openLesson(page, url);
  const seen = new Set();
  for (let step = 1; step <= 7; step++) {
    await page.getByText(`Step ${step} of 7`).waitFor();
    const text = await page.locator(".gate-lesson [aria-live]").innerText();
    const defined = await page.getByRole("term").allTextContents();
    const used = TERMS.filter((term) => new RegExp(`\\b${term}s?\\b`, "i").test(text));
    assert.deepEqual(used.filter((term) => !defined.includes(term)), [], `step ${step}`);
    for (const term of used) seen.add(term);
    await button(page, step < 7 ? "Next" : "Start again").click();
  }
  assert.equal(seen.size, TERMS.length);
});

browserTest("the step about a failure shows the failure, and no tick", async ({ page, url }) => {
  await openLesson(page, url);
  await button(page, "The push fails, too late").click();
  await shows(page, "The SYCL zip fails");
  assert.deepEqual(await named(page, "fails"), ["x64-sycl"]);
  assert.equal(await answer(page).locator(".ok, .tone-ok").count(), 0);
  await assertAccessible(page);
});

browserTest("on a phone the lesson goes back, and its buttons stay in place", { viewport: NARROW }, async ({ page, url }) => {
  await openLesson(page, url);
  const place = await button(page, "Next").boundingBox();
  await button(page, "Next").click();
  await page.getByText("Step 2 of 7").waitFor();
  assert.deepEqual(await button(page, "Next").boundingBox(), place);
  await button(page, "Back").click();
  await page.getByText("Step 1 of 7").waitFor();
});

browserTest("a blind spot's cure is copied, and pasted unchanged where it says", CLIPBOARD, async ({ page, url }) => {
  await open(page, url, "Blind spots");
  const spot = answer(page).locator("li", { hasText: "images.yml / amd64" });
  await spot.getByRole("button", { name: /^Copy cure/ }).click();
  await page.getByText("Copied the cure").waitFor();
  const cure = await page.evaluate(() => navigator.clipboard.readText());
  const place = await spot.locator("p", { hasText: "Paste this after" }).locator("code").textContent();
  await replaceFile(page, "ci-tier.json", sample("ci-tier.json").replace(place, place + cure));
  await spot.waitFor({ state: "detached" });
  assert.equal(await page.getByRole("row", { name: /amd64/ }).getByRole("cell").first().textContent(), "if image");
});

browserTest("each editor shows its format, whatever it holds", async ({ page, url }) => {
  const formats = () => page.locator(".gate-format:has(+ .editor)").allTextContents();
  await open(page, url, "Routing");
  await eventually(async () => (await formats())[0], /One path a line/);
  await show(page, "Release cut");
  await eventually(async () => (await formats())[0], /gh api/);
  await show(page, "Blind spots");
  const keys = { "ci-tier": /full_only/, "ci-impact": /selectors/, "ci-lanes": /legs/, candidate: /"workflows"/, "Project map": /include_regexes/, Matrix: /ci\/matrix/ };
  for (const [title, key] of Object.entries(keys)) {
    await page.getByRole("button", { name: new RegExp(`^${title}`) }).click();
    await eventually(async () => (await formats()).join(), key);
  }
});

browserTest("a misspelt selector is called undefined where it is used", async ({ page, url }) => {
  await open(page, url, "Routing");
  await replaceFile(page, "ci-lanes.json", sample("ci-lanes.json").replace("sycl_zip", "sycl_zap"));
  await type(page, "Changed paths", "packaging/sycl/a");
  await shows(page, "It needs the selector sycl_zap (undefined).");
  await show(page, "Blind spots");
  await page.getByRole("row", { name: /x64-sycl/ }).getByText("never (sycl_zap undefined)").first().waitFor();
  await shows(page, "Write sycl_zip in its place");
});

browserTest("a draft's headline says that it is a draft", async ({ page, url }) => {
  await open(page, url, "Routing");
  await page.getByLabel("Draft", { exact: true }).check();
  await answer(page).getByRole("heading", { name: /^Draft: no leg builds/ }).waitFor();
});

for (const viewport of [LAPTOP, NARROW]) {
  browserTest(`no column of the blind spots is cut at ${viewport.width}`, { viewport }, async ({ page, url }) => {
    await open(page, url, "Blind spots");
    const lanes = sample("ci-lanes.json").replaceAll('["zip"]', '["zip", "library", "tests", "sycl_zip"]').replaceAll("windows.yml", "windows-release-packages.yml");
    await replaceFile(page, "ci-lanes.json", lanes);
    await shows(page, "if zip or library or tests or sycl_zip");
    assert.deepEqual(await cutTexts(page, ".gate-grid, .gate-grid td, .gate-grid .badge"), []);
  });
}

browserTest("on a phone the answer's first line stands above the form", { viewport: NARROW }, async ({ page, url }) => {
  for (const view of ["Routing", "Release cut"]) {
    await open(page, url, view);
    const [headline, form] = await Promise.all([".gate-headline", ".gate-inputs"].map((part) => page.locator(part).boundingBox()));
    assert.ok(headline.y < form.y && form.y < NARROW.height / 2, view);
  }
});

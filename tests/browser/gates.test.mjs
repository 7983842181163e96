import assert from "node:assert/strict";
import { answer, button, named, open, openLesson, replaceFile, sample, show, shows, type } from "./gates.mjs";
import { assertAccessible, browserTest, NARROW } from "./harness.mjs";
import { Playground } from "./playground.mjs";

const VIEWS = ["Routing", "Release cut", "Blind spots"];
const MENDED_COMMIT = "c0de".repeat(10);
// Every later release must open this link, so it never changes.
const VERSION_ONE_LINK =
  "#v1.gates.eNody0sOgzAMhOGrIK-pOEyXURaGTqglt5H8aCVOD2T7_TOl0E_wp5msZ4DqXIgz3t0uWnsMCGMJvzdQsGPaMh7KK3Tkl7R2RfnwDl94mMFTx6exaBqmJ38l5IA51XoCQUwoPQ";
const MARKUP = "<img src=x onerror=alert(1)>";

async function pick(page, label, name, buffer) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, label).click();
  await (await chooser).setFiles({ name, mimeType: "application/json", buffer });
}

browserTest("a form describes the event, and the legs follow", async ({ page, url }) => {
  await open(page, url, "Routing");
  await type(page, "Changed paths", "toolchains.env");
  await shows(page, "Light tier: 1 of 6 legs builds.");
  assert.deepEqual(await named(page, "builds"), ["x64-sycl"]);
  await page.getByLabel("From a fork").check();
  await shows(page, "Full tier: 2 of 6 legs build.");
  await page.getByLabel("Draft", { exact: true }).check();
  await shows(page, "A draft runs no lane.");
  await page.getByLabel("Draft", { exact: true }).uncheck();
  await page.getByLabel("From a fork").uncheck();
  await page.getByLabel("From the release branch").check();
  await page.getByLabel("Author").selectOption("bot");
  await shows(page, "Release-light tier");
  await page.getByLabel("Has the cut label").check();
  await shows(page, "The cut check is due");

  await page.getByLabel("Event").selectOption("schedule");
  await shows(page, "Full tier: 1 of 6 legs builds.");
  await page.getByText("try their results").click();
  await page.getByLabel("Result of Sanitizers").selectOption("skipped");
  await shows(page, "the checks block the merge");
});

browserTest("the cut is refused until every leg is green on the commit", async ({ page, url }) => {
  await open(page, url, "Release cut");
  await shows(page, "The cut is refused: 1 red, 1 skipped and 1 absent of 6 legs.");
  assert.deepEqual(await named(page, "red"), ["Zip (x64-sycl)"]);
  await shows(page, "gh workflow run macos.yml -f ref=5eed");
  await shows(page, "A schedule run of another commit");

  await type(page, "Candidate commit", MENDED_COMMIT);
  await shows(page, "6 absent of 6 legs");
  const text = sample("runs-allowed.json").replaceAll("\n", "\r\n");
  const jobsAt = text.lastIndexOf('{"total_count"');
  await pick(page, "Add a file", "first.json", Buffer.from(`\ufeff${text.slice(0, jobsAt)}`, "utf16le"));
  await shows(page, "Missing: candidate-legs.json");
  await new Playground(page).drop({ "candidate-legs.json": sample("candidate-legs.json") });
  await type(page, "Candidate commit", MENDED_COMMIT);
  await shows(page, "1 absent of 6 legs");
  await pick(page, "Add a file", "rest.json", Buffer.from(text.slice(jobsAt)));
  await shows(page, "The cut may go ahead");

  await type(page, "Run data", '{"message": "Bad credentials"}');
  await shows(page, "Bad credentials");
  await shows(page, "The cut is refused");
});

browserTest("one's own rules show their blind spots, and their faults", async ({ page, url }) => {
  await open(page, url, "Blind spots");
  const firstCell = page.getByRole("row", { name: /x64-sycl/ }).getByRole("cell").first();
  assert.equal(await firstCell.textContent(), "if sycl_zip");
  assert.ok((await named(page, "hole")).includes("python_tsan"));
  await replaceFile(page, "ci-tier.json", sample("ci-tier-before.json"));
  await firstCell.getByText("never").waitFor();
  await type(page, "ci-tier.json", '{"labels": }');
  await shows(page, "Missing: ci-impact.json");
  await button(page, "Use the sample").click();
  await firstCell.getByText("if sycl_zip").waitFor();

  await new Playground(page).drop({ "ci-tier.json": '{"labels": }', "ci-impact.json": sample("ci-impact.json") });
  await shows(page, "ci-tier.json:1:12");
  await new Playground(page).shows(".cm-lintRange-error", "}");
});

browserTest("a dropped file finds its place by its name", async ({ page, url }) => {
  await open(page, url, "Routing");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new globalThis.DataTransfer();
    transfer.items.add(new File([text], "ci-tier.json"));
    return transfer;
  }, sample("ci-tier-before.json"));
  await answer(page).dispatchEvent("drop", { dataTransfer });
  await page.getByText("Loaded ci-tier.json").waitFor();
  await shows(page, "Missing: ci-impact.json, ci-lanes.json and the changed paths.");
  assert.equal(await answer(page).getByText("ci-impact.json").count(), 1);
  assert.equal(await answer(page).getByText("Light tier").count(), 0);
});

browserTest("the lesson replays the incident, and a scene opens for editing", async ({ page, url }) => {
  await openLesson(page, url);
  for (const outcome of [
    "Light tier: no leg builds.",
    "Full tier: 4 of 6 legs build.",
    "Full tier: no leg builds.",
    "6 holes",
    "Light tier: 2 of 6 legs build.",
    "The cut is refused",
  ]) {
    await shows(page, outcome);
    await button(page, "Next").press("Enter");
  }
  await shows(page, "The cut may go ahead");
  await page.getByRole("link", { name: "Change this scene" }).click();
  assert.equal(await page.getByLabel("Candidate commit").inputValue(), MENDED_COMMIT);
});

browserTest("a reload keeps the work, and a link carries only its view", async ({ page, context, url }) => {
  await context.grantPermissions(["clipboard-write"]);
  await open(page, url, "Release cut");
  await type(page, "Candidate commit", "private");
  await show(page, "Routing");
  await type(page, "Changed paths", "images/a");
  await page.getByLabel("Has the full label").check();
  await page.reload();
  await shows(page, "Full tier: 1 of 6 legs builds.");

  await button(page, "Share").click();
  await page.waitForURL(/#v1\.gates\./);
  const guest = await (await context.browser().newContext()).newPage();
  await guest.goto(page.url());
  await shows(guest, "Full tier: 1 of 6 legs builds.");
  await show(guest, "Release cut");
  assert.match(await guest.getByLabel("Candidate commit").inputValue(), /^5eed/);
  await guest.context().close();
});

browserTest("a version 1 link to the gates still opens", async ({ page, url }) => {
  await page.goto(url + VERSION_ONE_LINK);
  await shows(page, "The release pull request has the label");
  assert.deepEqual(await named(page, "builds"), ["amd64"]);
  assert.equal(await page.getByLabel("Result of Sanitizers").inputValue(), "failure");
});

browserTest("markup in any field shows as text", async ({ page, url }) => {
  const staysText = async () => {
    await shows(page, MARKUP);
    assert.equal(await page.locator("main img[src=x]").count(), 0);
  };
  await open(page, url, "Routing");
  await type(page, "Changed paths", MARKUP);
  await staysText();
  await type(page, "Changed paths", "docs/a");
  await new Playground(page).drop({
    "ci-tier.json": sample("ci-tier.json"),
    "ci-impact.json": sample("ci-impact.json"),
    "ci-lanes.json": sample("ci-lanes.json").replaceAll(/windows\.yml|x64|Windows Zips|zip/g, MARKUP),
    "candidate-legs.json": sample("candidate-legs.json"),
  });
  await staysText();
  await show(page, "Blind spots");
  await staysText();

  await show(page, "Release cut");
  await type(page, "Candidate commit", MARKUP);
  await staysText();
  await type(page, "Candidate commit", MENDED_COMMIT);
  await type(page, "Run data", JSON.stringify({ message: MARKUP }));
  await staysText();
  await button(page, "Clear").first().click();
  await replaceFile(page, "candidate-legs.json", JSON.stringify({ workflows: [{ file: MARKUP, jobs: [MARKUP] }] }));
  await staysText();
});

for (const [name, options] of [
  ["wide and light", { colorScheme: "light" }],
  ["narrow and dark", { colorScheme: "dark", viewport: NARROW }],
]) {
  browserTest(`every view of the gates fits and is accessible, ${name}`, options, async ({ page, url }) => {
    await page.goto(`${url}#gates`);
    for (const view of VIEWS) {
      await show(page, view);
      await page.getByRole("tabpanel", { name: view }).waitFor();
      await assertAccessible(page);
      const overflow = await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
      assert.equal(overflow, 0, view);
    }
  });
}

// Share links and drafts: work comes back whole, and none is lost.
import assert from "node:assert/strict";
import { SUB_PATH, browserTest } from "./harness.mjs";
import { CLIPBOARD, COMMIT_FILE, ONE_JOB, Playground, eventually, fragment, githubWithMain, mockGithub } from "./playground.mjs";

const ENTRY = "- {jobs: ['test'], project: 'thrust', std: 'max', cxx: ['gcc', 'clang'], gpu: 'h100', sm: 'gpu'}";
const OTHER = "- {jobs: [build], project: cudax}";

const draftCount = (page) => new Playground(page).storedDrafts().then((keys) => keys.length);

async function openElsewhere({ context, t }, link, answers = {}) {
  const other = await context.browser().newContext();
  t.after(() => other.close());
  await mockGithub(other, answers);
  return Playground.open(await other.newPage(), link);
}

browserTest("a short link restores the entry, edits to the sample and the view", CLIPBOARD, async (test) => {
  const playground = await Playground.open(test.page, test.url);
  await playground.editor("Matrix").press("ControlOrMeta+Home");
  await playground.paste("# my edit\n");
  await playground.replace("Entry", ENTRY);
  await playground.field("Filter jobs").fill("gcc");
  await test.page.getByRole("row", { name: /test_gpu/ }).click();
  await playground.view("Graph");
  const link = await playground.share();
  assert.ok(link.length < 500, `${link.length} characters`);

  const copy = await openElsewhere(test, link);
  await copy.hasEntry(ENTRY);
  await copy.shows(".matrix-pane .cm-line", /^# my edit\n# Fanout's sample/);
  await copy.shows("[role=tab][aria-selected=true]", "Graph");
  await copy.shows(".details h2", /GCC16.*TestGPU/);
  await copy.view("Jobs");
  await copy.shows(".view .footnote", "3 of 6 jobs match.");
});

browserTest("a link names a GitHub commit, and carries any other file whole", CLIPBOARD, async (test) => {
  await mockGithub(test.context, githubWithMain());
  const playground = await Playground.open(test.page, test.url);
  await playground.button("CCCL main").click();
  await playground.hasJobs(1);
  await playground.replace("Entry", ENTRY);
  const link = await playground.share();
  assert.ok(link.length < 700, `${link.length} characters`);

  const answers = { ...githubWithMain(), [COMMIT_FILE]: "offline" };
  const copy = await openElsewhere(test, link, answers);
  await copy.shows("[role=alert]", /could not be reached/);
  await copy.hasEntry(ENTRY);
  await copy.shows(".total", "");
  answers[COMMIT_FILE] = { body: ONE_JOB };
  await copy.button("Try again").click();
  await copy.shows(".summary", /^6 jobs.*pull_request \(1\)/s);

  await playground.pick("mine.yaml", ONE_JOB);
  await playground.shows(".origin", "mine.yaml");
  await playground.field("Workflow").selectOption("pull_request");
  const whole = await openElsewhere(test, await playground.share());
  await whole.shows(".origin", "mine.yaml");
  await whole.hasJobs(1);
});

const mounts = { [`${SUB_PATH}samples/0badcafe.yaml`]: ONE_JOB };

browserTest("a link made against an earlier sample opens against that one", { mounts }, async ({ page, url }) => {
  const edits = `6:# old\n0,${Buffer.byteLength(ONE_JOB)};`;
  const playground = await Playground.open(page, url + fragment({ entry: "", sample: "0badcafe", edits, later: "ignored" }));
  await playground.hasJobs(1);
  await playground.shows(".origin", "Earlier sample, edited");
});

browserTest("a link that cannot be opened says why", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", OTHER);
  for (const [hash, words] of [
    [fragment({ entry: ENTRY }).slice(0, -5), /damaged/],
    ["#v2.playground.AAAA", /newer Fanout/],
    [fragment({ entry: " ".repeat(17 << 20) }), /at most 16 MB/],
  ]) {
    await page.goto(url + hash);
    await playground.shows("[role=alert]:not([hidden])", words);
    await playground.hasEntry(OTHER);
  }
});

browserTest("a draft survives a reload, a link, and a visit to another mode", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.pick("mine.yaml", ONE_JOB);
  await playground.shows(".origin", "mine.yaml");
  await playground.replace("Entry", OTHER);
  await playground.hasEntry(OTHER);
  await page.reload();
  await playground.hasEntry(OTHER);
  await playground.shows(".origin", "mine.yaml");

  await page.goto(url + fragment({ entry: ENTRY }));
  await playground.hasEntry(ENTRY);
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await playground.shows("nav [aria-current=page]", "Learn");
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await playground.hasEntry(ENTRY);
  assert.equal(await draftCount(page), 1);

  await playground.replace("Entry", `${ENTRY} # edited`);
  await eventually(() => draftCount(page), 2);
  await page.reload();
  await playground.hasEntry(`${ENTRY} # edited`);
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await playground.shows("nav [aria-current=page]", "Learn");
  await playground.button("Drafts").click();
  await page.getByRole("button", { name: OTHER }).click();
  await playground.hasEntry(OTHER);
});

browserTest("two tabs never write over each other, nor does a load over edits", async ({ page, context, url }) => {
  const first = await Playground.open(page, url);
  await first.replace("Entry", OTHER);
  await eventually(() => draftCount(page), 1);
  const second = await Playground.open(await context.newPage(), url);
  await second.replace("Entry", ENTRY);
  await second.button("Drafts").click();
  await first.replace("Entry", `${OTHER} # again`);
  await eventually(() => draftCount(page), 2);

  await first.editor("Matrix").press("ControlOrMeta+Home");
  await first.paste("# my edit\n");
  await first.shows(".origin", /edited/);
  await first.pick("mine.yaml", ONE_JOB);
  await eventually(() => draftCount(page), 3);
  await first.button("Drafts").click();
  page.once("dialog", (question) => question.accept());
  await first.button("Delete draft").last().click();
  await first.shows(".draft-title", `Entry: ${OTHER}\nEntry: ${OTHER}`);
});

browserTest("full storage gets a message, and the text stays", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.fillStorage();
  await playground.replace("Entry", OTHER);
  await playground.shows("[role=alert]:not([hidden])", /not saved.*storage is full/);
  await playground.hasEntry(OTHER);
  await page.evaluate(() => localStorage.clear());
  await page.keyboard.type(" ");
  await playground.shows("[role=alert]:not([hidden])", "");
});

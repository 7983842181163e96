// The orders of events in which work is easily lost, in a real browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, browserTest } from "./harness.mjs";
import { CLIPBOARD, ONE_JOB, Playground, eventually, fragment } from "./playground.mjs";

const MINE = "- {jobs: [build], project: cudax}";
const THEIRS = "- {jobs: [build], project: [thrust, libcudacxx]}";
/** A file that shares few bytes with the sample. */
const OURS = `# Ours\n${ONE_JOB.replaceAll(/ *#.*/g, "")}# The end\n`;

const gateSample = (name) => readFileSync(join(ROOT, "static/gates", name), "utf8");

async function withEntry(page, url) {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", MINE);
  await playground.hasJobs(1);
  return playground;
}

async function inGates(page, url, view) {
  await page.goto(`${url}#gates`);
  const playground = new Playground(page);
  await playground.view(view);
  return playground;
}

browserTest("a second tab's typing leaves the first tab's text in storage", async ({ page, context, url }) => {
  const first = await withEntry(page, url);
  await eventually(async () => (await first.storedDrafts()).length, 1);
  const second = await Playground.open(await context.newPage(), url);
  await second.replace("Entry", THEIRS);
  await eventually(async () => (await first.storedDrafts()).length, 2);
  await page.reload();
  await first.hasEntry(MINE);
  await first.button("Drafts").click();
  await first.shows(".draft-title", `Entry: ${THEIRS}\nEntry: ${MINE}`);
});

browserTest("edits outlive “Compare from here on” and the next load", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.pick("mine.yaml", OURS);
  await playground.hasJobs(1);
  await playground.replace("Matrix", OURS.replace("project: libcudacxx}", "project: [libcudacxx, cudax]}"));
  await playground.hasJobs(2);
  await playground.view("Review");
  await playground.button("Compare from here on").click();
  await playground.pick("other.yaml", ONE_JOB);
  await playground.shows(".toast", /What it replaced is under Drafts/);
  await playground.button("Drafts").click();
  await page.getByRole("button", { name: /^Matrix: mine\.yaml, edited, \d+ lines/ }).first().click();
  await playground.hasJobs(2);
});

browserTest("Back leaves someone's link, and a click in it starts no draft", async ({ page, context, url }) => {
  const playground = await withEntry(page, url);
  await page.goto(url + fragment({ entry: THEIRS }));
  await playground.hasEntry(THEIRS);
  await playground.view("Graph");
  await page.goBack();
  await playground.hasEntry(MINE);
  await page.goForward();
  await playground.hasEntry(THEIRS);
  await (await Playground.open(await context.newPage(), url)).hasEntry(MINE);
  await playground.button("Back to your work").click();
  await playground.hasEntry(MINE);
});

browserTest("a solved lesson stays solved through experiments and someone's link", async ({ page, url }) => {
  const learn = await Playground.open(page, `${url}#learn`);
  const isDone = () => page.getByRole("tab", { name: /First entry.*done/ }).waitFor();
  await learn.view("First entry");
  await learn.replace("Entry", "- {jobs: [build], project: thrust}");
  await isDone();
  await learn.replace("Entry", THEIRS);
  await learn.hasJobs(2);
  await page.goto(url + fragment({ page: "lists" }, "learn"));
  await learn.shows(".learn-pages [aria-selected=true]", /Lists/);
  await learn.view("Step by step");
  await page.reload();
  await isDone();
});

browserTest("a link outlives a visit to another mode and a reload", async ({ page, url }) => {
  await page.goto(url + fragment({ message: "Theirs" }, "gates"));
  const gates = new Playground(page);
  await gates.mode("Learn");
  await gates.mode("Playground");
  await page.reload();
  await eventually(() => gates.editor("Commit message").innerText(), "Theirs");
});

browserTest("own files in Gates outlive Share, a reload, and the lesson's scene", CLIPBOARD, async ({ page, url }) => {
  const gates = await inGates(page, url, "Routing");
  const isOwn = async () => {
    await gates.view("Routing");
    await gates.shows(".gate-file", /^ci-tier\.jsonyours/);
  };
  await gates.drop({ "ci-tier.json": gateSample("ci-tier-before.json") });
  await isOwn();
  await gates.view("Release cut");
  await gates.share();
  await page.reload();
  await isOwn();

  await gates.mode("Learn");
  await gates.view("A hole in the gates");
  await page.getByRole("link", { name: "Change this scene" }).click();
  await gates.shows(".gate-file", /^ci-tier\.jsonsample/);
  await page.goBack();
  await gates.shows(".learn-pages [aria-selected=true]", "A hole in the gates");
  await gates.mode("Gates");
  await isOwn();
});

browserTest("runs and jobs that are dropped together allow the cut", async ({ page, url }) => {
  const gates = await inGates(page, url, "Release cut");
  const text = gateSample("runs-allowed.json");
  const jobsAt = text.lastIndexOf('{"total_count"');
  await gates.field("Candidate commit").fill("c0de".repeat(10));
  await gates.drop({ "runs.json": text.slice(0, jobsAt), "jobs.json": text.slice(jobsAt), "candidate-legs.json": gateSample("candidate-legs.json") });
  await gates.shows(".gate-headline", /The cut may go ahead/);
});

browserTest("a pasted file is whole, and the next key does not wipe it", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Matrix", OURS);
  await playground.shows(".origin", "Pasted");
  await page.keyboard.type("#");
  await playground.shows(".origin", "Pasted, edited");
  await playground.hasJobs(1);
  assert.equal((await playground.download("Save matrix.yaml", "Save")).length, OURS.length + 1);

  await playground.button("Load…").click();
  await playground.button("Use the built-in sample").click();
  await playground.hasJobs(114);
  for (const time of ["over the sample", "over itself"]) {
    await playground.editor("Matrix").press("ControlOrMeta+End");
    await playground.paste(OURS);
    await playground.hasJobs(1);
    await page.keyboard.type("#");
    await playground.shows(".origin", "Pasted, edited");
    assert.equal((await playground.download("Save matrix.yaml", "Save")).length, OURS.length + 1, time);
    await playground.editor("Matrix").press("Backspace");
    await playground.shows(".origin", "Pasted");
  }
});

for (const pane of ["Entry", "Matrix"]) {
  browserTest(`a file that lacks a brace is still the matrix when pasted as the ${pane}`, async ({ page, url }) => {
    const playground = await withEntry(page, url);
    await playground.replace(pane, OURS.replace("libcudacxx}", "libcudacxx"));
    await playground.shows(".origin", "Pasted");
    await playground.hasEntry(MINE);
    await playground.shows(".problems", /\{/);
    await playground.shows(".summary", /^(?!.*Stale).*CI would reject this/s);
  });
}

browserTest("a file pasted into the dialog's address is loaded", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.button("Load…").click();
  await playground.field("Address").focus();
  await playground.paste(OURS);
  await playground.shows(".origin", "Pasted");
  await playground.hasJobs(1);
});

browserTest("leaving asks only while a text is in no draft", async ({ page, url }) => {
  const playground = await withEntry(page, url);
  const questions = [];
  page.on("dialog", (question) => {
    questions.push(question.type());
    return question.dismiss();
  });
  await playground.editor("Entry").click();
  await page.reload();
  assert.deepEqual(questions, []);

  await playground.fillStorage();
  await playground.editor("Entry").click();
  await playground.replace("Entry", THEIRS);
  await page.close({ runBeforeUnload: true });
  await eventually(() => questions, ["beforeunload"]);
  await playground.hasEntry(THEIRS);
});

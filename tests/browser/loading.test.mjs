// Every way that a matrix comes in, and every way that it fails to.
import assert from "node:assert/strict";
import { browserTest } from "./harness.mjs";
import { COMMIT, COMMIT_FILE, MAIN_REF, ONE_JOB, Playground, SAMPLE, githubWithMain, mockGithub } from "./playground.mjs";

const FAILED_REQUESTS = { allowErrors: [/Failed to load resource/] };

browserTest("a whole file pasted anywhere becomes the matrix", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const backToSample = async () => {
    await playground.shows(".origin", "Pasted");
    await playground.button("Load…").click();
    await playground.button("Use the built-in sample").click();
    await playground.hasJobs(114);
  };
  await playground.paste(ONE_JOB);
  await playground.hasJobs(1);
  await backToSample();
  await playground.replace("Matrix", ONE_JOB.replaceAll(/#.*/g, "").replaceAll("\n", "\r\n"));
  await playground.hasJobs(1);
  await backToSample();

  const entry = "- {jobs: [build], project: [cudax, thrust]}";
  await playground.replace("Entry", entry);
  await playground.hasJobs(2);
  await playground.paste(ONE_JOB);
  await playground.shows(".summary", /^2 jobs.*pull_request \(1\)/s);
  await playground.hasEntry(entry);
  await playground.replace("Entry", SAMPLE);
  await playground.shows(".summary", /^2 jobs.*pull_request \(114\)/s);
  await playground.hasEntry(entry);
});

browserTest("a file is dropped or picked, however it was saved", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.yaml"));
    return transfer;
  }, `\ufeff${ONE_JOB.replaceAll("\n", "\r\n")}`);
  await playground.editor("Entry").dispatchEvent("dragover", { dataTransfer });
  await playground.shows(".drop-target", /Drop the files/);
  await playground.editor("Entry").dispatchEvent("drop", { dataTransfer });
  await playground.shows(".origin", "dropped.yaml");
  await playground.shows(".summary", /^1 job.*CI accepts this/s);

  await playground.pick("wide.yaml", Buffer.from(`\ufeff${SAMPLE}`, "utf16le"));
  await playground.shows(".summary", /CI would reject this/);
  await playground.pick("latin.yaml", Buffer.from("a: 1\nb: é", "latin1"));
  await playground.shows(".problems", /UTF-8/);
  await playground.shows(".summary", /^(?!.*114 jobs)/s);
});

browserTest("GitHub is asked only on request, for a branch or a commit", async ({ page, context, url }) => {
  const requests = await mockGithub(context, githubWithMain());
  const playground = await Playground.open(page, url);
  await playground.button("Load…").click();
  await playground.field("Address").pressSequentially("main");
  assert.deepEqual(requests, []);
  for (const [address, expected] of [
    ["main", [MAIN_REF, COMMIT_FILE]],
    [COMMIT, [COMMIT_FILE]],
    [`https://github.com/NVIDIA/cccl/pull/12/commits/${COMMIT}`, [COMMIT_FILE]],
  ]) {
    await playground.fetch(address);
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.deepEqual(requests.splice(0).filter((request) => [MAIN_REF, COMMIT_FILE].includes(request)), expected);
    await playground.shows(".origin", "NVIDIA/cccl@0123456");
    await playground.hasJobs(1);
  }
});

browserTest("the address of a folder on a branch loads that branch", FAILED_REQUESTS, async ({ page, context, url }) => {
  const branch = MAIN_REF.replace(/main$/, "me/topic");
  const requests = await mockGithub(context, { ...githubWithMain(), [branch]: { body: COMMIT } });
  const playground = await Playground.open(page, url);
  await playground.fetch("https://github.com/NVIDIA/cccl/tree/me/topic/cub");
  await playground.hasJobs(1);
  assert.deepEqual(requests.slice(0, 2), [MAIN_REF.replace(/main$/, "me"), branch]);
});

browserTest("a 404, a rate limit, a refusal and no network each get their own words", FAILED_REQUESTS, async ({ page, context, url }) => {
  const answers = {};
  await mockGithub(context, answers);
  const playground = await Playground.open(page, url);
  const refusal = (left) => ({ status: 403, headers: { "x-ratelimit-remaining": left, "x-ratelimit-reset": String(Math.round(Date.now() / 1000) + 600) } });
  const limited = refusal("0");
  for (const [answer, words] of [
    [{ status: 404 }, /did not find NVIDIA\/cccl@main \(404\)/],
    [limited, /rate limit\. Try again in (9|10|11) minutes/],
    [refusal("41"), /^(?!.*rate limit).*refused access \(403\)/],
    ["offline", /could not be reached\. Check your network/],
    [{ status: 502 }, /error 502/],
    [{ body: COMMIT }, /The list of tracked files and the workflows did not come/],
  ]) {
    answers[MAIN_REF] = answer;
    await playground.fetch("main");
    await playground.shows("dialog [role=alert]", words);
    await playground.hasJobs(6);
  }
  answers[MAIN_REF] = limited;
  answers[COMMIT_FILE.replace(COMMIT, "main")] = { body: ONE_JOB };
  await playground.fetch("main");
  await playground.shows(".origin", "NVIDIA/cccl@main");
});

const mounts = { "/m.yaml": ONE_JOB, "/page": "<!DOCTYPE html><p>Sign in", "/huge.yaml": "#".repeat(9 << 20) };

browserTest("a URL is fetched, unless it is no matrix file", { ...FAILED_REQUESTS, mounts }, async ({ page, url, server }) => {
  const playground = await Playground.open(page, url);
  for (const [path, words] of [["/gone.yaml", /nothing at .*gone\.yaml \(404\)/], ["/page", /sent a web page/], ["/huge.yaml", /limit of 8 MB/]]) {
    await playground.fetch(server.origin + path);
    await playground.shows("dialog [role=alert]", words);
  }
  await playground.fetch(`${server.origin}/m.yaml`);
  await playground.hasJobs(1);
});

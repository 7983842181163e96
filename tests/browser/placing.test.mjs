// Each text that is brought in finds its own place, and harms no other.
import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import { sample } from "./gates.mjs";
import { browserTest } from "./harness.mjs";
import { CLIPBOARD, ONE_JOB, Playground, SAMPLE, eventually } from "./playground.mjs";

async function withOwnMatrix(page, url, text = ONE_JOB) {
  const playground = await Playground.open(page, url);
  await playground.pick("mine.yaml", text);
  await playground.hasJobs(1);
  return playground;
}

browserTest("undo does not cross a load", async ({ page, url }) => {
  const playground = await withOwnMatrix(page, url);
  await playground.pick("theirs.yaml", SAMPLE);
  await playground.hasJobs(114);
  await playground.editor("Matrix").press("ControlOrMeta+Home");
  await page.keyboard.type("#");
  await playground.shows(".origin", "theirs.yaml, edited");
  for (let press = 0; press < 3; press++) await page.keyboard.press("ControlOrMeta+z");
  assert.equal(await playground.download("Save matrix.yaml", "Save"), SAMPLE);
});

browserTest("entries pasted into Load, and a dropped diff, leave the matrix alone", async ({ page, url }) => {
  const playground = await withOwnMatrix(page, url);
  await playground.button("Load…").click();
  await playground.paste("- {jobs: [build], project: cudax}\n- {jobs: [build], project: thrust}");
  await playground.hasJobs(2);
  await playground.drop({ "fix.diff": "diff --git a/cub/a.cu b/cub/a.cu\n" });
  await playground.shows(".review-change", /diff --git a\/cub/);
  await playground.shows(".origin", "mine.yaml");
});

browserTest("a gate file pasted outside an editor is loaded", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.mode("Gates");
  await playground.paste(sample("ci-tier-before.json"));
  await playground.shows(".gate-file", /^ci-tier\.jsonyours/);
});

browserTest("a CRLF file is saved with CRLF, also after a reload", async ({ page, url }) => {
  const withCrlf = (text) => text.replaceAll("\n", "\r\n");
  const playground = await withOwnMatrix(page, url, withCrlf(ONE_JOB));
  await playground.editor("Matrix").press("ControlOrMeta+Home");
  await page.keyboard.type("# é🏃\n");
  await page.reload();
  assert.equal(await playground.download("Save matrix.yaml", "Save"), withCrlf(`# é🏃\n${ONE_JOB}`));
});

browserTest("no link or draft keeps the query of a fetched address", { ...CLIPBOARD, mounts: { "/private.yaml": ONE_JOB } }, async ({ page, url, server }) => {
  const playground = await Playground.open(page, url);
  await playground.fetch(`${server.origin}/private.yaml?token=hush`);
  await playground.hasJobs(1);
  const payload = (await playground.share()).split(".").at(-1);
  await eventually(async () => (await playground.storedDrafts()).length, 1);
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  for (const text of [String(inflateSync(Buffer.from(payload, "base64url"))), stored]) {
    assert.match(text, /private\.yaml/);
    assert.doesNotMatch(text, /hush/);
  }
});

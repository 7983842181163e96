// What the page keeps from one keystroke to the next never shows.
import assert from "node:assert/strict";
import { browserTest } from "./harness.mjs";
import { Playground, SAMPLE, eventually } from "./playground.mjs";

const ARGS = Array.from({ length: 1000 }, (_, index) => `a${index}`);
const FILLER = "    - {jobs: [build], project: cudax, std: 17}\n".repeat(80);
const LARGE = SAMPLE.replace(
  /^ {2}pull_request:\n[^]*?^(?= {2}pull_request_lite:)/m,
  `  pull_request:\n    - {jobs: [build], project: cub, cxx: gcc12}\n${FILLER}    - {jobs: [build], project: thrust, args: [${ARGS}]}\n`,
);

async function openAfter(page, url, word) {
  const playground = await Playground.open(page, url);
  await playground.pick("matrix.yaml", LARGE);
  await playground.hasJobs(1005);
  await playground.field("Group").selectOption({ label: "None" });
  await playground.editor("Matrix").focus();
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type(word);
  for (const key of ["Enter", "Escape", "ArrowRight"]) await page.keyboard.press(key);
  return playground;
}

/** How many entries of the matrix have no colour, among those in sight or among all that are drawn. */
const plainEntries = (playground, inSight) =>
  playground.editor("Matrix").evaluate((content, inSight) => {
    const { top, bottom } = content.parentElement.getBoundingClientRect();
    const isSeen = (line) => line.getBoundingClientRect().bottom > top && line.getBoundingClientRect().top < bottom;
    const entries = [...content.children].filter((line) => line.textContent.includes("- {jobs"));
    return entries.filter((line) => !line.querySelector(".token-string") && (!inSight || isSeen(line))).length;
  }, inSight);

browserTest("the rows follow an edit, and the others stay the same elements", async ({ page, url }) => {
  const playground = await openAfter(page, url, "cub, cxx: gcc12");
  const cudax = await page.locator(".job-row", { hasText: "cudax" }).elementHandle();
  await page.keyboard.press("Backspace");
  await playground.hasJobs(1001);
  assert.match((await playground.rows())[0], /^cudax build/);
  const pushedOut = await page.locator(".job-row").last().elementHandle();
  await page.keyboard.type("3");
  await playground.hasJobs(1005);
  assert.deepEqual((await playground.rows(".lit")).map((row) => row.split(" ")[3]), Array(4).fill("GCC13"));
  assert.equal(await cudax.evaluate((row) => row.isConnected && row.ariaRowIndex), "6");
  assert.equal(await pushedOut.evaluate((row) => row.isConnected), true);
});

browserTest("while one types only the text in sight is coloured, and scrolling colours the rest", async ({ page, url }) => {
  const playground = await openAfter(page, url, "cub, cxx: gcc12");
  await page.keyboard.type(" ");
  await eventually(async () => (await plainEntries(playground, false)) > 0, true);
  assert.equal(await plainEntries(playground, true), 0);
  await playground.editor("Matrix").evaluate((content) => content.parentElement.scrollBy(0, 300));
  await eventually(() => plainEntries(playground, false), 0);
});

browserTest("an editor that closes while completion is due asks nothing more", async ({ page, url }) => {
  await page.clock.install();
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [build], project: ");
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.keyboard.type("c");
  await page.getByRole("link", { name: "Gates", exact: true }).dispatchEvent("click");
  await playground.editor("Entry").waitFor({ state: "detached" });
  // The harness fails the test on the error that a late question would throw.
  await page.clock.runFor(2000);
  await playground.shows("nav [aria-current=page]", "Gates");
});

browserTest("keys, an input method and an accent each give their character once, and are undone as typing", async ({ page, context, url }) => {
  const playground = await Playground.open(page, url);
  const before = "{jobs: [build], args: xy}";
  await playground.replace("Entry", before);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.type("a b");
  const session = await context.newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.insertText("日");
  await page.keyboard.type("c");
  await page.keyboard.insertText("é");
  const text = () => page.locator(".cm-focused .cm-content").textContent();
  await eventually(text, "{jobs: [build], args: xa b日cé}");
  await playground.shows(".job-row .after-name", /^xa b日cé/);
  await page.keyboard.press("ControlOrMeta+z");
  await eventually(text, before);
});

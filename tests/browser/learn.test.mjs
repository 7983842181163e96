import assert from "node:assert/strict";
import { NARROW, WIDE, assertAccessible, browserTest } from "./harness.mjs";
import { eventually } from "./playground.mjs";

const editor = (page) => page.getByRole("textbox", { name: "Entry" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const lit = (page) => page.locator(".cm-line:has(.lit)").allTextContents();
const counts = async (page) => (await page.locator(".stop").allTextContents()).map((text) => text.split(" ")[0]);
const goTo = async (page, title) => {
  await page.getByRole("button", { name: new RegExp(`^${title} \\d+ `) }).click();
  await page.getByRole("heading", { name: title, exact: true }).waitFor();
};

async function replaceEntry(page, text) {
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

browserTest("the walk takes the annotated example to six jobs, by keyboard", async ({ page, url }) => {
  await page.goto(`${url}#learn`);
  await button(page, "Next").focus();
  assert.deepEqual(await counts(page), ["1", "1", "2", "2", "2", "4", "6", "6", "6"]);
  const steps = [
    ["Defaults", []],
    ["Cross-product", ["cxx"]],
    ["Aliases", ["cxx"]],
    ["std and SM", ["std", "gpu", "sm"]],
    ["Producer", ["jobs"]],
    ["job_map", ["jobs", "project"]],
    ["Exclusion", []],
    ["Jobs", ["gpu"]],
  ];
  for (const [title, fields] of steps) {
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: title, exact: true }).waitFor();
    assert.deepEqual((await lit(page)).map((line) => line.match(/\w+/)[0]), fields, title);
  }
  await page.getByRole("heading", { name: "6 jobs, 2 on GPU runners" }).waitFor();
  await assertAccessible(page);
});

browserTest("controls change the entry, and the steps follow", { viewport: NARROW }, async ({ page, url }) => {
  await page.goto(`${url}#learn`);
  await goTo(page, "Exclusion");
  await page.getByRole("group", { name: "cxx", exact: true }).getByRole("button", { name: "msvc", exact: true }).click();
  await page.getByText(/^For std: 20, cxx: msvc14.50: An exclusion removes test_gpu for MSVC14.50. The rule is \{.*msvc/).waitFor();
  assert.match(await editor(page).textContent(), /cxx: \['gcc', 'clang', 'msvc'\], +gpu/);
  assert.deepEqual((await counts(page)).slice(-3), ["9", "8", "8"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);
  await assertAccessible(page);
});

browserTest("the walk holds for any entry, and shows markup as text", { colorScheme: "dark" }, async ({ page, url }) => {
  await page.goto(`${url}#learn`);
  await replaceEntry(page, "{jobs: [test], project: cub, args: '<img src=x>'}");
  await goTo(page, "job_map");
  await page.locator(".item", { hasText: "<img src=x>" }).waitFor();
  assert.equal(await page.locator("main img[src=x]").count(), 0);
  assert.equal((await counts(page)).at(-1), "8");
  await assertAccessible(page);
  await replaceEntry(page, "{jobs: [tset]}");
  await page.getByRole("region", { name: "Steps" }).getByText("unknown job").waitFor();
});

browserTest("every lesson can be solved, and the work survives a reload", async ({ page, url }) => {
  await page.goto(`${url}#learn`);
  await page.getByRole("tab", { name: "1. First entry" }).click();
  assert.equal(await page.getByText("Solved.").count(), 0);
  await assertAccessible(page);
  await replaceEntry(page, "{jobs: [build], project: thrust}");
  for (let lesson = 2; lesson <= 8; lesson += 1) {
    await page.getByRole("button", { name: /^Next: / }).click();
    await page.getByText(`Lesson ${lesson} of 8`).waitFor();
    await page.getByText("Hint", { exact: true }).click();
    await button(page, "Show the solution").click();
    await page.getByText("Solved.").waitFor();
  }
  await assertAccessible(page);
  await page.reload();
  await page.getByRole("heading", { name: "A gate that lets red merge" }).waitFor();
  assert.equal(await page.getByRole("tab", { name: /done/ }).count(), 8);
});

browserTest("a lesson leaves the playground's draft alone", async ({ page, url }) => {
  await page.goto(url);
  await replaceEntry(page, "{jobs: [install], project: packaging}");
  await page.getByRole("link", { name: "Learn" }).click();
  await page.getByRole("tab", { name: "2. Lists" }).click();
  await replaceEntry(page, "{jobs: [build]}");
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await page.getByRole("textbox", { name: "Matrix" }).waitFor();
  assert.equal(await editor(page).textContent(), "{jobs: [install], project: packaging}");
});

const valueSwitch = (page, tag, name) => page.getByRole("group", { name: tag, exact: true }).getByRole("button", { name, exact: true });
const notes = async (page) => (await page.locator(".notes > li").allTextContents()).join("\n");
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

browserTest("each note names its combination, and the list says when it is cut", async ({ page, url }) => {
  await page.goto(`${url}#learn`);
  await replaceEntry(page, "{jobs: [build], project: thrust, std: all}");
  await goTo(page, "std and SM");
  assert.match(await notes(page), /^For std: 17: .*has C\+\+17.*\nFor std: 20: .*has C\+\+20/m);
  await replaceEntry(page, "{jobs: [build], project: thrust, ctk: ['12.0', 12.X, 13.X], cxx: [gcc7, gcc8, gcc9, clang14, msvc2019, msvc2022, gcc, clang, msvc], std: [all, min, max, minmax]}");
  await eventually(() => notes(page), /And \d+ more notes?\.$/);
});

browserTest("with two entries, the switches keep to the one that is followed", async ({ page, url }) => {
  await page.goto(`${url}#learn`);
  await replaceEntry(page, "- {jobs: [build], project: thrust, cxx: [gcc, clang, msvc]}\n- {jobs: [build]}");
  await valueSwitch(page, "cpu", "arm64").click();
  await page.getByLabel("Follow").selectOption("0");
  for (const compiler of ["msvc", "clang", "gcc"]) await valueSwitch(page, "cxx", compiler).click();
  await valueSwitch(page, "std", "17").click();
  await eventually(() => page.locator(".cm-line").allTextContents(), ["- {jobs: [build], project: thrust, std: 17}", "- {jobs: [build], cpu: 'arm64'}"]);
});

for (const viewport of [WIDE, NARROW]) {
  browserTest(`a switch stays under the pointer at ${viewport.width}`, { viewport }, async ({ page, url }) => {
    await page.goto(`${url}#learn`);
    for (const [tag, name] of [["cpu", "arm64"], ["project", "cub"], ["std", "17"], ["std", "max"]]) {
      const one = valueSwitch(page, tag, name);
      await one.evaluate((one) => one.scrollIntoView({ block: "center" }));
      const [before, wasOn] = [await one.boundingBox(), await one.getAttribute("aria-pressed")];
      await page.mouse.click(before.x + 5, before.y + 5);
      await eventually(async () => (await one.getAttribute("aria-pressed")) !== wasOn, true);
      const hasStayed = ({ x, y }) => Math.abs(x - before.x) + Math.abs(y - before.y) < 2;
      await eventually(async () => hasStayed(await one.boundingBox()), true);
    }
    assert.doesNotMatch(await editor(page).textContent(), /newest that fits/);
  });
}

browserTest("an entry under a workflow's name is walked, and its jobs can be sorted and opened", async ({ page, url }) => {
  await page.goto(`${url}#learn`);
  await replaceEntry(page, "pull_request:\n  - {jobs: [build], project: thrust, cxx: [gcc9, gcc12]}");
  await goTo(page, "Jobs");
  await button(page, "Host").click();
  await page.getByRole("button", { name: /^Host/ }).click();
  await eventually(() => page.locator("[data-column=cxx]").allTextContents(), ["GCC12", "GCC9"]);
  await page.getByRole("row", { name: /GCC9/ }).click();
  await page.getByRole("heading", { name: "Why it is here" }).waitFor();
  await replaceEntry(page, "{jobs: [test_gpu], project: cudax, cxx: msvc2019, std: 17}");
  await page.getByText("This entry is left with none").waitFor();
});

browserTest("on a phone every step has its name", { viewport: NARROW }, async ({ page, url }) => {
  await page.goto(`${url}#learn`);
  await button(page, "Next").waitFor();
  const widths = await page.locator(".stop-name").evaluateAll((names) => names.map((name) => name.clientWidth >= name.scrollWidth && name.clientWidth > 20));
  assert.deepEqual(widths, Array(9).fill(true));
});

browserTest("Next is a few Tab stops away, and no button takes the focus with it", async ({ page, url }) => {
  await page.goto(`${url}#learn`);
  await editor(page).focus();
  for (let presses = 0; (await focused(page)) !== "Next"; presses++) {
    assert.ok(presses < 5, "Tab does not soon reach Next");
    await page.keyboard.press("Tab");
  }
  await page.getByRole("tab", { name: "1. First entry" }).click();
  await replaceEntry(page, "{jobs: [build]}");
  await button(page, "Reset").press("Enter");
  await eventually(() => editor(page).evaluate((editor) => editor === document.activeElement), true);
  await page.getByText("Hint", { exact: true }).click();
  await button(page, "Show the solution").press("Enter");
  await eventually(() => focused(page), /^Next: /);
  const title = (await focused(page)).replace("Next: ", "");
  await page.keyboard.press("Enter");
  await eventually(() => focused(page), title);
});

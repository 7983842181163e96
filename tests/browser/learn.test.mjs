import assert from "node:assert/strict";
import { NARROW, assertAccessible, browserTest } from "./harness.mjs";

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
  await page.getByText("An exclusion removes test_gpu for MSVC14.50.").waitFor();
  assert.match(await editor(page).textContent(), /cxx: \['gcc', 'clang', 'msvc'\], +# both/);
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
  for (let lesson = 2; lesson <= 6; lesson += 1) {
    await page.getByRole("button", { name: /^Next: / }).click();
    await page.getByText(`Lesson ${lesson} of 6`).waitFor();
    await page.getByText("Hint", { exact: true }).click();
    await button(page, "Show the solution").click();
    await page.getByText("Solved.").waitFor();
  }
  await assertAccessible(page);
  await page.reload();
  await page.getByRole("heading", { name: "Why a Windows test vanished" }).waitFor();
  assert.equal(await page.getByRole("tab", { name: /done/ }).count(), 6);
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

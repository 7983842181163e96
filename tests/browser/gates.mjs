// The Gates mode as a user meets it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./harness.mjs";

export const sample = (name) => readFileSync(join(ROOT, "static/gates", name), "utf8");
export const answer = (page) => page.getByRole("region", { name: "Answer" });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const type = (page, name, text) => page.getByRole("textbox", { name, exact: true }).fill(text);
export const shows = (page, text) => answer(page).getByText(text).first().waitFor();
export const show = (page, view) => page.getByRole("tab", { name: view }).click();

export async function open(page, url, view) {
  await page.goto(`${url}#gates`);
  await show(page, view);
}

export async function openLesson(page, url) {
  await page.goto(`${url}#learn`);
  await show(page, "A hole in the gates");
}

/** The names in the answer's lines that have this state. */
export function named(page, state) {
  const lines = answer(page).locator("li", { has: page.getByText(state, { exact: true }) });
  return lines.locator(".gate-name").allTextContents();
}

export async function replaceFile(page, title, text) {
  const row = page.getByRole("button", { name: new RegExp(`^${title}`) });
  if ((await row.getAttribute("aria-expanded")) === "false") await row.click();
  await type(page, title, text);
}

// Links and drafts that earlier releases wrote still open whole. `released.json` holds them as those pages stored them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { sample } from "./gates.mjs";
import { browserTest } from "./harness.mjs";
import { eventually, fragment } from "./playground.mjs";

const STORED = JSON.parse(readFileSync(new URL("released.json", import.meta.url), "utf8"));

/** All that the page shows, with the text of its form fields. */
const shownText = (page) =>
  page.evaluate(() => [document.body.innerText, ...[...document.querySelectorAll("input, textarea")].map((field) => field.value)].join("\n"));

async function assertShows(page, texts) {
  assert.ok(texts.length > 0);
  await eventually(async () => {
    const shown = await shownText(page);
    return texts.filter((text) => !shown.includes(text));
  }, []);
}

for (const { about, link, storage, opens_at: opensAt, shows } of STORED) {
  browserTest(`a released link opens: ${about}`, async ({ page, url }) => {
    await page.goto(url + link);
    await assertShows(page, shows);
  });

  browserTest(`a released draft opens, also after a reload: ${about}`, { mounts: { "/blank.html": "<title>Blank</title>" } }, async ({ page, url, server }) => {
    await page.goto(`${server.origin}/blank.html`);
    await page.evaluate((items) => items.forEach(([key, value]) => localStorage.setItem(key, value)), Object.entries(storage));
    await page.goto(url + opensAt);
    await assertShows(page, shows);
    await page.reload();
    await assertShows(page, shows);
  });
}

browserTest("a released link opens: one own file among the samples", async ({ page, url }) => {
  const tier = JSON.stringify(JSON.parse(sample("ci-tier.json").replace("ci: full", "my label")));
  await page.goto(url + fragment({ view: "route", tier }, "gates"));
  await assertShows(page, ["2 of 6 legs build", "my label", "sample, edited", "made-up sample files"]);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { THRUST, fittedHeight, hasTheme, openPlayground, playground, replaceEntry, showsJobs, visitHost } from "./embedded.mjs";
import { browserTest, NARROW, ROOT } from "./harness.mjs";

const WIDGETS = readFileSync(join(ROOT, "examples/sphinx/guide/matrix.yaml"), "utf8");

browserTest("a playground loads only when it is scrolled to", async (test) => {
  const { page, server } = test;
  await visitHost(test, `<div style="height: 4000px"></div>${playground()}`);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.equal(await page.locator("iframe").count(), 0);
  assert.deepEqual(server.requests.map((path) => path.split("/").pop()), ["embed.js"]);
  await showsJobs(await openPlayground(page), 3);
  assert.equal(await page.locator("fanout-playground > pre").isVisible(), false);
});

browserTest("several playgrounds keep their own entries, and store nothing", async (test) => {
  // On the same site, where the browser would let a frame store things.
  await visitHost(test, playground() + playground("", "- {jobs: [build], project: cudax}"), { hostname: "127.0.0.1" });
  const [first, second] = [await openPlayground(test.page, 0), await openPlayground(test.page, 1)];
  await replaceEntry(first, "- {jobs: [test], project: thrust, cxx: [gcc, clang]}");
  await showsJobs(first, 6);
  await showsJobs(second, 1);
  assert.equal(await first.evaluate(() => localStorage.length + sessionStorage.length), 0);
});

browserTest("every view fits a narrow page", { viewport: NARROW }, async (test) => {
  const views = ["jobs", "graph", "coverage", "runners", "dropped", "steps"];
  await visitHost(test, views.map((view) => playground(`view="${view}"`)).join(""));
  const texts = new Set();
  for (const nth of views.keys()) {
    const frame = await openPlayground(test.page, nth);
    await fittedHeight(frame);
    texts.add(await frame.locator(".embed").innerText());
  }
  assert.equal(texts.size, views.length);
});

browserTest("the theme follows the page, not the system, unless the page does", { colorScheme: "dark" }, async (test) => {
  const { page } = test;
  await visitHost(test, playground() + playground('theme="dark"'));
  const [following, fixed] = [await openPlayground(page, 0), await openPlayground(page, 1)];
  await hasTheme(following, "light");

  await page.addStyleTag({ content: "@media (prefers-color-scheme: dark) { body { color: oklch(0.9 0.01 250) } }" });
  await hasTheme(following, "dark");
  await page.emulateMedia({ colorScheme: "light" });
  await hasTheme(following, "light");

  for (const [selector, name] of [["html", "data-theme"], ["body", "data-theme"], ["html", "class"]]) {
    await page.locator(selector).evaluate((element, name) => element.setAttribute(name, "dark"), name);
    await hasTheme(following, "dark");
    await page.locator(selector).evaluate((element, name) => element.removeAttribute(name), name);
    await hasTheme(following, "light");
  }

  await hasTheme(fixed, "dark");
  await page.locator("[theme]").evaluate((element) => element.setAttribute("theme", "auto"));
  await hasTheme(fixed, "light");
});

browserTest("the page's styles do not reach the frame", async (test) => {
  await visitHost(test, `<style>iframe, main, .embed { display: none !important }</style>${playground()}`);
  await showsJobs(await openPlayground(test.page), 3);
});

browserTest("it works under a strict content security policy", async (test) => {
  const { origin } = test.server;
  const policy = `default-src 'none'; img-src 'self'; script-src ${origin}; frame-src ${origin}`;
  await visitHost(test, playground(), { policy });
  await fittedHeight(await openPlayground(test.page));
});

browserTest("a matrix beside the page is used, and goes along to the full page", async (test) => {
  const { page, context } = test;
  await visitHost(test, playground('matrix="ci.yaml"', "- {jobs: [build]}"), { mounts: { "/docs/ci.yaml": WIDGETS } });
  const frame = await openPlayground(page);
  await replaceEntry(frame, "- {jobs: [test], project: widgets}");
  await showsJobs(frame, 2);
  const [full] = await Promise.all([context.waitForEvent("page"), frame.getByRole("link", { name: "Open in Fanout" }).click()]);
  await showsJobs(full, 2);
  assert.ok(full.url().startsWith(test.url));
});

browserTest("a matrix that cannot be had is named, and no jobs are shown", { allowErrors: [/404/] }, async (test) => {
  await visitHost(test, playground('matrix="ci.yaml"'));
  const frame = await openPlayground(test.page);
  await frame.getByText(/docs\/ci\.yaml could not be loaded: the server answered 404/).waitFor();
  assert.equal(await frame.locator(".summary").count(), 0);

  const element = test.page.locator("fanout-playground");
  await element.evaluate((element) => element.setAttribute("matrix", "page.html"));
  await frame.getByText("it is a web page").waitFor();
  await element.evaluate((element) => element.setAttribute("matrix", "http://"));
  await frame.getByText("the address is wrong").waitFor();
  await element.evaluate((element) => element.removeAttribute("matrix"));
  await showsJobs(frame, 3);
});

browserTest("markup in the entry or an attribute stays text, and the page's indent goes", async (test) => {
  const entry = "\n    - jobs: [build]\n      project: cudax\n      args: '&lt;img src=x&gt;'\n  ";
  await visitHost(test, playground('view="<b>grid</b>"', entry));
  const frame = await openPlayground(test.page);
  await showsJobs(frame, 1);
  const lines = await frame.locator(".cm-line").allTextContents();
  assert.deepEqual(lines, ["- jobs: [build]", "  project: cudax", "  args: '<img src=x>'"]);
  assert.equal(await frame.locator("img[src=x]").count(), 0);
  await test.page.getByText('There is no view "<b>grid</b>". Choose from: jobs, graph').waitFor();
});

browserTest("a playground that is moved, as by a tab widget, starts again", async (test) => {
  await visitHost(test, `${playground()}<section></section>`);
  await openPlayground(test.page);
  await test.page.locator("section").evaluate((section) => section.append(section.previousElementSibling));
  await showsJobs(await openPlayground(test.page), 3);
});

browserTest("messages from other windows are ignored", async (test) => {
  await visitHost(test, playground());
  const height = await fittedHeight(await openPlayground(test.page));
  await test.page.evaluate(() => {
    postMessage({ fanout: 1, type: "drawn", hasDetails: true }, "*");
    return new Promise((done) => addEventListener("message", () => done()));
  });
  assert.equal((await test.page.locator("iframe").boundingBox()).height, height);
});

browserTest("if the site cannot load, the entry stays and a note says so", async (test) => {
  const { page } = test;
  await page.clock.install();
  await page.route(/index\.html\?embed/, (route) => route.fulfill({ contentType: "text/html", body: "Down" }));
  await visitHost(test, playground());
  await page.locator("iframe").waitFor({ state: "attached" });
  await page.clock.runFor(20_000);
  await page.getByText("The playground has not loaded from").waitFor();
  assert.ok(await page.getByText(THRUST).isVisible());
});

browserTest("the script also works as a module", async ({ page, url, server }) => {
  const body = `<!doctype html><script type="module" src="${url}embed.js"></script>${playground()}`;
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${server.origin}/host.html`);
  await showsJobs(await openPlayground(page), 3);
});

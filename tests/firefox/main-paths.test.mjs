// The main paths of the built site, in Firefox.
import { test } from "node:test";
import { playground } from "../browser/embedded.mjs";
import { DIST, serve } from "../browser/harness.mjs";
import { ONE_JOB, eventually } from "../browser/playground.mjs";
import { startFirefox } from "./driver.mjs";

const ENTRY = "[role=textbox][aria-label=Entry]";

test("the main paths work in Firefox", async (t) => {
  const host = `<!doctype html><script src="/site/embed.js" defer></script>${playground()}`;
  const { origin, close } = await serve({ "/site/": DIST, "/host.html": host, "/matrix.yaml": ONE_JOB });
  t.after(close);
  const firefox = await startFirefox(t);
  const { visit, click, press, type, replace, shows, run, send } = firefox;

  await t.test("typing an entry gives its jobs, their details and their graph", async () => {
    await visit(`${origin}/site/`);
    await replace(ENTRY, "- {jobs: [test], project: thrust}");
    await shows(".total", /^3 jobs$/);
    await click(".job-row.consumer");
    await shows(".details", /Why it is here/);
    await press("Graph");
    await shows(".graph", /TestGPU/);
  });

  await t.test("a reload keeps the work, and a link carries it", async () => {
    await send("refresh");
    await shows(ENTRY, /project: thrust}$/);
    await press("Share");
    await eventually(() => run(() => location.hash), /^#v1\./);
    const link = await run(() => location.href);
    await visit(`${origin}/host.html`);
    await run(() => localStorage.clear());
    await visit(link);
    await shows(".total", /^3 jobs$/);
  });

  await t.test("a mistake is named", async () => {
    await replace(ENTRY, "- {jobs: [tset]}");
    await shows(".problems", /unknown job/);
  });

  await t.test("a matrix loads from an address", async () => {
    await replace(ENTRY, "");
    await press("Load");
    await type("[aria-label=Address]", `${origin}/matrix.yaml`);
    await press("Fetch");
    await shows(".total", /^1 job$/);
  });

  await t.test("Learn steps through an entry", async () => {
    await press("Learn");
    await press("Next");
    await shows(".stage h2", /^Defaults$/);
  });

  await t.test("Gates answers an event and a cut", async () => {
    await press("Gates");
    await press("Routing");
    await shows(".gate-headline", /^Light tier: 2 of 6 legs build/);
    await press("Release cut");
    await shows(".gate-headline", /^The cut is refused/);
  });

  await t.test("an embed loads and follows typing", async () => {
    await visit(`${origin}/host.html`);
    const frame = () => run(() => document.querySelector("fanout-playground").shadowRoot?.querySelector("iframe:not([inert])"));
    await eventually(async () => Boolean(await frame()), true);
    await firefox.enterFrame(await frame());
    await shows(".total", /^3 jobs$/);
    await replace(ENTRY, "- {jobs: [build], project: thrust}");
    await shows(".total", /^1 job$/);
  });
});

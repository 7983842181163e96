// What a first visit fetches, and how long it takes on a slow connection.
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { THRUST, openPlayground, playground, showsJobs } from "../browser/embedded.mjs";
import { DIST, WIDE, serve } from "../browser/harness.mjs";
import { TYPES } from "../browser/server.mjs";
import { TOTAL, percentile } from "./figures.mjs";

export const NETWORK = { megabits: 10, latencyMs: 40 };
const VISITS = 5;
const HOST_PAGE = `<!doctype html><link rel="icon" href="data:,"><script src="embed.js"></script>${playground("", THRUST)}`;

/** Serves the site with Brotli, and keeps the size of each file that it has sent. */
async function serveCompressed() {
  const [compressed, sent] = [new Map(), new Map()];
  const send = (request, response) => {
    const file = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    if (!compressed.has(file)) compressed.set(file, brotliCompressSync(readFileSync(join(DIST, file))));
    sent.set(file, compressed.get(file).length);
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain", "content-encoding": "br" }).end(compressed.get(file));
  };
  return { ...(await serve({ "/": send, "/host.html": HOST_PAGE })), sent };
}

async function bytesFetched(browser, server, visit) {
  const page = await browser.newPage({ viewport: WIDE });
  server.sent.clear();
  await visit(page);
  await page.waitForLoadState("networkidle");
  await page.close();
  return [...server.sent.values()].reduce((sum, size) => sum + size);
}

/** Runs in the page before its own scripts. */
function watchForJobs(total) {
  globalThis.firstJobs = new Promise((resolve) => {
    const onFrame = () => (document.querySelector(total) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(onFrame));
    requestAnimationFrame(onFrame);
  });
}

async function slowVisit(browser, server) {
  const page = await browser.newPage({ viewport: WIDE });
  const session = await page.context().newCDPSession(page);
  const throughput = (NETWORK.megabits * 1e6) / 8;
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: NETWORK.latencyMs,
    downloadThroughput: throughput,
    uploadThroughput: throughput,
  });
  await page.addInitScript(watchForJobs, TOTAL);
  await page.goto(server.origin);
  const jobs = await page.evaluate(() => globalThis.firstJobs);
  const frame = await page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0].startTime);
  await page.close();
  return { frame, jobs };
}

export async function measureFirstUse(browser) {
  const server = await serveCompressed();
  try {
    const page = await bytesFetched(browser, server, async (page) => {
      await page.goto(server.origin);
      await page.locator(TOTAL).waitFor();
    });
    const embed = await bytesFetched(browser, server, async (page) => {
      await page.goto(`${server.origin}/host.html`);
      await showsJobs(await openPlayground(page), 3);
    });
    const visits = [];
    while (visits.length < VISITS) visits.push(await slowVisit(browser, server));
    const median = (name) => percentile(visits.map((visit) => visit[name]), 0.5);
    return { page, embed, frameMs: median("frame"), jobsMs: median("jobs") };
  } finally {
    server.close();
  }
}

// How the scripts come by their tools, with a local server for the makers' downloads and a stand-in for cargo.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { chmodSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { ROOT, serve } from "../browser/harness.mjs";
import { run, scratchDirectory, writeFiles } from "./support.mjs";

const VERSION = "0.2.1";
const LOGGER = '#!/bin/sh\necho "${0##*/} $*" >>calls.log\n';
const program = (output) => `#!/bin/sh\necho "${output}"\n`;

function writePrograms(directory, programs) {
  writeFiles(directory, programs);
  for (const name of Object.keys(programs)) chmodSync(join(directory, name), 0o755);
}

function archive(t, version) {
  const folder = scratchDirectory(t);
  writePrograms(folder, { "all/wasm-bindgen": program(`wasm-bindgen ${version}`), "all/wasm-bindgen-test-runner": program("") });
  run(folder, "tar", ["-czf", "archive", "all"]);
  return readFileSync(join(folder, "archive"));
}

/** Asks twice for wasm-bindgen in a bare checkout. Returns what was fetched, and how the stand-ins were called. */
async function needWasmBindgen(t, download, { isOff = false } = {}) {
  const checkout = scratchDirectory(t);
  cpSync(join(ROOT, "scripts"), join(checkout, "scripts"), { recursive: true });
  writeFiles(checkout, { "Cargo.lock": `name = "wasm-bindgen"\nversion = "${VERSION}"\n` });
  writePrograms(checkout, {
    "need": "#!/usr/bin/env bash\nsource scripts/lib/tools.sh\nneed_wasm_bindgen\nneed_wasm_bindgen\n",
    "stubs/cargo": LOGGER,
    ...(isOff && { "stubs/curl": LOGGER }),
  });
  const server = await serve({ "/": (_, response) => (download ? response.end(download) : response.writeHead(404).end()) });
  t.after(server.close);
  const env = { PATH: `${checkout}/stubs:${process.env.PATH}`, FANOUT_DOWNLOADS: isOff ? "off" : server.origin };
  await promisify(execFile)(join(checkout, "need"), [], { cwd: checkout, env });
  const log = join(checkout, "calls.log");
  return { requests: server.requests, calls: existsSync(log) ? readFileSync(log, "utf8") : "" };
}

const COMPILED = /^cargo install wasm-bindgen-cli --version 0\.2\.1 /;

test("the makers' binary is fetched once, and nothing is compiled", async (t) => {
  const { requests, calls } = await needWasmBindgen(t, archive(t, VERSION));
  assert.equal(requests.length, 1);
  assert.match(requests[0], /^\/wasm-bindgen\/wasm-bindgen\/releases\/download\/0\.2\.1\/wasm-bindgen-0\.2\.1-[\w-]+\.tar\.gz$/);
  assert.equal(calls, "");
});

test("a download that is missing, is no archive, or has another version falls back on compiling", async (t) => {
  for (const download of [undefined, "<h1>Sign in to this network</h1>", archive(t, "0.2.10")]) {
    assert.match((await needWasmBindgen(t, download)).calls, COMPILED);
  }
});

test("with downloads off, curl is not called", async (t) => {
  assert.match((await needWasmBindgen(t, undefined, { isOff: true })).calls, COMPILED);
});

/**
 * Starts the page's program, or that of an embed's format.
 * Trunk's own loader is an inline script, which the content security policy forbids.
 */

import entry from "built/entry_bg.wasm";
import page from "built/page_bg.wasm";
import workflow from "built/workflow_bg.wasm";
import { serveHost } from "./frame.ts";
import type * as Programs from "./programs.ts";

/** The bundle of `programs.ts`; `web/bundle.mjs` fills it in. */
declare const PROGRAMS_FILE: string;

const WASM = { page, entry, workflow };

function report(failure: string): void {
  const notice = document.getElementById("failure");
  if (notice) Object.assign(notice, { textContent: failure, hidden: false });
}

async function start(name: keyof typeof WASM): Promise<void> {
  try {
    const script = import(new URL(PROGRAMS_FILE, import.meta.url).href) as Promise<typeof Programs>;
    const tools = name === "page" && script.then((programs) => programs.loadEditingTools());
    const [wasm, programs] = await Promise.all([fetch(new URL(WASM[name], import.meta.url)), script, tools]);
    await programs[name]({ module_or_path: wasm });
  } catch {
    document.getElementById("loading")?.remove();
    report("Fanout could not start. Check your connection, then reload. It needs WebAssembly.");
  }
}

function restoreTheme(): void {
  try {
    document.documentElement.dataset.theme = localStorage.getItem("fanout:theme") ?? "system";
  } catch {
    // With storage turned off, the system's theme stands.
  }
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    report("Fanout hit a fault of its own and has stopped. Your text is still here: copy it, then reload the page.");
  }
});

const embedded = new URLSearchParams(location.search).get("embed");
if (embedded !== null) {
  serveHost();
  void start(embedded === "workflow" ? "workflow" : "entry");
} else {
  restoreTheme();
  void start("page");
}

/**
 * Starts the program of the mode that the address names, the first time that it does.
 * Trunk's own loader is an inline script, which the content security policy forbids.
 */

import gates from "built/gates_bg.wasm";
import learn from "built/learn_bg.wasm";
import playground from "built/playground_bg.wasm";
import type * as Programs from "./programs.ts";

/** The bundle of `programs.ts`; `web/bundle.mjs` fills it in. */
declare const PROGRAMS_FILE: string;

const WASM = { playground, learn, gates };
type Mode = keyof typeof WASM;

const isEmbedded = new URLSearchParams(location.search).has("embed");
const fetched = new Map<Mode, Promise<Response>>();
const started = new Set<Mode>();

/** As `Mode::of_fragment` in Rust. */
function modeOf(hash: string): Mode {
  const names = hash.slice(1).split(".", 2);
  return names.find((name): name is Mode => Object.hasOwn(WASM, name)) ?? "playground";
}

function fetchOnce(mode: Mode): Promise<Response> {
  const response = fetched.get(mode) ?? fetch(new URL(WASM[mode], import.meta.url));
  fetched.set(mode, response);
  return response;
}

function report(failure: string): void {
  const notice = document.getElementById("failure");
  if (notice) Object.assign(notice, { textContent: failure, hidden: !failure });
}

async function start(mode: Mode): Promise<void> {
  report("");
  if (started.has(mode)) return;
  started.add(mode);
  try {
    const script = import(new URL(PROGRAMS_FILE, import.meta.url).href) as Promise<typeof Programs>;
    const [wasm, programs] = await Promise.all([fetchOnce(mode), script]);
    await programs[mode]({ module_or_path: wasm });
  } catch {
    started.delete(mode);
    fetched.delete(mode);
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

if (isEmbedded) {
  document.documentElement.dataset.embedded = "";
  void start("learn");
} else {
  restoreTheme();
  addEventListener("hashchange", () => void start(modeOf(location.hash)));
  // A pointer rests on a link for a moment before it clicks.
  addEventListener("pointerover", ({ target }) => {
    if (!(target instanceof HTMLAnchorElement) || !target.closest(".masthead")) return;
    const mode = modeOf(target.hash);
    fetchOnce(mode).catch(() => fetched.delete(mode));
  });
  void start(modeOf(location.hash));
}

/** Starts the page. Trunk's own loader is an inline script, which the content security policy forbids. */

import init from "fanout-bindings";

function fail(message: string): void {
  const notice = document.getElementById("failure");
  if (!notice) return;
  notice.textContent = message;
  notice.hidden = false;
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    fail("Fanout hit a fault of its own and has stopped. Your text is still here: copy it, then reload the page.");
  }
});

const wasm = document.querySelector<HTMLLinkElement>("link#wasm")?.href ?? "";
init({ module_or_path: wasm })
  .catch(() => fail("Fanout could not start. Check your connection and reload. It needs WebAssembly, and a web server."))
  .finally(() => document.getElementById("loading")?.remove());

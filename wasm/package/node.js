// Node's entry point. It loads the module from disk as it is imported, so callers have nothing to set up.
import { readFileSync } from "node:fs";
import { initSync } from "./fanout.js";

initSync({ module: readFileSync(new URL("fanout_bg.wasm", import.meta.url)) });

export * from "./fanout.js";

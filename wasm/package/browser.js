// The entry point for browsers and bundlers. An import of it resolves once the module has loaded.
import init from "./fanout.js";

await init();

export * from "./fanout.js";

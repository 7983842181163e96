/** All that Rust imports; `web/src/js.rs` declares the same names. */

export { shareColumns } from "./columns.ts";
export { Editor } from "./editor.ts";
export * from "./platform.ts";
export * from "./steady.ts";

/** Each program's bindings. They are nearly alike, so together they compress to little more than one. */

export { default as entry } from "built/entry.js";
export { default as page } from "built/page.js";
export { default as workflow } from "built/workflow.js";
export { loadEditingTools } from "./editor.ts";

/** Each program's bindings. They are nearly alike, so together they compress to little more than one. */

export { default as embed } from "built/embed.js";
export { default as page } from "built/page.js";

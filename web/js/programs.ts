/** Each program's bindings. They are nearly alike, so together they compress to little more than one. */

export { default as gates } from "built/gates.js";
export { default as learn } from "built/learn.js";
export { default as playground } from "built/playground.js";

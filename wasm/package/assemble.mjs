// Completes wasm/pkg after wasm-pack: one package, with an entry point for Node and one for browsers.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..", "..");
const pkg = join(root, "wasm", "pkg");

/** @type {{packages: Record<string, string>[]}} */
const metadata = JSON.parse(
  execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: root, encoding: "utf8" }),
);
const { name, version, description, license } = metadata.packages.find(({ name }) => name === "fanout-wasm") ?? {};

const manifest = {
  name,
  version,
  description,
  license,
  type: "module",
  engines: { node: ">=20" },
  files: ["*.js", "fanout_bg.wasm", "index.d.ts"],
  main: "./node.js",
  types: "./index.d.ts",
  exports: {
    ".": { types: "./index.d.ts", node: "./node.js", default: "./browser.js" },
    "./package.json": "./package.json",
  },
};
writeFileSync(join(pkg, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

// The generated declarations end with the loader's, which the entry points have called already.
const [api, loader] = readFileSync(join(pkg, "fanout.d.ts"), "utf8").split("export type InitInput");
if (!api || !loader) throw new Error("wasm-bindgen's declarations have a new layout; update assemble.mjs.");
writeFileSync(join(pkg, "index.d.ts"), api);

for (const file of ["node.js", "browser.js", "README.md"]) {
  copyFileSync(join(import.meta.dirname, file), join(pkg, file));
}
copyFileSync(join(root, "LICENSE"), join(pkg, "LICENSE"));

// Trunk's post-build hook: bundles the script and the styles, and links them into index.html.

import { readFile, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

const root = path.dirname(import.meta.dirname);
const dist = process.env.TRUNK_STAGING_DIR;
if (!dist) throw new Error("Trunk runs this file; use scripts/build or scripts/serve.");

/**
 * The name of the built file that matches.
 * @param {RegExp} pattern
 * @returns {Promise<string>}
 */
const built = async (pattern) => {
  const name = (await readdir(dist)).find((file) => pattern.test(file));
  if (!name) throw new Error(`The build made no file that matches ${pattern}.`);
  return name;
};

const bindings = path.join(dist, await built(/^fanout-web.*\.js$/));
const common = { absWorkingDir: root, bundle: true, minify: true, outdir: dist, target: "es2022" };

await build({
  ...common,
  entryPoints: { app: "web/js/boot.ts", style: "static/styles/index.css" },
  entryNames: "[name]-[hash]",
  format: "esm",
  alias: { "fanout-bindings": bindings, "fanout-adapter": "./web/js/adapter.ts" },
});
await rm(bindings);

// Other sites link to this one by name, so it has no hash.
await build({ ...common, entryPoints: ["static/embed/embed.ts"], format: "iife" });

const links = [
  `<link id="wasm" rel="preload" as="fetch" crossorigin href="${await built(/\.wasm$/)}">`,
  `<link rel="stylesheet" href="${await built(/^style-.*\.css$/)}">`,
  `<script type="module" src="${await built(/^app-.*\.js$/)}"></script>`,
];
const page = path.join(dist, "index.html");
const html = (await readFile(page, "utf8")).replace(/<link data-trunk[^>]*>/, "");
await writeFile(page, html.replace("</head>", `${links.join("\n")}\n</head>`));

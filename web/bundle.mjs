// Trunk's post-build hook: bundles the scripts and the styles, and links them into index.html.

import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

const PROGRAMS = ["playground", "learn", "gates"];

const root = path.dirname(import.meta.dirname);
const dist = process.env.TRUNK_STAGING_DIR;
if (!dist) throw new Error("Trunk runs this file; use scripts/build or scripts/serve.");

const common = { absWorkingDir: root, bundle: true, minify: true, outdir: dist, target: "es2022" };

const { metafile } = await build({
  ...common,
  entryPoints: { boot: "web/js/boot.ts", style: "static/styles/index.css" },
  entryNames: "[name]-[hash]",
  format: "esm",
  splitting: true,
  metafile: true,
  loader: { ".wasm": "file" },
  alias: {
    built: dist,
    "fanout-adapter": "./web/js/adapter.ts",
    "@codemirror/language": "./web/js/no-grammar.ts",
    "@lezer/common": "./web/js/no-grammar.ts",
  },
});
for (const name of PROGRAMS) {
  await Promise.all([rm(path.join(dist, `${name}.js`)), rm(path.join(dist, `${name}_bg.wasm`))]);
}

// Other sites link to this one by name, so it has no hash.
await build({ ...common, entryPoints: ["static/embed/embed.ts"], format: "iife" });

/** @param {string} prefix */
const output = (prefix) => Object.keys(metafile.outputs).map((file) => path.basename(file)).find((name) => name.startsWith(prefix));

const links = [
  `<script type="module" src="${output("boot-")}"></script>`,
  `<link rel="modulepreload" href="${output("programs-")}">`,
  `<link rel="stylesheet" href="${output("style-")}">`,
];
const page = path.join(dist, "index.html");
const html = (await readFile(page, "utf8")).replace(/<link data-trunk[^>]*>|<!--.*?-->/g, "");
await writeFile(page, html.replace("</head>", `${links.join("\n")}\n</head>`));

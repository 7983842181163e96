// Trunk's post-build hook: bundles the scripts and the styles, and links them into index.html.

import { existsSync } from "node:fs";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

const PROGRAMS = ["page", "entry", "workflow"];

const root = path.dirname(import.meta.dirname);
const dist = process.env.TRUNK_STAGING_DIR;
if (!dist) throw new Error("Trunk runs this file; use scripts/build or scripts/serve.");

const common = { absWorkingDir: root, bundle: true, minify: true, outdir: dist, target: "es2022" };

/**
 * Bundles one file under a name that changes with its content, and returns that name, then those of the chunks that it always needs.
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
async function hashed(entry, options = {}) {
  const { metafile } = await build({ ...common, ...options, entryPoints: [entry], entryNames: "[name]-[hash]", format: "esm", metafile: true });
  const [file = "", output] = Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === entry) ?? [];
  const chunks = (output?.imports ?? []).filter(({ kind }) => kind === "import-statement");
  return [file, ...chunks.map((chunk) => chunk.path)].map((one) => path.basename(one));
}

const [styles] = await hashed("static/styles/index.css");
const programs = await hashed("web/js/programs.ts", {
  splitting: true,
  alias: { built: dist, "fanout-adapter": "./web/js/adapter.ts" },
  // wasm-bindgen lists the adapter once for each import from it.
  logOverride: { "duplicate-object-key": "silent" },
});
// The loader stands apart, so that it asks for the wasm while the editor is still on its way.
const [boot] = await hashed("web/js/boot.ts", {
  alias: { built: dist },
  loader: { ".wasm": "file" },
  define: { PROGRAMS_FILE: JSON.stringify(programs[0]) },
});
for (const name of PROGRAMS) {
  await Promise.all([rm(path.join(dist, `${name}.js`)), rm(path.join(dist, `${name}_bg.wasm`))]);
}

// A share link names the sample that it was made against, so earlier samples stay on the site.
const samples = path.join(root, "static/samples");
if (existsSync(samples)) await cp(samples, path.join(dist, "samples"), { recursive: true });

// Other sites link to this one by name, so it has no hash.
await build({ ...common, entryPoints: ["static/embed/embed.ts"], format: "iife" });

const links = [
  `<script type="module" src="${boot}"></script>`,
  ...programs.map((file) => `<link rel="modulepreload" href="${file}">`),
  `<link rel="stylesheet" href="${styles}">`,
];
const page = path.join(dist, "index.html");
const html = (await readFile(page, "utf8")).replace(/<link data-trunk[^>]*>|<!--.*?-->/g, "");
await writeFile(page, html.replace("</head>", `${links.join("\n")}\n</head>`));

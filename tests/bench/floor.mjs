// A page with nothing but a CodeMirror editor: the least that a keystroke can cost in this browser.
import { build } from "esbuild";
import { ROOT } from "../browser/harness.mjs";

const PROGRAM = `
  import { standardKeymap } from "@codemirror/commands";
  import { EditorView, keymap, lineNumbers } from "@codemirror/view";

  globalThis.openEditor = (doc, anchor) => {
    const extensions = [lineNumbers(), keymap.of(standardKeymap), EditorView.lineWrapping];
    const scrollTo = EditorView.scrollIntoView(anchor, { y: "center" });
    new EditorView({ parent: document.body, doc, extensions, selection: { anchor }, scrollTo }).focus();
  };`;

/** Shows the text in an editor of the given size, with the cursor after `place`. */
export async function openBareEditor(page, text, place, { width, height }) {
  const { outputFiles } = await build({ stdin: { contents: PROGRAM, resolveDir: ROOT }, bundle: true, minify: true, write: false });
  await page.setContent(`<!doctype html><style>.cm-editor { width: ${width}px; height: ${height}px; font-size: 13px }</style>`);
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(([doc, anchor]) => globalThis.openEditor(doc, anchor), [text, text.indexOf(place) + place.length]);
}

/** A wrapped line goes on under its own text, so that the rest never looks like a line of its own. */

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** In characters. More would leave a phone no room for the text. */
const DEEPEST = 14;
const INDENTS = Array.from({ length: DEEPEST + 1 }, (_, width) =>
  Decoration.line({ attributes: { style: `--hanging-indent:${width}ch` } }),
);

function indentOf(line: string): number {
  const [lead = "", opener] = /^ *(?:- )?(\{|# )?/.exec(line) ?? [];
  return Math.min(lead.length + (opener ? 0 : 2), DEEPEST);
}

function indents({ state, viewport }: EditorView): DecorationSet {
  const lines = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to; ) {
    const { from, to, text } = state.doc.lineAt(at);
    const indent = INDENTS[indentOf(text)];
    if (text && indent) lines.add(from, from, indent);
    at = to + 1;
  }
  return lines.finish();
}

export const hangingIndent = ViewPlugin.define(
  (view) => ({
    lines: indents(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.lines = indents(update.view);
    },
  }),
  { decorations: (plugin) => plugin.lines },
);

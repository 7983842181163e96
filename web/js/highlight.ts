/** Colours YAML and JSON a line at a time. It knows tokens, not structure, and weighs 1 KB. */

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const TOKEN = new RegExp(
  [
    /(?<comment>(?<=^|\s)#.*)/,
    /(?<key>(?:"[^"]*"|'[^']*'|[\w<][\w.<+/-]*)(?= *:(?:[\s[{'"]|$)))/,
    /(?<string>'(?:[^']|'')*'?|"(?:[^"\\]|\\.)*"?)/,
    /(?<anchor>[&*][\w-]+)/,
    /(?<literal>(?:[-+]?\d[\d._]*|true|false|null)(?=[\s,\]}]|$))/,
    /(?<punctuation>[[\]{},:]|-(?=\s|$))/,
    /[^\s[\]{},:]+/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);
const KINDS = ["comment", "key", "string", "anchor", "literal", "punctuation"];
const MARKS = KINDS.map((kind) => Decoration.mark({ class: `token-${kind}` }));
/** Colour stops here, so that one enormous line costs no more than a long one. */
const LONGEST_LINE = 2000;

function colour(view: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  const { doc } = view.state;
  const last = doc.lineAt(view.viewport.to).number;
  for (let number = doc.lineAt(view.viewport.from).number; number <= last; number++) {
    const line = doc.line(number);
    for (const token of line.text.slice(0, LONGEST_LINE).matchAll(TOKEN)) {
      const mark = MARKS[KINDS.findIndex((kind) => token.groups?.[kind])];
      const from = line.from + token.index;
      if (mark) marks.add(from, from + token[0].length, mark);
    }
  }
  return marks.finish();
}

export const highlightYaml = ViewPlugin.define(
  (view) => ({
    marks: colour(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.marks = colour(update.view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

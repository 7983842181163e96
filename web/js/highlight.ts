/** Colours YAML and JSON a line at a time. It knows tokens, not structure, and weighs 1 KB. */

import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const TOKEN = new RegExp(
  [
    /(?<comment>(?<=^|\s)#.*)/,
    /(?<key>(?:"[^"]*"|'[^']*'|[\w<][\w.<+/-]*)(?= *:(?:[\s[{'"]|$)))/,
    /(?<string>'(?:[^']|'')*'?|"(?:[^"\\]|\\.)*"?)/,
    /(?<anchor>[&*][\w-]+)/,
    /(?<literal>(?:[-+]?\d[\d._]*|true|false|null)(?=[\s,\]}]|$))/,
    /[^\s[\]{},:]+/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);
const KINDS = ["comment", "key", "string", "anchor", "literal"];
const MARKS = KINDS.map((kind) => Decoration.mark({ class: `token-${kind}` }));

const tokens = new MatchDecorator({
  regexp: TOKEN,
  decoration: ({ groups }) => MARKS[KINDS.findIndex((kind) => groups?.[kind])] ?? null,
});

export const highlightYaml = ViewPlugin.define(
  (view) => ({
    marks: tokens.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = tokens.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

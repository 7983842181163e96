/** Colours YAML and JSON a line at a time. It knows tokens, not structure, and weighs 1 KB. */

import { type EditorState, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { colouredRange } from "./visible-range.ts";

const QUOTED_KEY = /(?:"[^"]*"|'[^']*')(?= *:)/.source;
const PLAIN_KEY = /[\w<][\w.<+/-]*(?= *:(?:[\s[{'"]|$))/.source;
// Each coloured token is a node that slows every key, so a plain key inside braces has no colour.
const BLOCK_KEY = `(?<=^[ -]{0,80})${PLAIN_KEY}(?![^{#]*(?:\\}|,\\s*(?:#|$)))`;
const TOKEN = new RegExp(
  [
    /(?<comment>(?<=^|\s)#.*)/.source,
    `(?<key>${QUOTED_KEY}|${BLOCK_KEY})|${PLAIN_KEY}`,
    /(?<anchor>[&*][\w-]+)/.source,
    /(?<literal>(?:[-+]?\d[\d._]*|true|false|null)(?=[\s,\]}]|$))/.source,
    /(?<string>'(?:[^']|'')*'?|"(?:[^"\\]|\\.)*"?|(?!-+(?:\s|$))[^\s[\]{},:]+)/.source,
  ].join("|"),
  "g",
);
const KINDS = ["comment", "key", "string", "anchor", "literal"];
const MARKS = KINDS.map((kind) => Decoration.mark({ class: `token-${kind}` }));

const tokens = new MatchDecorator({
  regexp: TOKEN,
  decoration: ({ groups }) => MARKS[KINDS.findIndex((kind) => groups?.[kind])] ?? null,
});

function onlyVisible(marks: DecorationSet, state: EditorState): DecorationSet {
  const range = state.field(colouredRange);
  if (!range) return marks;
  const kept = new RangeSetBuilder<Decoration>();
  for (const mark = marks.iter(range.from); mark.value && mark.from <= range.to; mark.next()) {
    kept.add(mark.from, mark.to, mark.value);
  }
  return kept.finish();
}

const colours = ViewPlugin.define(
  (view) => {
    let marks = tokens.createDeco(view);
    return {
      shown: marks,
      update(update: ViewUpdate) {
        const earlier = marks;
        marks = tokens.updateDeco(update, marks);
        const hasMoved = update.state.field(colouredRange) !== update.startState.field(colouredRange);
        if (marks !== earlier || hasMoved) this.shown = onlyVisible(marks, update.state);
      },
    };
  },
  { decorations: (plugin) => plugin.shown },
);

export const highlightYaml = [colouredRange, colours];

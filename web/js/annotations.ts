/** Draws what the engine says about a text. Offsets are UTF-16 and come ready from Rust. */

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";

export type Edit = [from: number, to: number, insert: string];
type Fix = [title: string, edits: Edit[]];
type Problem = [from: number, to: number, severity: string, code: string, message: string, help: string, fix: Fix | null];
type Mark = [at: number, text: string, tone: string, description: string];
export type Annotations = [problems: Problem[], highlights: [number, number][], counts: [number, string][], marks: Mark[]];

class Count extends GutterMarker {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: Count): boolean {
    return other.text === this.text;
  }

  override toDOM(): Node {
    return element("span", this.text === "0" ? "job-count none" : "job-count", this.text);
  }
}

/** How an entry's jobs went in a run, and how long they took. */
class EntryMark extends GutterMarker {
  constructor(
    readonly text: string,
    readonly tone: string,
    readonly description: string,
  ) {
    super();
  }

  override eq(other: EntryMark): boolean {
    return other.text === this.text && other.description === this.description;
  }

  override toDOM(): Node {
    return Object.assign(element("span", `entry-mark ${this.tone}`, this.text), { title: this.description });
  }
}

const replace = StateEffect.define<Annotations>();
const highlight = Decoration.mark({ class: "lit" });

/** Ranges that follow the text as it is edited, until the next annotations replace them. */
function rangesField<T extends Decoration | GutterMarker>(build: (annotations: Annotations) => RangeSet<T>) {
  return StateField.define<RangeSet<T>>({
    create: () => RangeSet.empty,
    update(ranges, { effects, changes }) {
      const effect = effects.find((candidate) => candidate.is(replace));
      return effect ? build(effect.value) : ranges.map(changes);
    },
  });
}

const highlights = rangesField(([, spans]) =>
  Decoration.set(
    spans.filter(([from, to]) => from < to).map(([from, to]) => highlight.range(from, to)),
    true,
  ),
);
const counts = rangesField(([, , lines]) =>
  RangeSet.of(
    lines.map(([at, text]) => new Count(text).range(at)),
    true,
  ),
);
const marks = rangesField(([, , , lines]) =>
  RangeSet.of(
    lines.map(([at, ...mark]) => new EntryMark(...mark).range(at)),
    true,
  ),
);

export const annotations: Extension = [
  highlights,
  counts,
  marks,
  EditorView.outerDecorations.from(highlights),
  gutter({ class: "cm-counts", markers: (view) => view.state.field(counts) }),
  gutter({ class: "cm-marks", markers: (view) => view.state.field(marks) }),
];

export function annotate(view: EditorView, given: Annotations): void {
  const problems = given[0].map((problem) => toDiagnostic(problem, view.state.doc));
  view.dispatch(setDiagnostics(view.state, problems), { effects: replace.of(given) });
}

/** One step of the undo history, apart from the typing around it. */
export function applyEdits(view: EditorView, edits: Edit[]): void {
  const changes = view.state.changes(edits.map(([from, to, insert]) => ({ from, to, insert })));
  const anchor = changes.mapPos(edits[0]?.[1] ?? 0, 1);
  view.focus();
  view.dispatch({ changes, selection: { anchor }, scrollIntoView: true, userEvent: "fix" });
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** A sentence whose `quoted` parts are set as code. */
export function prose(className: string, text: string): HTMLElement {
  const parts = text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
  return element("div", className, ...parts);
}

function toDiagnostic([from, to, severity, code, message, help, fix]: Problem, doc: Text): Diagnostic {
  return {
    from,
    to,
    severity: severity === "error" || severity === "warning" ? severity : "info",
    source: `${severity}: ${code}`,
    message,
    renderMessage: () => element("div", "", prose("strong", message), prose("", help)),
    // A fix holds only for the text that it was made for.
    actions: fix ? [{ name: fix[0].replaceAll("`", ""), apply: (view) => view.state.doc === doc && applyEdits(view, fix[1]) }] : [],
  };
}

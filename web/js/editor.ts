/** CodeMirror behind a few methods. It holds no rules: every answer comes from `Host`. */

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { EditorState, type Extension, StateEffect, type Transaction } from "@codemirror/state";
import {
  EditorView,
  type Tooltip,
  type ViewUpdate,
  highlightActiveLineGutter,
  highlightSpecialChars,
  hoverTooltip,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { type Annotations, type Edit, annotate, annotations, applyEdits, element, prose } from "./annotations.ts";
import type * as EditingTools from "./editing-tools.ts";
import { hangingIndent } from "./hanging-indent.ts";
import { highlightYaml } from "./highlight.ts";
import { Reporter, afterPaint } from "./reporting.ts";

/** Tells Rust of an event, and returns its answer as JSON. `text` is for the range `from` to `to`. */
type Host = (event: "edit" | "paste" | "cursor" | "complete" | "hover", cursor: number, from: number, to: number, text: string) => string;
type Options = [label: string, placeholder: string, yaml: boolean];
type Completions = [from: number, to: number, items: [label: string, detail: string, insert: string][]];
type Hover = [from: number, to: number, title: string, lines: string[]];

/** A phone's keyboard pastes by typing, so any longer insertion counts as a paste. */
const LONGEST_TYPED = 24;
/** How long completion waits for the host, which on a slow machine takes several frames over an edit. */
const MOST_FRAMES_BEHIND = 60;
const YAML = [highlightYaml, EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }])];

const tooltipSpace = (): DOMRect => new DOMRect(4, 4, innerWidth - 8, innerHeight - 8);

let tools: typeof EditingTools | undefined;

/** The page waits for these before it starts. An embed is mostly just read, so it fetches them when its editor is reached. */
export async function loadEditingTools(): Promise<void> {
  tools = await import("./editing-tools.ts");
}

/** Puts a line near the top of its editor. CodeMirror would move the page too, away from what was clicked. */
const SCROLL_EDITOR_ALONE = EditorView.scrollHandler.of((view, { head }, { y, yMargin }) => {
  if (y === "start") view.scrollDOM.scrollTop = view.lineBlockAt(head).top + view.documentPadding.top - yMargin;
  return y === "start";
});

function lineElement(view: EditorView, offset: number): Element | null | undefined {
  const { node } = view.domAtPos(Math.min(offset, view.state.doc.length));
  return (node instanceof Element ? node : node.parentElement)?.closest(".cm-line");
}

export class Editor {
  readonly #view: EditorView;
  #host: Host;
  readonly #reporter = new Reporter((from, to, text, cursor) => this.#host(text === null ? "cursor" : "edit", cursor, from, to, text ?? ""));
  #annotated = "";
  #isQuiet = false;
  #editedAt = -Infinity;
  /** An edit can open the list of problems, which takes its room from this editor. */
  readonly #resizes = new ResizeObserver(() => {
    const isTyping = this.#view.hasFocus && performance.now() - this.#editedAt < 1000;
    if (isTyping) this.#view.dispatch({ scrollIntoView: true });
  });

  constructor(parent: HTMLElement, text: string, options: string, host: Host) {
    this.#host = host;
    const extensions = this.#extensions(JSON.parse(options) as Options);
    const dispatchTransactions = (steps: readonly Transaction[], view: EditorView): void =>
      view.update(steps.some((step) => this.#isTakenByHost(step)) ? [] : steps);
    this.#view = new EditorView({ parent, doc: text, extensions, dispatchTransactions });
    this.#resizes.observe(this.#view.scrollDOM);
    if (tools) return;
    const reached = new Promise((done) => ["pointerenter", "focusin"].forEach((name) => this.#view.dom.addEventListener(name, done)));
    void reached.then(loadEditingTools).then(() => this.#view.dispatch({ effects: StateEffect.appendConfig.of(this.#tools()) }));
  }

  /** Replaces the text, as one step that can be undone. */
  setText(text: string): void {
    const { state } = this.#view;
    const changes = { from: 0, to: state.doc.length, insert: text };
    const selection = { anchor: Math.min(state.selection.main.from, text.length) };
    this.#reporter.discard();
    this.#isQuiet = true;
    this.#view.dispatch({ changes, selection, annotations: tools?.OWN_STEP ?? [] });
    this.#isQuiet = false;
    this.#annotated = "";
  }

  forgetHistory(): void {
    tools?.forgetHistory(this.#view);
  }

  annotate(json: string): void {
    if (json === this.#annotated || this.#reporter.isBehind) return;
    this.#annotated = json;
    annotate(this.#view, JSON.parse(json) as Annotations);
  }

  applyEdits(json: string): void {
    if (!this.#reporter.isBehind) applyEdits(this.#view, JSON.parse(json) as Edit[]);
  }

  /** Scrolls the editor to a range; with `select`, also moves the cursor and the focus there. */
  reveal(from: number, to: number, select: boolean): void {
    const view = this.#view;
    if (to > view.state.doc.length) return;
    if (select) {
      view.focus();
      view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
      // CodeMirror does not know what lies over the page; the browser does, from its scroll padding.
      requestAnimationFrame(() => lineElement(view, from)?.scrollIntoView({ block: "nearest" }));
      return;
    }
    const { top, bottom } = view.lineBlockAt(from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top >= scrollTop && bottom <= scrollTop + clientHeight) return;
    view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "start", yMargin: clientHeight / 8 }) });
  }

  destroy(): void {
    // CodeMirror's timers outlive its view, and Rust is about to free the host.
    this.#host = () => "null";
    this.#reporter.close();
    this.#resizes.disconnect();
    this.#view.destroy();
  }

  #extensions([label, hint, yaml]: Options): Extension {
    return [
      lineNumbers(),
      annotations,
      highlightActiveLineGutter(),
      highlightSpecialChars({ addSpecialChars: /\t/ }),
      this.#tools(),
      placeholder(hint),
      tooltips({ tooltipSpace }),
      hoverTooltip((_, offset) => this.#hover(offset), { hideOnChange: true }),
      SCROLL_EDITOR_ALONE,
      yaml ? YAML : [],
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => this.#report(update)),
      // A dropped file is the page's to read; CodeMirror would insert it at the pointer.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    ];
  }

  #tools(): Extension {
    return tools?.extensions((context) => this.#complete(context)) ?? [];
  }

  /** The host loads a pasted file, which then never enters this editor. */
  #isTakenByHost(step: Transaction): boolean {
    let isTaken = false;
    if (!step.isUserEvent("input")) return false;
    step.changes.iterChanges((from, to, _from, _to, text) => {
      if (isTaken || text.length <= LONGEST_TYPED) return;
      this.#reporter.flush();
      isTaken = this.#host("paste", from, from, to, text.toString()) === "true";
    });
    return isTaken;
  }

  #report(update: ViewUpdate): void {
    if (this.#isQuiet) return;
    if (update.docChanged) [this.#annotated, this.#editedAt] = ["", performance.now()];
    // The focus alone moves no cursor, so tabbing through an editor changes nothing.
    if (update.docChanged || (update.selectionSet && update.view.hasFocus)) this.#reporter.note(update);
  }

  /** False while the host has yet to take in the text on show. */
  #ask(event: "complete" | "hover", offset: number): unknown {
    return this.#reporter.isBehind ? false : JSON.parse(this.#host(event, offset, 0, 0, ""));
  }

  async #complete({ pos, explicit, state }: CompletionContext): Promise<CompletionResult | null> {
    // Unasked, a list after a blank or a bracket would take the Enter key that was meant for a new line.
    if (!explicit && !/[\w.'"-]/.test(state.sliceDoc(pos - 1, pos))) return null;
    let answer: Completions | null | false = false;
    for (let frame = 0; answer === false && frame < MOST_FRAMES_BEHIND && this.#view.state.doc === state.doc; frame++) {
      answer = this.#ask("complete", pos) as Completions | null | false;
      if (answer === false) await afterPaint();
    }
    if (!answer) return null;
    const [from, to, items] = answer;
    const typed = state.sliceDoc(from, to).replace(/['"]/g, "").toLowerCase();
    const options = items
      .filter(([label]) => label.toLowerCase().includes(typed) || (explicit && to > pos))
      .map(([label, detail, apply]) => ({ label, detail, apply }));
    if (!explicit && options.length === 1 && options[0]?.label.toLowerCase() === typed) return null;
    return { from, to, options, filter: false };
  }

  #hover(offset: number): Tooltip | null {
    const answer = this.#ask("hover", offset) as Hover | null | false;
    if (!answer) return null;
    const [pos, end, title, lines] = answer;
    const dom = element("div", "hover", prose("strong", title), ...lines.map((line) => prose("", line)));
    return { pos, end, above: true, create: () => ({ dom }) };
  }
}

/**
 * The part of a text that is worth colouring. On each key a browser walks every node of the editor,
 * so while someone types, that part is what they can see. Scrolling away makes it everything again.
 */

import { StateEffect, StateField } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** Whole lines, from offset `from` to offset `to`. */
type VisibleRange = { from: number; to: number };

const SPARE_PIXELS = 50;

const setColouredRange = StateEffect.define<VisibleRange | null>();

function measure(view: EditorView, spare: number): VisibleRange {
  const { scrollTop, clientHeight } = view.scrollDOM;
  const top = scrollTop - view.documentPadding.top;
  return {
    from: view.lineBlockAtHeight(top - spare).from,
    to: view.lineBlockAtHeight(top + clientHeight + spare).to,
  };
}

function covers(range: VisibleRange, seen: VisibleRange): boolean {
  return range.from <= seen.from && range.to >= seen.to;
}

class ScrollWatcher {
  #wasEdited = false;

  constructor(readonly view: EditorView) {}

  update({ docChanged, geometryChanged }: ViewUpdate): void {
    this.#wasEdited ||= docChanged;
    if (geometryChanged) this.check();
  }

  check(): void {
    // A measurement may not change the state, and comes before the scroll that follows the cursor.
    this.view.requestMeasure({ key: this, read: () => queueMicrotask(() => this.#settle()) });
  }

  #settle(): void {
    const { view } = this;
    const [range, isTyping] = [view.state.field(colouredRange), this.#wasEdited && view.hasFocus];
    this.#wasEdited = false;
    if (range ? covers(range, measure(view, 0)) : !isTyping) return;
    view.dispatch({ effects: setColouredRange.of(isTyping ? measure(view, SPARE_PIXELS) : null) });
  }
}

const watcher = ViewPlugin.fromClass(ScrollWatcher, {
  eventObservers: {
    scroll() {
      this.check();
    },
  },
});

/** Null for the whole text. */
export const colouredRange: StateField<VisibleRange | null> = StateField.define<VisibleRange | null>({
  create: () => null,
  update(range, { effects, changes }) {
    const effect = effects.find((candidate) => candidate.is(setColouredRange));
    if (effect) return effect.value;
    return range && !changes.empty ? { from: changes.mapPos(range.from, -1), to: changes.mapPos(range.to, 1) } : range;
  },
  provide: () => watcher,
});

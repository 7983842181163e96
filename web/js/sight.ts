/**
 * The part of a text that is worth colouring. On each key a browser walks every node of the editor,
 * so while someone types, that part is what they can see. Scrolling away makes it everything again.
 */

import { StateEffect, StateField } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** The first `columns` characters of each line from offset `from` to offset `to`. */
export type Sight = { from: number; to: number; columns: number };

const SPARE_PIXELS = 50;

const setSight = StateEffect.define<Sight | null>();

function measure(view: EditorView, spare: number): Sight {
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = view.scrollDOM;
  const top = scrollTop - view.documentPadding.top;
  return {
    from: view.lineBlockAtHeight(top - spare).from,
    to: view.lineBlockAtHeight(top + clientHeight + spare).to,
    columns: view.lineWrapping ? Infinity : Math.ceil((scrollLeft + clientWidth + spare) / view.defaultCharacterWidth),
  };
}

function covers(sight: Sight, seen: Sight): boolean {
  return sight.from <= seen.from && sight.to >= seen.to && sight.columns >= seen.columns;
}

class Watcher {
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
    const [sight, isTyping] = [view.state.field(typingSight), this.#wasEdited && view.hasFocus];
    this.#wasEdited = false;
    if (sight ? covers(sight, measure(view, 0)) : !isTyping) return;
    view.dispatch({ effects: setSight.of(isTyping ? measure(view, SPARE_PIXELS) : null) });
  }
}

const watcher = ViewPlugin.fromClass(Watcher, {
  eventObservers: {
    scroll() {
      this.check();
    },
  },
});

/** Null for the whole text. */
export const typingSight: StateField<Sight | null> = StateField.define<Sight | null>({
  create: () => null,
  update(sight, { effects, changes }) {
    const effect = effects.find((candidate) => candidate.is(setSight));
    if (effect) return effect.value;
    return sight && !changes.empty ? { ...sight, from: changes.mapPos(sight.from, -1), to: changes.mapPos(sight.to, 1) } : sight;
  },
  provide: () => watcher,
});

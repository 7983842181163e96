/** Tells the host of edits once they have been painted, so that a typed character never waits for its jobs. */

import type { ChangeSet, EditorState } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";

/** `text` took the place of `from` to `to`. It is null when only the cursor moved. */
type Listener = (from: number, to: number, text: string | null, cursor: number) => void;

/** Whatever these start must see the newest text. */
const URGENT_EVENTS = ["beforeunload", "visibilitychange", "popstate", "click", "drop", "focusout"];

export function afterPaint(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  requestAnimationFrame(() => port2.postMessage(null));
  return new Promise((resolve) => (port1.onmessage = () => resolve(port1.close())));
}

export class Reporter {
  #waiting: { changes: ChangeSet; state: EditorState } | null = null;
  readonly #listener: Listener;
  readonly #closed = new AbortController();

  constructor(listener: Listener) {
    this.#listener = listener;
    for (const name of URGENT_EVENTS) addEventListener(name, () => this.flush(), { capture: true, signal: this.#closed.signal });
  }

  /** Whether the host has yet to hear of the text on show. */
  get isBehind(): boolean {
    return this.#waiting?.changes.empty === false;
  }

  /** Keys that come within one frame are reported as one edit. */
  note({ changes, state }: ViewUpdate): void {
    if (!this.#waiting) void afterPaint().then(() => this.flush());
    this.#waiting = { changes: this.#waiting?.changes.compose(changes) ?? changes, state };
  }

  flush(): void {
    if (!this.#waiting) return;
    const { changes, state } = this.#waiting;
    this.#waiting = null;
    const cursor = state.selection.main.head;
    if (changes.empty) return this.#listener(0, 0, null, cursor);
    let [first, last] = [Infinity, 0];
    changes.iterChangedRanges((_from, _to, from, to) => ([first, last] = [Math.min(first, from), to]));
    // Whole lines never split a surrogate pair.
    const [from, to] = [state.doc.lineAt(first).from, state.doc.lineAt(last).to];
    this.#listener(from, to + changes.length - changes.newLength, state.sliceDoc(from, to), cursor);
  }

  /** The host has replaced the text that the waiting edit was made in. */
  discard(): void {
    this.#waiting = null;
  }

  close(): void {
    this.discard();
    this.#closed.abort();
  }
}

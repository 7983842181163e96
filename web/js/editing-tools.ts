/** Undo, completion, search and their keys: the part of the editor that only someone who types needs. */

import { type CompletionSource, acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { history, historyKeymap, indentLess, indentMore, isolateHistory, standardKeymap, toggleComment } from "@codemirror/commands";
import { nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { closeSearchPanel, findNext, findPrevious, openSearchPanel, search } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const HISTORY = new Compartment();

/** Makes a change one step of the history. */
export const OWN_STEP = isolateHistory.of("full");

// Tab is left to the browser, so that the keyboard is never trapped.
const KEYS = keymap.of([
  { key: "Tab", run: acceptCompletion },
  { key: "Mod-/", run: toggleComment },
  { key: "Mod-]", run: indentMore },
  { key: "Mod-[", run: indentLess },
  { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
  { key: "Mod-f", run: openSearchPanel, scope: "editor search-panel" },
  { key: "F3", run: findNext, shift: findPrevious, scope: "editor search-panel" },
  { key: "Escape", run: closeSearchPanel, scope: "editor search-panel" },
  ...standardKeymap,
  ...historyKeymap,
]);

let pressedKey = "";

/** Types a key's own character at once, which is quicker than reading back the browser's edit. Accents and input methods stay the browser's. */
const DIRECT_TYPING = EditorView.domEventHandlers({
  keydown: ({ key }) => void (pressedKey = key),
  keyup: () => void (pressedKey = ""),
  beforeinput({ inputType, data, isComposing }, view) {
    if (inputType !== "insertText" || isComposing || data !== pressedKey) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

export function extensions(complete: CompletionSource): Extension {
  return [
    HISTORY.of(history()),
    // A paste is one step of the history, even where it arrives as typing.
    EditorState.transactionExtender.of(({ newDoc, startState }) =>
      newDoc.length - startState.doc.length > 100 ? { annotations: OWN_STEP } : null,
    ),
    search({ top: true }),
    autocompletion({ override: [complete], icons: false }),
    KEYS,
    DIRECT_TYPING,
  ];
}

export function forgetHistory(view: EditorView): void {
  for (const extension of [[], history()]) view.dispatch({ effects: HISTORY.reconfigure(extension) });
}

/**
 * Stands in for `@codemirror/language` and `@lezer/common`, which CodeMirror's commands import to
 * ask about a syntax tree. These editors have none, and the real packages are a tenth of the script.
 */

import { Facet } from "@codemirror/state";

const INDENT = "  ";
const NO_NODE = { type: { prop: (): undefined => undefined }, childBefore: (): null => null, childAfter: (): null => null };

export const indentUnit = Facet.define<string, string>({ combine: () => INDENT });
export const getIndentUnit = (): number => INDENT.length;
export const indentString = (_: unknown, columns: number): string => " ".repeat(columns);
/** Null keeps the indent of the line above. */
export const getIndentation = (): null => null;
export const matchBrackets = (): null => null;
export const syntaxTree = (): object => ({ resolveInner: () => NO_NODE });
export const IndentContext = Object;
export const NodeProp = {};

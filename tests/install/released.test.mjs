// A program typed against version 0.1.0 of the package must still compile: declarations may only be added to.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { ROOT } from "../browser/harness.mjs";

const RELEASED = readFileSync(join(import.meta.dirname, "released.d.ts"), "utf8");

const alternatives = (type) => (ts.isUnionTypeNode(type) ? type.types : [type]).map((member) => member.getText()).sort();

/** One line for each thing that a caller can rely on: a function, a field with its type, or a member of a union. */
function promises(declarations) {
  const { statements } = ts.createSourceFile("index.d.ts", declarations, ts.ScriptTarget.Latest, true);
  const exported = statements.filter((node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export);
  return exported.flatMap((node) => {
    const name = node.name?.text;
    if (ts.isFunctionDeclaration(node)) {
      return `${name}(${node.parameters.map(({ type }) => type.getText())}): ${node.type.getText()}`;
    }
    if (ts.isTypeAliasDeclaration(node)) return alternatives(node.type).map((member) => `${name} has ${member}`);
    if (!ts.isInterfaceDeclaration(node)) return [];
    return node.members.map((field) => `${name}.${field.name.getText()}${field.questionToken ? "?" : ""}: ${alternatives(field.type).join(" | ")}`);
  });
}

/** The released promises that are gone, and the fields that a released request now demands. */
function breaks(declarations) {
  const [released, current] = [promises(RELEASED), promises(declarations)];
  const requests = released.map((line) => line.match(/^(\w+Request|GateEvent|GateFile)\./)?.[1]).filter(Boolean);
  const isDemanded = (line) => requests.includes(line.match(/^(\w+)\.\w+:/)?.[1]);
  return [
    ...released.filter((line) => !current.includes(line)).map((line) => `gone: ${line}`),
    ...current.filter((line) => isDemanded(line) && !released.includes(line)).map((line) => `demanded: ${line}`),
  ];
}

test("the package keeps its released declarations", () => {
  assert.deepEqual(breaks(readFileSync(join(ROOT, "wasm", "pkg", "index.d.ts"), "utf8")), []);
});

test("that comparison allows additions, and nothing else", () => {
  const after = (old, text) => breaks(RELEASED.replace(old, text));
  assert.deepEqual(after("interface PlanReport {", "$& more: string;"), []);
  assert.deepEqual(after("interface CutRequest {", "$& more?: string;"), []);
  assert.deepEqual(after('type Outcome = "runs"', '$& | "more"'), []);
  assert.deepEqual(after("interface CutRequest {", "$& more: string;"), ["demanded: CutRequest.more: string"]);
  assert.deepEqual(after(' | "note"', ""), ['gone: Severity has "note"']);
  assert.deepEqual(after("blocks_merge: boolean", "$& | null"), ["gone: PlanReport.blocks_merge: boolean"]);
  assert.deepEqual(after("export function fix", "export function mend"), ["gone: fix(CheckRequest): FixedReport"]);
});

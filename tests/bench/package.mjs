// The npm package, as Node loads it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { check, initSync } from "../../wasm/pkg/fanout.js";
import { EARLY_EDITS, EDITS, percentile, withEntry } from "./figures.mjs";

export function measurePackage(matrix) {
  const { memory } = initSync({ module: readFileSync(new URL("../../wasm/pkg/fanout_bg.wasm", import.meta.url)) });
  const held = () => {
    globalThis.gc();
    return { wasm: memory.buffer.byteLength, heap: process.memoryUsage().heapUsed };
  };
  const times = [];
  let early;
  for (let edit = 1; edit <= EDITS; edit++) {
    const request = { matrix: withEntry(matrix, `gcc13, sm: '${edit % 2 ? 80 : 90}', cmake_options: -DN=${edit}`) };
    const start = performance.now();
    const { diagnostics } = check(request);
    times.push(performance.now() - start);
    assert.ok(!diagnostics.some(({ severity }) => severity === "error"), "the matrix must be sound");
    if (edit === EARLY_EDITS) early = held();
  }
  return { ms: percentile(times.slice(EARLY_EDITS), 0.5), early, late: held() };
}

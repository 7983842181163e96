export const TOTAL = ".summary .total";
export const EDITS = 2000;
/** Memory is first read after this many, once caches have filled. */
export const EARLY_EDITS = 500;

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** The matrix with one more entry in `nightly`, whose compiler the edits change. */
export function withEntry(matrix, compiler) {
  return matrix.replace(/^ {2}nightly:\n/m, `$&    - {jobs: [build], args: bench, cxx: ${compiler}}\n`);
}

/**
 * Gives a table's rows the column widths of its header. With a subgrid, a change to one row would
 * lay out and paint them all again.
 */

/** Less than this, in pixels, is rounding. */
const NOTICEABLE = 0.5;
const JOB_ROW = ".windowed-rows > :not(.heading)";

function columnWidths(row: Element): number[] {
  return getComputedStyle(row).gridTemplateColumns.split(" ").map(parseFloat);
}

function publish(header: HTMLElement, table: HTMLElement): void {
  // A cell that cannot fit widens its own column, which `widen` then finds.
  const columns = columnWidths(header).map((width) => `minmax(min-content,${width}px)`);
  const rowWidth = Math.floor(header.getBoundingClientRect().width);
  table.style.setProperty("--columns", columns.join(" "));
  table.style.setProperty("--row-width", `${rowWidth}px`);
}

/** Makes each of the header's cells as wide as the rows need, and tells whether any was too narrow. */
function widen(header: HTMLElement, measured: Iterable<Element>): boolean {
  const rows = [...measured].map(columnWidths);
  const needs = columnWidths(header).map((width, column) => {
    const widest = Math.max(...rows.map((row) => row[column] ?? 0));
    return widest > width + NOTICEABLE ? widest : 0;
  });
  cellsOf(header).forEach((cell, column) => {
    if (needs[column]) cell.style.minWidth = `${needs[column]}px`;
  });
  return needs.some(Boolean);
}

function cellsOf(header: HTMLElement): HTMLElement[] {
  return [...header.children] as HTMLElement[];
}

/** New widths wrap the text anew. The result scrolls back to the keyboard's row, if that pushed it out of sight. */
function holdActiveRow(table: HTMLElement): () => void {
  const row = document.getElementById(table.getAttribute("aria-activedescendant") ?? "");
  const overhang = (): number => (row?.getBoundingClientRect().bottom ?? 0) - table.getBoundingClientRect().top - table.clientHeight;
  const wasInSight = row && overhang() < 1;
  return () => {
    if (wasInSight) table.scrollTop += Math.max(0, Math.ceil(overhang()));
  };
}

/** Keeps `--columns` and `--row-width` on the header's parent up to date, until the result is called. */
export function shareColumns(header: HTMLElement): () => void {
  const table = header.parentElement ?? header;
  const forgetNeeds = (): void => cellsOf(header).forEach((cell) => cell.style.removeProperty("min-width"));
  /** The rows that are new or rewritten since they were aligned. Null when the header has changed, which concerns them all. */
  let changed: Set<Element> | null = null;
  const align = (): void => {
    const isSettled = changed && !widen(header, [...changed].filter((row) => row.isConnected));
    changed = new Set();
    if (isSettled) return;
    const returnToRow = holdActiveRow(table);
    publish(header, table);
    // Widening one column narrows another, whose cells may then be the ones that do not fit.
    for (let round = 0; round < header.children.length && widen(header, table.querySelectorAll(JOB_ROW)); round++) publish(header, table);
    returnToRow();
  };
  // Once a frame, and outside the resize observer, where a scrollbar that comes or goes would make a loop.
  let frame = 0;
  const alignAllSoon = (): void => {
    changed = null;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(align);
  };
  const changes = new MutationObserver((records) => {
    // A new row is filled after it is added, so it too is the target of a record.
    for (const target of new Set(records.map((record) => record.target))) {
      if (header.contains(target)) {
        forgetNeeds();
        return alignAllSoon();
      }
      const row = (target instanceof Element ? target : target.parentElement)?.closest(JOB_ROW);
      if (row) changed?.add(row);
    }
    // The layout that this forces is done while the next frame is still awaited.
    if (changed) align();
  });
  const resizes = new ResizeObserver(alignAllSoon);
  changes.observe(table, { subtree: true, childList: true, characterData: true });
  resizes.observe(header);
  forgetNeeds();
  publish(header, table);
  alignAllSoon();
  return () => {
    cancelAnimationFrame(frame);
    changes.disconnect();
    resizes.disconnect();
  };
}

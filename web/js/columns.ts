/**
 * Gives a table's rows the column widths of its header. With a subgrid, a change to one row would
 * lay out and paint them all again.
 */

/** Keeps `--columns` and `--row-width` on the header's parent up to date, until the result is called. */
export function shareColumns(header: HTMLElement): () => void {
  const share = (): void => {
    const widths = getComputedStyle(header).gridTemplateColumns;
    const rowWidth = header.getBoundingClientRect().width;
    // A cell that is wider than its column takes room from its neighbours, and is not cut.
    header.parentElement?.style.setProperty("--columns", widths.replace(/[\d.]+px/g, "minmax(min-content,$&)"));
    header.parentElement?.style.setProperty("--row-width", `${Math.floor(rowWidth)}px`);
  };
  const observer = new ResizeObserver(share);
  for (const cell of header.children) observer.observe(cell);
  share();
  return () => observer.disconnect();
}

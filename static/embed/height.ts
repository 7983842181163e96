// How tall a playground is. That is settled before it loads, so only its attributes and its text can count.
import type { Format } from "./protocol.ts";

/** Below this, the Export menu would not fit. */
const LEAST = 320;
const LINE = 20;
/** A longer text scrolls in its editor. */
const MOST_LINES = 12;
/** All but the editor's lines, in pixels: on a wide page, and on a phone. */
const USUAL_ROOM = [390, 500] as const;
const ROOM = new Map<string, readonly [number, number]>([
  ["graph", [460, 560]],
  ["steps", [520, 640]],
  ["events", [420, 520]],
]);
/** A workflow also has the fields for its values. */
const VALUES = 80;
/** How many characters fit on a line of the editor, in a typical column of documentation and on a phone. */
const COLUMNS = [80, 36] as const;

/** The `height` attribute in pixels, if it is a number. */
export function readHeight(attribute: string | null): number | undefined {
  const [, digits] = /^\s*(\d+)(?:px)?\s*$/.exec(attribute ?? "") ?? [];
  return digits ? Math.max(LEAST, Number(digits)) : undefined;
}

export function heightFor(view: string | null, text: string, format: Format): [wide: number, narrow: number] {
  const room = ROOM.get(view ?? "") ?? USUAL_ROOM;
  const height = (width: 0 | 1): number => {
    const wrapped = text.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / COLUMNS[width])), 0);
    // A workflow that is fetched has no lines to count yet.
    const lines = format === "workflow" && !text ? MOST_LINES : Math.min(wrapped, MOST_LINES);
    return room[width] + lines * LINE + (format === "workflow" ? VALUES : 0);
  };
  return [height(0), height(1)];
}

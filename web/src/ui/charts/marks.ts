/** Which of the player's changes get a line and words on a chart, and where. */

import type { Mark } from "../../net/protocol";

/** In pixels, as are all lengths here. */
const LINE_GAP = 12;
const WORD_GAP = 4;
/** With more changes than this, a lesser one has a line only if its words fit the top row. */
const FEW = 8;

export interface Placed {
  x: number;
  line: boolean;
  words?: { text: string; start: number; end: number; row: number };
}

/** Those that bear on the whole world choose first, and then the latest. */
export function place(
  marks: (Mark & { x: number })[],
  width: number,
  measure: (text: string) => number,
): Placed[] {
  const lines: number[] = [];
  const written: NonNullable<Placed["words"]>[] = [];
  const inTurn = marks.toReversed().sort((a, b) => Number(b.major) - Number(a.major));
  return inTurn.map(({ x, about: text, major }) => {
    const isClear = lines.every((other) => Math.abs(other - x) >= LINE_GAP);
    const isWanted = major || marks.length <= FEW;
    const length = isWanted || isClear ? measure(text) : Infinity;
    const spots = (isWanted ? [0, 1] : [0]).flatMap((row) =>
      [x + WORD_GAP, x - WORD_GAP - length].map((start) => ({
        text,
        start,
        end: start + length,
        row,
      })),
    );
    const words = spots.find(
      ({ start, end, row }) =>
        start >= 0 &&
        end <= width &&
        // No line may run through words, or they could be taken for its own.
        lines.every((other) => other <= start || other >= end) &&
        written.every(
          (it) => it.row !== row || start > it.end + WORD_GAP || end < it.start - WORD_GAP,
        ),
    );
    const line = Boolean(words) || (isClear && isWanted);
    if (line) lines.push(x);
    if (words) written.push(words);
    return { x, line, words };
  });
}

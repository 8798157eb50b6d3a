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

/** Changes to the whole world are placed first, and then the latest changes. */
export function place(
  marks: (Mark & { x: number })[],
  width: number,
  measure: (text: string) => number,
): Placed[] {
  const lines: number[] = [];
  const written: NonNullable<Placed["words"]>[] = [];
  const isClear = (x: number) => lines.every((other) => Math.abs(other - x) >= LINE_GAP);
  // These lines come before any words, which could be taken for those of a line that crossed them.
  const inTurn = marks
    .toReversed()
    .sort((a, b) => Number(b.major) - Number(a.major))
    .map((mark) => {
      const isWanted = mark.major || marks.length <= FEW;
      const line = isWanted && isClear(mark.x);
      if (line) lines.push(mark.x);
      return { ...mark, isWanted, line };
    })
    .sort((a, b) => Number(b.line) - Number(a.line));
  return inTurn.map(({ x, about: text, major, isWanted, line }) => {
    const crosses = written.some(({ start, end }) => start < x && x < end);
    if (!line && (crosses || !(isWanted || isClear(x)))) return { x, line };
    const length = measure(text);
    const free = (isWanted ? [0, 1] : [0])
      .flatMap((row) =>
        [x + WORD_GAP, x - WORD_GAP - length].map((start) => ({
          text,
          start,
          end: start + length,
          row,
        })),
      )
      .filter(
        ({ start, end, row }) =>
          start >= 0 &&
          end <= width &&
          written.every(
            (it) => it.row !== row || start > it.end + WORD_GAP || end < it.start - WORD_GAP,
          ),
      );
    const words =
      free.find(({ start, end }) => lines.every((other) => other <= start || other >= end)) ??
      // Words that begin at their own line are still read as its own.
      free.find(({ start }) => line && major && start > x);
    if (!words) return { x, line };
    if (!line) lines.push(x);
    written.push(words);
    return { x, line: true, words };
  });
}

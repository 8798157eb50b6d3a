/** A burrow or a den, and the eyes of those inside. */

import { CREAM, INK, LEAF } from "../../art/colour";
import { leaf, oval } from "../../art/paths";
import type { Pen } from "../../art/pen";
import { FRESH_LEAF, prop } from "../../art/props/prop";
import type { ThingArt } from "../../art/things";

const EARTH = 0xb98d5c;
const SPOIL = 0xd9b888;
const STONE = 0xb4aca0;
const DARK = 0x2e2119;
const HOLE = "M-25 0C-27-40 27-40 25 0Q0 6-25 0Z";
/** The middle of each pair of eyes, in the order in which they appear. */
const PAIRS = [
  [0, -19],
  [-12, -8],
  [12, -8],
];

function burrow(pen: Pen): void {
  pen.shape("M-62 0C-54-30-30-52 0-52C32-52 54-28 62 0Q0 14-62 0Z", EARTH, {
    inside: () =>
      pen.fill("M-64-22Q-46-34-34-32Q-20-44 0-40Q22-44 36-31Q48-32 64-20V-60H-64Z", LEAF),
  });
  for (const [x, toX] of [
    [-22, -30],
    [-19, -17],
    [24, 33],
    [21, 20],
  ]) {
    pen.shape(leaf(x, -45, toX, -62, 4), FRESH_LEAF, { width: 1.3, shade: 0 });
  }
  pen.shape(oval(0, 4, 36, 8), SPOIL, { width: 1.4, shade: 2 });
}

function den(pen: Pen): void {
  pen.shape(oval(0, 3, 44, 9), SPOIL, { width: 1.4, shade: 2 });
  pen.shape("M-64 2L-58-26L-36-44L-6-40L-14 2Z", STONE);
  pen.shape("M64 2L60-22L40-42L6-40L14 2Z", STONE);
  pen.shape("M-44-38L-28-58L20-62L48-40L26-28L-24-27Z", 0xcfc6b6, {
    inside: () => pen.fill(oval(-14, -60, 26, 10), LEAF),
  });
}

/** One picture for each number of pairs of eyes, from none. */
function pictures(draw: (pen: Pen) => void) {
  return Array.from({ length: PAIRS.length + 1 }, (_, inside) =>
    prop(
      70,
      70,
      (pen) => {
        draw(pen);
        pen.shape(HOLE, DARK, { width: 1.6, shade: 0 });
        for (const [x, y] of PAIRS.slice(0, inside)) {
          pen.fill(oval(x - 4.4, y, 3.4, 4) + oval(x + 4.4, y, 3.4, 4), CREAM);
          pen.fill(oval(x - 4, y + 0.4, 1.7) + oval(x + 4, y + 0.4, 1.7), INK);
        }
      },
      16,
    ),
  );
}

const BURROWS = pictures(burrow);
const DENS = pictures(den);
const ROCKY = /den|cave|lair/;

export function homeArt(name: string, inside: number): ThingArt {
  const [sort, size] = ROCKY.test(name) ? [DENS, 1.7] : [BURROWS, 1.3];
  return { part: sort[Math.min(inside, sort.length - 1)], sizes: [size, size] };
}

/** A scavenger is hunched and bristly, and pokes a long masked nose out of a pale ruff. */

import { CREAM, WHITE } from "../colour";
import { oval, shag } from "../paths";
import { COAT_LINE } from "../pen";
import { Sheet } from "../sheet";
import { BEAST_DENSITY, beast, legsOf, muzzlesOf } from "./beast";
import { Face, PUPIL } from "./face";
import { DARK_FUR, drawSpots, drawStripes, GRADES, type Spot, type Stripe } from "./markings";

const sheet = new Sheet(BEAST_DENSITY);

const TRUNK = `M-41 8C-42-6-30-15-16-24C-4-33 12-41 25-32C38-22 40 2 33 13C26 24 6 22-8 21
  C-24 23-40 23-41 8Z`;
const BRISTLES = `M-32-8l-6-11l10 1l-4-12l11 3l-2-13l11 6l1-13l9 8l5-11l6 10l8-6l1 10l8-1L30-10Z`;
const HEAD = `M-15-4C-15-17-3-22 7-19C17-16 24-7 44-1C50 1 49 8 43 9C28 11 16 14 2 13
  C-8 12-15 6-15-4Z`;

// biome-ignore format: a table of places
const STRIPES: Stripe[] = [
  [-12, -28, -4, 12], [-24, -20, -16, 12], [1, -35, 7, 8], [-35, -11, -27, 12], [14, -38, 18, 0],
];
// biome-ignore format: a table of places
const SPOTS: Spot[] = [
  [-13, -11, 4.8], [0, -20, 4.4], [-26, -3, 4.2], [-1, -4, 4], [-13, 4, 3.6], [11, -27, 3.2],
  [-35, 5, 2.6], [10, -12, 3.2], [1, 8, 2.8],
];
// biome-ignore format: a table of places
const HEAD_STRIPES: Stripe[] = [[22, -13, 20, 0], [29, -9, 27, 2], [35, -6, 34, 3]];

export const scavenger = beast({
  trunk: sheet.graded(GRADES, [-45, -52, 42, 26], (pen, stripes) => {
    pen.shape(BRISTLES, 0x9a7462, { line: COAT_LINE, width: 2 });
    pen.fur(TRUNK, { shade: 5, inside: () => drawStripes(pen, STRIPES, stripes) });
  }),
  belly: sheet.graded(GRADES, [-42, -38, 39, 24], (pen, spots) =>
    pen.within(TRUNK, () => {
      pen.glow(0, -22, 26, 14, WHITE, 0.22);
      pen.glow(0, 23, 28, 11, WHITE, 0.6);
      drawSpots(pen, SPOTS, spots);
    }),
  ),
  depth: 22,
  legs: legsOf(sheet, [21, 48], (pen, sole, hind) => {
    const knee = 0.58 * sole;
    const [thigh, hock] = hind ? [11, -5] : [8, -1];
    const outline = `M${-thigh}-9Q${-thigh} ${0.5 * knee} ${hock - 4} ${knee}L-4.5 ${sole}H9
      Q11 ${sole - 5} 3.5 ${sole - 6}L${hock + 4.5} ${knee}Q${thigh + 1} ${0.4 * knee} ${thigh}-9Z`;
    const sock = () => pen.glow(0, sole, 30, 0.6 * sole, DARK_FUR, 0.7);
    pen.fur(outline, { shade: 3, fade: [-5, 7], inside: sock });
  }),
  shoulder: [17, 10],
  hip: [-27, 10],
  tail: sheet.part([-34, -8, 7, 28], (pen) =>
    pen.fur("M3-3C-10-7-24 0-30 15l6-2l-1 10l6-5l3 6C-9 18-8 8 3 5Z", {
      shade: 2.5,
      inside: () => pen.glow(-24, 20, 17, 17, DARK_FUR, 0.8),
    }),
  ),
  rump: [-38, 2],
  neck: sheet.part([-33, -40, 33, 14], (pen) => {
    pen.fur(shag(0, -13, 28, 22, 13), { shade: 4 });
    pen.line(shag(0, -17, 20, 15, 11), 1.1, COAT_LINE, 0.3);
  }),
  neckTint: "pale",
  withers: [22, -9],
  neckLength: 24,
  carriage: [1.6, 2.3],
  head: sheet.graded(GRADES, [-19, -24, 52, 17], (pen, stripes) =>
    pen.fur(HEAD, {
      shade: 3.5,
      inside: () => {
        drawStripes(pen, HEAD_STRIPES, stripes);
        pen.fill("M-8-3C-4-17 14-16 21-1C14 7-2 8-8-3Z", DARK_FUR, 0.42);
      },
    }),
  ),
  crown: 40,
  face: new Face(sheet, [{ x: 7, y: -5, rx: 5.6, ry: 6, inward: 1 }]),
  muzzles: muzzlesOf(
    sheet,
    [4, -8, 55, 20],
    [
      [41, 7],
      [19, 8],
    ],
    (pen) => pen.within(HEAD, () => pen.glow(30, 11, 25, 9, CREAM, 0.65)),
    (pen) => {
      pen.fill(oval(47.5, 2, 5.2, 4.6), PUPIL);
      pen.fill(oval(46.5, 0, 1.8, 1), WHITE, 0.7);
    },
  ),
  ear: sheet.part([-14, -24, 14, 6], (pen) =>
    pen.fur("M-5 3C-15-6-10-20 0-20C10-20 15-6 5 3Z", {
      shade: 2,
      width: 2,
      fade: [3, -3],
      inside: () => pen.fill(oval(0.5, -9, 5, 7), 0xb5726a, 0.75),
    }),
  ),
  earRoot: [-6, -14],
  earTilt: 0.5,
});

/** A hunter is long and low, with a sweeping tail, a narrowed eye and sabre teeth. */

import { CREAM, WHITE } from "../colour";
import { leaf } from "../paths";
import { COAT_LINE } from "../pen";
import { Sheet } from "../sheet";
import { BEAST_DENSITY, beast, legsOf, muzzlesOf } from "./beast";
import { Face, PUPIL } from "./face";
import { DARK_FUR, drawSpots, drawStripes, GRADES, type Spot, type Stripe } from "./markings";

const sheet = new Sheet(BEAST_DENSITY);

const TRUNK = `M-50-3C-50-16-38-20-24-17C-10-14 2-13 16-19C32-25 48-15 48 0C48 14 36 20 21 19
  C6 18-8 10-22 12C-37 17-50 11-50-3Z`;
const HEAD = `M-14-11C-9-22 8-23 18-15C22-11 27-9 32-7C38-4 37 5 31 7C29 13 16 15 4 14
  L-7 17l1-5l-12 1l5-6l-9-3l7-5Z`;
const RUSSET = 0xc9584a;

// biome-ignore format: a table of places
const STRIPES: Stripe[] = [
  [-6, -17, -9, 10], [7, -18, 4, 13], [-19, -19, -22, 6], [20, -23, 16, 6], [-32, -21, -33, 3],
  [-44, -16, -42, 2], [32, -22, 28, 0],
];
// biome-ignore format: a table of places
const SPOTS: Spot[] = [
  [-13, -6, 4], [1, -4, 4], [-28, -9, 4], [14, -9, 4], [-40, -7, 3.2], [10, 4, 3], [25, -13, 3],
  [-6, 4, 2.6], [-21, 1, 2.6],
];
// biome-ignore format: a table of places
const HEAD_STRIPES: Stripe[] = [[-19, 1, -1, 2], [6, -22, 6, -13], [-12, 12, 1, 7]];

export const hunter = beast({
  trunk: sheet.graded(GRADES, [-54, -25, 52, 23], (pen, stripes) =>
    pen.fur(TRUNK, {
      inside: () => {
        pen.glow(-4, -20, 62, 16, 0x8f4a3c, 0.55);
        drawStripes(pen, STRIPES, stripes);
      },
    }),
  ),
  belly: sheet.graded(GRADES, [-51, -22, 49, 20], (pen, spots) =>
    pen.within(TRUNK, () => {
      pen.glow(6, 19, 40, 12, WHITE, 0.75);
      drawSpots(pen, SPOTS, spots);
    }),
  ),
  depth: 18,
  legs: legsOf(sheet, [23, 48], (pen, sole, hind) => {
    const knee = 0.6 * sole;
    const [thigh, hock] = hind ? [13, -6] : [9, -1];
    const outline = `M${-thigh}-11Q${1 - thigh} ${0.5 * knee} ${hock - 5} ${knee}
      L-6 ${sole - 3}Q-6 ${sole}-2 ${sole}H9C14 ${sole} 13 ${sole - 8} 4 ${sole - 8}
      L${hock + 5} ${knee}Q${thigh + 2} ${0.35 * knee} ${thigh}-11Z`;
    pen.fur(outline, { shade: 3, fade: [-5, 8] });
    pen.line(`M4.5 ${sole}v-3M8.5 ${sole}v-3`, 1.1, COAT_LINE);
  }),
  shoulder: [26, 6],
  hip: [-35, 6],
  tail: sheet.part([-52, -34, 8, 16], (pen) =>
    pen.fur("M4-5C-10-4-18 6-28 3C-36 0-31-14-42-29C-50-16-50 6-32 11C-18 14-8 5 4 5Z", {
      shade: 2.5,
      inside: () => pen.fill("M-56-8l8 2l3-5l4 4l3-6l10 2V-34H-56Z", RUSSET),
    }),
  ),
  rump: [-46, -7],
  neck: sheet.part([-20, -28, 20, 14], (pen) =>
    pen.fur("M-16 11C-15 0-13-10-12-22H12C14-10 16 0 16 11Z", { shade: 3, fade: [2, -13] }),
  ),
  neckTint: "coat",
  withers: [35, -3],
  neckLength: 21,
  carriage: [1.25, 2],
  head: sheet.graded(GRADES, [-26, -25, 40, 21], (pen, stripes) =>
    pen.fur(HEAD, {
      shade: 3.5,
      inside: () => {
        pen.glow(6, -21, 30, 12, 0x8f4a3c, 0.4);
        drawStripes(pen, HEAD_STRIPES, stripes);
      },
    }),
  ),
  crown: 36,
  face: new Face(sheet, [{ x: 11, y: -6.5, rx: 6.4, ry: 5.8, inward: 1, hooded: true }]),
  muzzles: muzzlesOf(
    sheet,
    [0, -12, 41, 24],
    [
      [32, 5],
      [12, 6],
    ],
    (pen) => pen.within(HEAD, () => pen.glow(25, 7, 22, 12, CREAM, 0.85)),
    (pen) => {
      pen.shape("M28 6q1.5 6-1 11q-2-4-2.5-10.5Z", 0xeee2cc, { width: 1.1, shade: 0 });
      pen.shape("M23.5 6q1 8-3.5 15q-2.5-7-2-15Z", WHITE, { width: 1.2, shade: 1 });
      pen.fill("M29-8q8-1 9 3q0 4-3 5q-5-3-6-8Z", PUPIL);
    },
  ),
  ear: sheet.part([-12, -26, 12, 6], (pen) =>
    pen.fur("M-8 3Q-8-11-1-22Q8-11 8 3Z", {
      shade: 2,
      width: 2,
      fade: [3, -3],
      inside: () => {
        pen.fill(leaf(0, 1, -0.5, -15, 6), DARK_FUR, 0.55);
        pen.glow(-1, -22, 14, 13, RUSSET, 1);
      },
    }),
  ),
  earRoot: [-6, -15],
  earTilt: 0.5,
});

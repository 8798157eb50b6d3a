/** A grazer is woolly and round, on slim hooves, and carries a small antlered head high. */

import { CREAM, INK, WHITE } from "../colour";
import { cloud, leaf, oval } from "../paths";
import { COAT_LINE } from "../pen";
import { Sheet } from "../sheet";
import { BEAST_DENSITY, beast, legsOf, muzzlesOf } from "./beast";
import { Face, PUPIL } from "./face";
import { DARK_FUR, drawSpots, drawStripes, GRADES, type Spot, type Stripe } from "./markings";

const sheet = new Sheet(BEAST_DENSITY);

const TRUNK = cloud(0, 0, 40, 23, 13);
const HEAD = `M-16-7C-17-22-4-29 8-26C17-24 21-17 29-12C38-7 37 5 28 8C19 12 6 13-4 10
  C-11 8-15 1-16-7Z`;

// biome-ignore format: a table of places
const STRIPES: Stripe[] = [
  [-8, -29, -5, 12], [-22, -26, -18, 8], [6, -29, 8, 10], [-35, -19, -30, 6], [20, -26, 20, 4],
];
// biome-ignore format: a table of places
const SPOTS: Spot[] = [
  [-15, -13, 5], [0, -16, 4.4], [-28, -8, 4.4], [-2, -3, 4.2], [12, -9, 4], [-14, 1, 3.4],
  [-36, 1, 3], [-26, -18, 2.8], [11, 3, 3], [11, -20, 2.8],
];
// biome-ignore format: a table of places
const HEAD_STRIPES: Stripe[] = [[-17, -3, -4, -1], [-11, 9, -1, 3]];

export const grazer = beast({
  trunk: sheet.graded(GRADES, [-48, -32, 48, 32], (pen, stripes) =>
    pen.fur(TRUNK, {
      shade: 5,
      inside: () => {
        drawStripes(pen, STRIPES, stripes);
        pen.line("M-24-3q3 5 8 2M2 5q4 4 8 0M-7-11q3 4 7 1", 1.2, COAT_LINE, 0.25);
      },
    }),
  ),
  belly: sheet.graded(GRADES, [-46, -30, 46, 30], (pen, spots) =>
    pen.within(TRUNK, () => {
      pen.glow(-8, -17, 34, 14, WHITE, 0.3);
      pen.glow(2, 26, 30, 14, WHITE, 0.7);
      drawSpots(pen, SPOTS, spots);
    }),
  ),
  depth: 26,
  legs: legsOf(sheet, [28, 58], (pen, sole, hind) => {
    const knee = 0.55 * sole;
    const [thigh, hock] = hind ? [8, -2] : [6, 0.5];
    const outline = `M${-thigh}-8Q${-thigh} ${0.5 * knee} ${hock - 4} ${knee}L-4 ${sole}H5.5
      L${hock + 3.5} ${knee}Q${thigh} ${0.4 * knee} ${thigh}-8Z`;
    const hoof = `M-9 ${sole - 6}h18v8h-18Z`;
    pen.fur(outline, { shade: 3, inside: () => pen.fill(hoof, DARK_FUR) });
  }),
  woolly: true,
  shoulder: [18, 12],
  hip: [-23, 12],
  tail: sheet.part([-22, -19, 7, 9], (pen) => pen.fur(cloud(-8, -5, 8, 7, 6), { shade: 2.5 })),
  rump: [-39, -8],
  neck: sheet.part([-18, -42, 18, 12], (pen) =>
    pen.fur("M-14 9C-11-6-9-20-9-36H9C10-20 13-6 14 9Z", { shade: 3, fade: [4, -12] }),
  ),
  neckTint: "coat",
  withers: [27, -6],
  neckLength: 33,
  carriage: [0.38, 2.25],
  head: sheet.graded(GRADES, [-20, -35, 40, 16], (pen, stripes) => {
    pen.fur(HEAD, { inside: () => drawStripes(pen, HEAD_STRIPES, stripes) });
    pen.fur(cloud(3, -26, 8, 3.5, 6), { shade: 1.5, width: 1.5 });
  }),
  crown: 42,
  antlers: sheet.part([-15, -27, 20, 4], (pen) => {
    pen.rod("M5 0Q9-9 9-19M8-9l7-4", 3, 0xdcc49c, INK, 1.6);
    pen.rod("M-3 0Q-4-12-10-21M-5-11l4-8", 3.4, 0xf6e6c2, INK, 1.6);
  }),
  face: new Face(sheet, [{ x: 9, y: -9, rx: 6.6, ry: 7.6, inward: 1 }]),
  muzzles: muzzlesOf(
    sheet,
    [-6, -18, 40, 16],
    [
      [32, 3],
      [21, 4],
    ],
    (pen) =>
      pen.within(HEAD, () => {
        pen.glow(30, 2, 17, 16, CREAM, 0.85);
        pen.glow(5, 4, 7, 4.5, 0xff8f86, 0.45);
      }),
    (pen) => pen.fill(oval(33, -6, 4, 3.2), PUPIL),
  ),
  ear: sheet.part([-12, -30, 12, 6], (pen) =>
    pen.fur("M-3 3C-12-7-8-20 0-26C8-20 12-7 3 3Z", {
      shade: 2,
      width: 2,
      fade: [3, -3],
      inside: () => pen.fill(leaf(0, -1, 0, -21, 7), 0xf59a9a, 0.75),
    }),
  ),
  earRoot: [-9, -16],
  earTilt: 1.1,
});

/** Where a figure meets the world: its shadow on land, and its ripples in water. */

import { WHITE } from "./colour";
import { oval } from "./paths";
import { Sheet } from "./sheet";

const sheet = new Sheet(2, 512);

/** The half width at which these are drawn. */
export const FOOTPRINT = 50;

export const shadow = sheet.part([-50, -16, 50, 16], (pen) =>
  pen.glow(0, 0, 50, 15, 0x2f3a24, 0.34),
);

export const ripples = sheet.part([-62, -24, 62, 18], (pen) => {
  pen.glow(0, -3, 60, 20, 0xd8f0f8, 0.5);
  pen.line(oval(0, -3, 56, 17), 1.6, WHITE, 0.55);
});

/** Drawn in front, to hide what is under water. */
export const wave = sheet.part([-56, -16, 56, 20], (pen) => {
  const crest = "M-46-10q7 6 15 2q8 7 16 2q8 6 15 0q8 6 16-1q8 4 15-2q8 3 15-2";
  pen.within(`${crest}L56 0V20H-56V0Z`, () => {
    for (let coat = 0; coat < 3; coat++) pen.glow(0, -3, 55, 21, 0x93c8de, 0.9);
  });
  pen.line(crest, 2.6, WHITE, 0.95);
});

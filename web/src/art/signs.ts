/** A sign by the head for a strong emotion, as a face is only a few pixels across. */

import { BERRY, CREAM, HONEY, INK, SKY } from "./colour";
import type { Emotion } from "./emoting";
import { cloud, oval, twinkle } from "./paths";
import type { Pen } from "./pen";
import { type Part, Sheet } from "./sheet";

const GLOOM = 0x8e9ab0;
const FLAT = { width: 1.8, shade: 0 };

const sheet = new Sheet(4, 1024);
const sign = (draw: (pen: Pen) => void) => sheet.part([-24, -24, 24, 24], draw);
const drop = (x: number, y: number) => `M${x} ${y - 12}c3 5 7 9 7 13a7 7 0 0 1-14 0c0-4 4-8 7-13Z`;

/** Happiness has none: it comes with every meal, and a grin and a bounce say enough. */
export const SIGNS: Partial<Record<Emotion, Part>> = {
  unhappiness: sign((pen) => {
    pen.rod("M-8 9l-2 7M1 10l-2 8M10 9l-2 7", 2.4, SKY, INK, 1);
    pen.shape(cloud(0, -5, 14, 7, 7), GLOOM, FLAT);
  }),
  hope: sign((pen) => {
    pen.shape(twinkle(-5, 4, 15), HONEY, FLAT);
    pen.shape(twinkle(12, -11, 8), CREAM, FLAT);
  }),
  fear: sign((pen) => {
    pen.shape(drop(-8, -4), SKY, FLAT);
    pen.shape(drop(9, 9), SKY, FLAT);
  }),
  surprise: sign((pen) => pen.shape(`M-5.5-18q5.5-3 11 0l-3 23h-5Z${oval(0, 14, 4)}`, BERRY, FLAT)),
  relief: sign((pen) => {
    pen.rod("M-19 12l8-4M-20 3l7-2", 2.2, CREAM, INK, 1);
    pen.shape(cloud(6, -2, 9, 7, 6), CREAM, FLAT);
  }),
  disappointment: sign((pen) => pen.rod("M-10-15v16M0-15v30M10-15v22", 3.4, GLOOM, INK, 1.5)),
};

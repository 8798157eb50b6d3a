/** How each emotion shows on any body. */

import { BERRY, CREAM, HONEY, INK, SKY } from "../../art/colour";
import type { Expression } from "../../art/expression";
import { cloud, oval, twinkle } from "../../art/paths";
import type { Pen } from "../../art/pen";
import { type Part, Sheet } from "../../art/sheet";
import type { Feeling } from "../../net/protocol";

export type Emotion = Feeling["emotion"];

const GLOOM = 0x8e9ab0;
const FLAT = { width: 1.8, shade: 0 };

const sheet = new Sheet(4, 1024);
const sign = (draw: (pen: Pen) => void) => sheet.part([-24, -24, 24, 24], draw);
const drop = (x: number, y: number) => `M${x} ${y - 12}c3 5 7 9 7 13a7 7 0 0 1-14 0c0-4 4-8 7-13Z`;

/** Happiness has none: it comes with every meal, and a grin and a bounce say enough. */
const SIGNS: Partial<Record<Emotion, Part>> = {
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

const { abs, sin } = Math;

const EXPRESSIONS: Record<Emotion, Omit<Expression, "strength">> = {
  happiness: {
    eyes: "open",
    mouth: "grin",
    adjust(it, felt, time) {
      it.droop -= 0.25 * felt;
      it.tail += 0.5 * felt * sin(11 * time);
      it.lift += 4 * felt * abs(sin(5 * time));
    },
  },
  unhappiness: {
    eyes: "sad",
    mouth: "frown",
    adjust(it, felt) {
      it.droop += 0.6 * felt;
      it.nod += 0.15 * felt;
      it.tail -= 0.4 * felt;
    },
  },
  hope: {
    eyes: "open",
    mouth: "smile",
    adjust(it, felt) {
      it.nod -= 0.3 * felt;
      it.stretch += 0.1 * felt;
      it.droop -= 0.35 * felt;
      it.tail += 0.4 * felt;
    },
  },
  fear: {
    eyes: "wide",
    mouth: "frown",
    adjust(it, felt, time) {
      it.lean += 0.04 * felt * sin(45 * time);
      it.stretch -= 0.12 * felt;
      it.droop += 0.7 * felt;
      it.tail -= 0.6 * felt;
    },
  },
  surprise: {
    eyes: "wide",
    mouth: "oh",
    adjust(it, felt) {
      it.stretch += 0.16 * felt;
      it.lean -= 0.14 * felt;
      it.droop -= 0.45 * felt;
    },
  },
  relief: {
    eyes: "happy",
    mouth: "oh",
    adjust(it, felt, time) {
      it.stretch += felt * (0.05 * sin(3 * time) - 0.05);
      it.nod -= 0.12 * felt;
      it.droop += 0.3 * felt;
    },
  },
  disappointment: {
    eyes: "sad",
    mouth: "flat",
    adjust(it, felt) {
      it.nod += 0.4 * felt;
      it.stretch -= 0.08 * felt;
      it.droop += 0.9 * felt;
      it.tail -= 0.6 * felt;
    },
  },
};

export function expressionOf(emotion: Emotion, strength: number): Expression {
  return { ...EXPRESSIONS[emotion], sign: SIGNS[emotion], strength };
}

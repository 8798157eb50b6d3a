/** How genes become a body's colours and proportions. */

import { clamp } from "../maths";
import type { ANATOMY, Look } from "../net/protocol";
import { blend, CREAM, coatColour, eyeColour, multiply } from "./colour";

/** Proportions run from 0 to 1. */
export interface Build extends Pick<Look, (typeof ANATOMY)[number]> {
  coat: number;
  /** The coat on the far side. */
  shaded: number;
  /** Of the belly, muzzle and spots, which lean toward the coat so as not to spoil camouflage. */
  pale: number;
  eye: number;
  legs: number;
  girth: number;
  ears: number;
  stripes: number;
  spots: number;
  fade: number;
}

const CONTRAST = 3.2;

/** Most creatures are middling, so the middle of a gene's range gets most of the change. */
export function proportion(gene: number): number {
  return clamp(0.5 + Math.tanh(CONTRAST * (gene - 0.5)) / (2 * Math.tanh(CONTRAST / 2)));
}

/** Likewise for markings, which are mostly faint. */
function boldness(gene: number): number {
  return clamp(gene) ** 0.75;
}

export function buildOf(look: Look): Build {
  const coat = coatColour(look);
  return {
    ...look,
    coat,
    shaded: multiply(coat, 0xe6d8d3),
    pale: blend(coat, CREAM, 0.74),
    eye: eyeColour(look),
    legs: proportion(look.legs),
    girth: proportion(look.girth),
    ears: proportion(look.ears),
    stripes: boldness(look.stripes),
    spots: boldness(look.spots),
  };
}

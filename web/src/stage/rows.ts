/** Reading a frame's rows of creatures. */

import { viridis } from "../art/colour";
import { ANATOMY, FEATURES, type Frame, type Look, NO_TINT, POSES } from "../net/protocol";
import { currentSetting } from "../state";

export type Creatures = Frame["creatures"];

export const WHOLE = 255; // a share of 1
export const EGG = POSES.indexOf("egg");
export const HELD = POSES.indexOf("held");
export const SWIM = POSES.indexOf("swim");
export const HIGHEST_RISE = 3.5; // tiles
const ALL_FEATURES = [...FEATURES, ...ANATOMY];
const MEAN_OF = 40; // creatures
const WITHOUT_THE_GENE = 0xb9b4aa;

export function isAdult(creatures: Creatures, row: number): boolean {
  return creatures.pose[row] !== EGG && creatures.growth[row] === WHOLE;
}

/** Tiles above its place at which it is drawn. Height is foreshortened, so that it stays in view. */
export function riseOf({ altitude }: Creatures, row: number): number {
  return altitude[row] > 0 ? (HIGHEST_RISE * altitude[row]) / (altitude[row] + HIGHEST_RISE) : 0;
}

export function tintColour(tint: number): number {
  return tint === NO_TINT ? WITHOUT_THE_GENE : viridis(tint / (NO_TINT - 1));
}

export function lookOf(creatures: Creatures, row: number): Look {
  const look = {
    stance: currentSetting().kinds[creatures.kind[row]]?.stance ?? "four_legged",
    guild: creatures.guild[row],
    height: creatures.height[row],
    fade: creatures.fade[row] / WHOLE,
  } as Look;
  for (const feature of ALL_FEATURES) look[feature] = creatures[feature][row] / WHOLE;
  return look;
}

/** The mean look of the first few from `first` on that are `wanted`. */
export function meanLook(
  creatures: Creatures,
  first: number,
  wanted: (row: number) => boolean,
): Look {
  const rows = [first];
  for (let row = first + 1; row < creatures.count && rows.length < MEAN_OF; row++) {
    if (wanted(row)) rows.push(row);
  }
  const look = lookOf(creatures, first);
  for (const feature of ALL_FEATURES) {
    const total = rows.reduce((sum, row) => sum + creatures[feature][row], 0);
    look[feature] = total / rows.length / WHOLE;
  }
  return look;
}

/** The same look, with a coat that shows a gene and nothing else. */
export function tinted(look: Look, tint: number): Look {
  const colour = tintColour(tint);
  const [red, green, blue] = [16, 8, 0].map((shift) => ((colour >> shift) & WHOLE) / WHOLE);
  return { ...look, red, green, blue, fade: 0, stripes: 0, spots: 0, patches: 0 };
}

/** Changes whenever the look does, and costs much less to work out. */
export function lookHash(creatures: Creatures, row: number): number {
  let hash = Math.round(creatures.height[row] * 200);
  const mix = (value: number) => {
    hash = (Math.imul(hash, 257) + value) | 0;
  };
  mix(creatures.fade[row]);
  mix(creatures.guild[row]);
  mix(creatures.tint[row]);
  for (const feature of ALL_FEATURES) mix(creatures[feature][row]);
  return hash;
}

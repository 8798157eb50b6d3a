/** The colour of the light through the day. */

import { easing, ramp } from "../maths";
import { blend, type Rgb } from "./colour";

export type Daylight = {
  /** What the world's colours are multiplied by, in the middle of the view and at its corners. */
  middle: Rgb;
  corners: Rgb;
  /** The light that then fills the shadows, so that even dark ground glows a little. */
  glow: Rgb;
};

/** From this much light up, the world has its own colours. */
export const BROAD_DAY = 0.66;

/** From midnight to broad day. A cosine lingers at its ends, so full night comes late. */
const HOURS: (Daylight & { light: number })[] = [
  {
    light: 0.05,
    middle: [0.58, 0.68, 0.76],
    corners: [0.24, 0.34, 0.56],
    glow: [0.01, 0.06, 0.27],
  },
  {
    light: 0.22,
    middle: [0.82, 0.76, 0.84],
    corners: [0.56, 0.48, 0.72],
    glow: [0.12, 0.04, 0.22],
  },
  { light: 0.4, middle: [1, 0.92, 0.86], corners: [0.99, 0.79, 0.68], glow: [0.22, 0.07, 0.03] },
  { light: BROAD_DAY, middle: [1, 1, 1], corners: [1, 1, 1], glow: [0, 0, 0] },
];

export function daylight(light: number): Daylight {
  const next = HOURS.findIndex((hour) => hour.light > light);
  if (next <= 0) return HOURS[next === 0 ? 0 : HOURS.length - 1];
  const [from, to] = [HOURS[next - 1], HOURS[next]];
  const share = ramp(light, from.light, to.light);
  return {
    middle: blend(from.middle, to.middle, share),
    corners: blend(from.corners, to.corners, share),
    glow: blend(from.glow, to.glow, share),
  };
}

const FOLLOWING_SECONDS = 0.25;
const SETTLING_SECONDS = 1.5;
const SHORTEST_DAY_SECONDS = 8; // real ones; quicker days would flash
const STEADY_LIGHT = 0.9;

/** The light to draw next, given the world's and the real seconds that a day now takes. */
export function nextLight(drawn: number, light: number, day: number, elapsed: number): number {
  return day > 0 && day < SHORTEST_DAY_SECONDS
    ? drawn + (STEADY_LIGHT - drawn) * easing(elapsed, SETTLING_SECONDS)
    : drawn + (light - drawn) * easing(elapsed, FOLLOWING_SECONDS);
}

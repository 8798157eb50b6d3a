/** The colour of the light through the day. */

import { blend, type Rgb } from "./colour";
import { ramp } from "./view";

export type Daylight = {
  /** What the world's colours are multiplied by. */
  filter: Rgb;
  /** What is then laid over them, so that even dark ground glows a little. */
  haze: Rgb;
  thickness: number;
};

/** By light, from midnight to broad day. A cosine lingers at its ends, so night comes late. */
const HOURS: (Daylight & { light: number })[] = [
  { light: 0.06, filter: [0.58, 0.64, 0.92], haze: [0.2, 0.27, 0.66], thickness: 0.22 },
  { light: 0.24, filter: [0.84, 0.72, 0.86], haze: [0.55, 0.33, 0.62], thickness: 0.16 },
  { light: 0.42, filter: [1, 0.85, 0.74], haze: [1, 0.56, 0.3], thickness: 0.12 },
  { light: 0.7, filter: [1, 1, 1], haze: [1, 0.8, 0.4], thickness: 0 },
];

export function daylight(light: number): Daylight {
  const next = HOURS.findIndex((hour) => hour.light > light);
  if (next <= 0) return HOURS[next === 0 ? 0 : HOURS.length - 1];
  const [from, to] = [HOURS[next - 1], HOURS[next]];
  const share = ramp(light, from.light, to.light);
  return {
    filter: blend(from.filter, to.filter, share),
    haze: blend(from.haze, to.haze, share),
    thickness: from.thickness + (to.thickness - from.thickness) * share,
  };
}

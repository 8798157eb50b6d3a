/** Randomness that is the same every time, so that scenery stays put. */

import { mix, ramp } from "../maths";

/** From 0 to 1, fixed by three whole numbers. */
export function hash(x: number, y: number, salt: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export type Random = (low: number, high: number) => number;

export function seededRandom(seed: number): Random {
  let throws = 0;
  return (low, high) => low + (high - low) * hash(seed, throws++, 0);
}

/** Smooth noise from 0 to 1, with one bump a unit. It repeats after `period` units. */
export function noise(x: number, y: number, salt: number, period = 4096): number {
  const west = Math.floor(x);
  const north = Math.floor(y);
  const east = (west + 1) % period;
  const south = (north + 1) % period;
  const across = ramp(x, west, west + 1);
  const upper = mix(hash(west, north, salt), hash(east, north, salt), across);
  const lower = mix(hash(west, south, salt), hash(east, south, salt), across);
  return mix(upper, lower, ramp(y, north, north + 1));
}

import { easing } from "../maths";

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

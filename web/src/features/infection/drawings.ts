/** The badges for the sick and the immune. Their outlines differ as much as their colours. */

import { oval } from "../../art/paths";
import { TURN } from "../../maths";
import type { Drawing } from "../../ui/kit/drawings";

const SPIKES = 8;

const spikyBall = Array.from({ length: 2 * SPIKES }, (_, corner) => {
  const [angle, radius] = [(corner / (2 * SPIKES)) * TURN, corner % 2 ? 7.6 : 11.2];
  return `${12 + radius * Math.cos(angle)} ${12 + radius * Math.sin(angle)}`;
});

/** A germ with a queasy face. */
export const SICK: Drawing = [
  [`M${spikyBall.join("L")}z`, "#e56be0"],
  [oval(9.3, 10, 0.5) + oval(14.7, 10, 0.5)],
  ["M8.5 15q1.2-1.8 2.3-.4t2.4 0t2.3.4"],
];

/** A shield with a tick. */
export const IMMUNE: Drawing = [
  ["M12 2.5c2.5 2 5 2.5 8 2.5 0 8-2 13.5-8 16.5C6 18.5 4 13 4 5c3 0 5.5-.5 8-2.5z", "#8fd8ff"],
  ["M8.5 11.5l2.7 3 4.5-6"],
];

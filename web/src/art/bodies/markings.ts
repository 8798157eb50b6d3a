/** Stripes and spots, which grow in number and size with their genes. */

import { clamp } from "../../maths";
import { WHITE } from "../colour";
import { leaf, oval } from "../paths";
import type { Pen } from "../pen";

/** How many degrees of each marking are baked. */
export const GRADES = 10;
export const DARK_FUR = 0x6b4a40;

/** A stripe starts at an edge and points inward. A spot has a centre and a radius. */
export type Stripe = readonly [x: number, y: number, toX: number, toY: number];
export type Spot = readonly [x: number, y: number, radius: number];

/** How far along the mark at `index` is. The first come early, and all are there by 1. */
const grown = (amount: number, index: number, count: number) =>
  clamp((amount - (0.62 * index) / count) * 1.7);

export function drawStripes(pen: Pen, stripes: readonly Stripe[], amount: number): void {
  stripes.forEach(([x, y, toX, toY], index) => {
    const size = grown(amount, index, stripes.length);
    if (size < 0.08) return;
    const [dx, dy] = [(toX - x) * (0.4 + 0.6 * size), (toY - y) * (0.4 + 0.6 * size)];
    pen.fill(leaf(x - dx, y - dy, x + dx, y + dy, 4 + 6 * size), DARK_FUR, 0.3 + 0.45 * amount);
  });
}

export function drawSpots(pen: Pen, spots: readonly Spot[], amount: number): void {
  spots.forEach(([x, y, radius], index) => {
    const size = grown(amount, index, spots.length);
    if (size < 0.08) return;
    const reach = radius * (0.35 + 0.65 * size);
    pen.fill(oval(x, y, reach, 0.88 * reach), WHITE, 0.92);
  });
}

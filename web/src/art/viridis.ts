/** The colours of a gene's range: viridis, which lightens steadily and suits colour blindness. */

import { clamp } from "../maths";
import { blend } from "./colour";

const STOPS = [0x482475, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725];

/** The colour, as 0xRRGGBB, at a share of the way from the lowest value to the highest. */
export function viridis(share: number): number {
  const along = clamp(share) * (STOPS.length - 1);
  const stop = Math.min(Math.floor(along), STOPS.length - 2);
  return blend(STOPS[stop], STOPS[stop + 1], along - stop);
}

/** The colours of a gene's range: viridis, which lightens steadily and suits colour blindness. */

const STOPS = [0x482475, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725];

/** The colour, as 0xRRGGBB, at a share of the way from the lowest value to the highest. */
export function rampColour(share: number): number {
  const along = Math.min(Math.max(share, 0), 1) * (STOPS.length - 1);
  const stop = Math.min(Math.floor(along), STOPS.length - 2);
  let colour = 0;
  for (const shift of [16, 8, 0]) {
    const from = (STOPS[stop] >> shift) & 255;
    const to = (STOPS[stop + 1] >> shift) & 255;
    colour |= Math.round(from + (to - from) * (along - stop)) << shift;
  }
  return colour;
}

/** Colours are 0xRRGGBB numbers, as Pixi's tints are. */

import { clamp, mix } from "../maths";
import type { Look } from "../net/protocol";

export const WHITE = 0xffffff;
export const INK = 0x4a3728;
export const CREAM = 0xfff6e2;
export const LEAF = 0x6f9e52;
export const SKY = 0x7db8d6;
export const HONEY = 0xe9b44c;
export const BERRY = 0xd1604f;

const red = (colour: number) => (colour >> 16) / 255;
const green = (colour: number) => ((colour >> 8) & 255) / 255;
const blue = (colour: number) => (colour & 255) / 255;
const byte = (share: number) => Math.round(255 * clamp(share));
const pack = (r: number, g: number, b: number) => (byte(r) << 16) | (byte(g) << 8) | byte(b);

export function blend(from: number, to: number, share: number): number {
  return pack(
    mix(red(from), red(to), share),
    mix(green(from), green(to), share),
    mix(blue(from), blue(to), share),
  );
}

export function multiply(one: number, other: number): number {
  return pack(red(one) * red(other), green(one) * green(other), blue(one) * blue(other));
}

export function css(colour: number, alpha = 1): string {
  return `rgba(${colour >> 16},${(colour >> 8) & 255},${colour & 255},${alpha})`;
}

/** Darker than this, a coat would swallow its own outline. */
const DARKEST = 0.13;
const MIDTONE_LIFT = 1.45;
const AGED = 0xdedad3;

/**
 * Blended genes drift to mud and random ones are garish, so dull colours are made richer, vivid
 * ones are held under `mostChroma`, and middle tones are lightened. Their order is kept.
 */
function enrich(r: number, g: number, b: number, mostChroma: number): number {
  const grey = 0.33 * r + 0.47 * g + 0.2 * b;
  const chroma = Math.max(r, g, b) - Math.min(r, g, b) + 1e-6;
  const richness = (mostChroma * Math.tanh((1.5 * chroma) / mostChroma)) / chroma;
  const light = mix(DARKEST, 1, 1 - (1 - grey) ** MIDTONE_LIFT);
  const channel = (gene: number) => light + (gene - grey) * richness;
  return pack(channel(r), channel(g), channel(b));
}

export function coatColour(look: Pick<Look, "red" | "green" | "blue" | "fade">): number {
  // No fur is magenta or lime, so those are drawn toward heather and moss.
  const magenta = Math.max(0, Math.min(look.red, look.blue) - look.green);
  const lime = look.green * Math.max(0, look.green - Math.max(look.red, look.blue));
  const red = look.red + 0.45 * lime;
  const green = look.green + 0.45 * magenta;
  const sunlit = multiply(enrich(red, green, look.blue, 0.37), 0xfffae6);
  return blend(sunlit, AGED, 0.85 * look.fade);
}

export function eyeColour(look: Look): number {
  return blend(enrich(look.eye_red, look.eye_green, look.eye_blue, 0.75), AGED, 0.4 * look.fade);
}

const VIRIDIS = [0x482475, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725];

/** Colours a share of a gene's range. Viridis lightens steadily and suits colour blindness. */
export function viridis(share: number): number {
  const along = clamp(share) * (VIRIDIS.length - 1);
  const stop = Math.min(Math.floor(along), VIRIDIS.length - 2);
  return blend(VIRIDIS[stop], VIRIDIS[stop + 1], along - stop);
}

import { mix } from "../maths";

/** Red, green and blue, from 0 to 1. */
export type Rgb = readonly [number, number, number];

export function rgb(hex: string): Rgb {
  const bits = Number.parseInt(hex.slice(1), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}

export function blend(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: number) => mix(from[index], to[index], share);
  return [channel(0), channel(1), channel(2)];
}

/** As 0xRRGGBB. */
export function packed([red, green, blue]: Rgb, brightness = 1): number {
  const byte = (level: number) => Math.min(255, Math.round(level * brightness * 255));
  return (byte(red) << 16) | (byte(green) << 8) | byte(blue);
}

export function difference(one: Rgb, other: Rgb): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);
}

/** The whole map, small, for the minimap. */

import { blend, type Rgb } from "./colour";
import { SUN, type Survey } from "./survey";

const MOST_PIXELS = 256; // along a side
const SHALLOWS: Rgb = [0.72, 0.93, 0.84];

export function drawPicture(canvas: HTMLCanvasElement, survey: Survey, water: Rgb): void {
  const { width, height, paints, palette, relief } = survey;
  const stride = Math.max(1, Math.max(width, height) / MOST_PIXELS);
  canvas.width = Math.ceil(width / stride);
  canvas.height = Math.ceil(height / stride);
  const image = new ImageData(canvas.width, canvas.height);
  const depths = [0.5, 0.25, 0.1, 0].map((share) => blend(water, SHALLOWS, share));
  for (let y = 0, at = 0; y < canvas.height; y++) {
    for (let x = 0; x < canvas.width; x++) {
      const tile = Math.floor(y * stride) * width + Math.floor(x * stride);
      const shore = survey.shore(tile);
      const wet = shore < 0;
      const colour = wet
        ? (depths[Math.floor(-shore)] ?? water)
        : palette.paints[paints[tile]].colour;
      const brightness = wet ? 255 : 255 + 0.35 * (relief[4 * tile + SUN] - 128);
      for (const level of colour) image.data[at++] = level * brightness;
      image.data[at++] = 255;
    }
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

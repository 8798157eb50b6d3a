/** Every sketch, drawn once on one texture, which all landscapes share. */

import { CanvasSource, Rectangle, Texture } from "pixi.js";
import { dice } from "./chance";
import type { Pen } from "./pen";
import { PLANTS } from "./plants";
import { UNDERGROWTH } from "./undergrowth";

export const SKETCHES = { ...PLANTS, ...UNDERGROWTH };
export type SketchName = keyof typeof SKETCHES;

export const PIXELS_A_TILE = 210;
const SIZE = 2048;
const GAP = 24; // so that neighbours don't bleed together in the smaller mipmaps

let baked: Record<SketchName, Texture> | undefined;

/** Each texture is anchored at its sketch's root. */
export function atlas(): Record<SketchName, Texture> {
  baked ??= bake();
  return baked;
}

function bake(): Record<SketchName, Texture> {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = SIZE;
  // Drawing these paths in software is quicker than compiling the GPU's shaders for them.
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as Pen;
  pen.lineCap = pen.lineJoin = "round";
  const source = new CanvasSource({ resource: canvas, autoGenerateMipmaps: true });
  const tallestFirst = Object.entries(SKETCHES).sort(
    ([, { box: one }], [, { box: other }]) => other[1] + other[2] - one[1] - one[2],
  );
  let [x, y, shelfEnd] = [GAP, GAP, 0];
  const textures = tallestFirst.map(([name, { box, draw }], index) => {
    const [width, above, below] = box.map((tiles) => tiles * PIXELS_A_TILE);
    if (x + width > SIZE) [x, y] = [GAP, shelfEnd];
    const frame = new Rectangle(x, y, width, above + below);
    pen.setTransform(PIXELS_A_TILE, 0, 0, PIXELS_A_TILE, x + width / 2, y + above);
    draw(pen, dice(index));
    x = frame.right + GAP;
    shelfEnd = Math.max(shelfEnd, frame.bottom + GAP);
    return [
      name,
      new Texture({ source, frame, defaultAnchor: { x: 0.5, y: above / frame.height } }),
    ];
  });
  return Object.fromEntries(textures);
}

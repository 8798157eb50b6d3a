/** Every sketch, drawn once on one texture, which all landscapes share. */

import { CanvasSource, Rectangle, Texture } from "pixi.js";
import { dice } from "./chance";
import type { Pen, Sketch } from "./pen";
import { PLANTS } from "./plants";
import { UNDERGROWTH } from "./undergrowth";

export const SKETCHES = { ...PLANTS, ...UNDERGROWTH };
export type SketchName = keyof typeof SKETCHES;

export const PIXELS_A_TILE = 220;
const WIDTH = 2048;
const GAP = 24; // so that neighbours don't bleed together in the smaller mipmaps

let baked: Record<SketchName, Texture> | undefined;

/** Each texture is anchored at its sketch's root. */
export function atlas(): Record<SketchName, Texture> {
  baked ??= bake();
  return baked;
}

function bake(): Record<SketchName, Texture> {
  const placed = shelve();
  const canvas = document.createElement("canvas");
  canvas.width = WIDTH;
  canvas.height = Math.ceil(Math.max(...placed.map(({ frame }) => frame.bottom)) / 256) * 256;
  // Drawing these paths in software is quicker than compiling the GPU's shaders for them.
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as Pen;
  pen.lineCap = pen.lineJoin = "round";
  const source = new CanvasSource({ resource: canvas, autoGenerateMipmaps: true });
  const textures = placed.map(({ name, sketch, frame }, index) => {
    const above = sketch.box[1] * PIXELS_A_TILE;
    pen.setTransform(
      PIXELS_A_TILE,
      0,
      0,
      PIXELS_A_TILE,
      frame.x + frame.width / 2,
      frame.y + above,
    );
    sketch.draw(pen, dice(index));
    return [
      name,
      new Texture({ source, frame, defaultAnchor: { x: 0.5, y: above / frame.height } }),
    ];
  });
  return Object.fromEntries(textures);
}

/** Lays the sketches out in rows, the tallest first. */
function shelve(): { name: string; sketch: Sketch; frame: Rectangle }[] {
  const heightOf = ({ box }: Sketch) => (box[1] + box[2]) * PIXELS_A_TILE;
  const sketches = Object.entries(SKETCHES).sort(
    ([, one], [, other]) => heightOf(other) - heightOf(one),
  );
  let [x, y, nextShelf] = [GAP, GAP, 0];
  return sketches.map(([name, sketch]) => {
    const width = sketch.box[0] * PIXELS_A_TILE;
    if (x + width > WIDTH) [x, y] = [GAP, nextShelf];
    const frame = new Rectangle(x, y, width, heightOf(sketch));
    x = frame.right + GAP;
    nextShelf = Math.max(nextShelf, frame.bottom + GAP);
    return { name, sketch, frame };
  });
}

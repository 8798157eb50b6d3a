/** Every sketch, drawn once on one texture, which all landscapes share. */

import { CanvasSource, Texture } from "pixi.js";
import { contextOf } from "../art/canvas";
import { packAtlas } from "../art/textures";
import { PLANTS } from "./plants";
import { seededRandom } from "./random";
import { UNDERGROWTH } from "./undergrowth";

export const SKETCHES = { ...PLANTS, ...UNDERGROWTH };
export type SketchName = keyof typeof SKETCHES;

export const PIXELS_A_TILE = 220;
const WIDTH = 2048;

let baked: Record<SketchName, Texture> | undefined;

/** Each texture is anchored at its sketch's root. */
export function atlas(): Record<SketchName, Texture> {
  baked ??= bake();
  return baked;
}

function bake(): Record<SketchName, Texture> {
  const { canvas, frames } = packAtlas(
    Object.entries(SKETCHES),
    ([, { box }]) => [box[0] * PIXELS_A_TILE, (box[1] + box[2]) * PIXELS_A_TILE],
    WIDTH,
  );
  const pen = contextOf(canvas);
  pen.lineCap = pen.lineJoin = "round";
  const source = new CanvasSource({ resource: canvas, autoGenerateMipmaps: true });
  const textures = frames.map(([[name, sketch], frame], index) => {
    const above = sketch.box[1] * PIXELS_A_TILE;
    const [x, y] = [frame.x + frame.width / 2, frame.y + above];
    pen.setTransform(PIXELS_A_TILE, 0, 0, PIXELS_A_TILE, x, y);
    sketch.draw(pen, seededRandom(index));
    const defaultAnchor = { x: 0.5, y: above / frame.height };
    return [name, new Texture({ source, frame, defaultAnchor })];
  });
  return Object.fromEntries(textures);
}

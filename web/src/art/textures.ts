/** Textures made of drawings. Portraits don't use them, and so need no Pixi. */

import { CanvasSource, Rectangle, Texture } from "pixi.js";
import { canvasOf, contextOf } from "./canvas";
import { Pen } from "./pen";
import type { Part, Sheet } from "./sheet";

/** Returns what gives the texture, which is painted when it is first needed. */
export function lazyTexture(
  width: number,
  height: number,
  paint: (pen: CanvasRenderingContext2D) => void,
): () => Texture {
  let texture: Texture | undefined;
  return () => {
    if (texture) return texture;
    const canvas = canvasOf(width, height);
    paint(contextOf(canvas));
    texture = Texture.from({ resource: canvas, autoGenerateMipmaps: true });
    return texture;
  };
}

/** Pixels between drawings, so that they stay apart in the smaller mipmaps. */
const GUTTER = 24;

/** Packs drawings in rows, the tallest first, on a new canvas that is `across` pixels wide. */
export function packAtlas<Drawing>(
  drawings: Drawing[],
  pixelsOf: (drawing: Drawing) => [width: number, height: number],
  across: number,
): { canvas: HTMLCanvasElement; frames: [Drawing, Rectangle][] } {
  const frames: [Drawing, Rectangle][] = [];
  let [x, y, bottom] = [GUTTER, GUTTER, 0];
  for (const drawing of drawings.toSorted((one, other) => pixelsOf(other)[1] - pixelsOf(one)[1])) {
    const [width, height] = pixelsOf(drawing);
    if (x + width + GUTTER > across) [x, y] = [GUTTER, bottom];
    frames.push([drawing, new Rectangle(x, y, width, height)]);
    x += Math.ceil(width) + GUTTER;
    bottom = Math.max(bottom, y + Math.ceil(height) + GUTTER);
  }
  // A round height halves evenly, which keeps the mipmaps in register.
  return { canvas: canvasOf(across, Math.ceil(bottom / 64) * 64), frames };
}

const baked = new Map<Part, Texture>();

/** A sheet's parts are baked together, when the first of them is needed. */
export function textureOf(part: Part): Texture {
  if (!baked.has(part)) bake(part.sheet);
  return baked.get(part) as Texture;
}

function bake({ parts, density, width: across }: Sheet): void {
  const { canvas, frames } = packAtlas(
    parts,
    ({ width, height }) => [width * density, height * density],
    across,
  );
  const context = contextOf(canvas);
  const source = new CanvasSource({ resource: canvas, resolution: 1, autoGenerateMipmaps: true });
  for (const [part, frame] of frames) {
    context.setTransform(density, 0, 0, density, frame.x, frame.y);
    context.translate(-part.box[0], -part.box[1]);
    part.draw(new Pen(context));
    baked.set(part, new Texture({ source, frame }));
  }
}

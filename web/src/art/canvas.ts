/** Canvases to draw on, and the textures that are made of them. */

import { Rectangle, Texture } from "pixi.js";

export function canvasOf(width: number, height = width): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  // Drawing paths in software is quicker than compiling the GPU's shaders for them.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser can't draw on a canvas.");
  return context;
}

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

/** Drawings, baked together into one mipmapped texture when the first of them is needed. */

import { CanvasSource, Texture } from "pixi.js";
import { contextOf, packAtlas } from "./canvas";
import { Pen } from "./pen";

/** Drawings are measured in hundredths of a tile. */
export const UNITS_PER_TILE = 100;

/** What a drawing covers, about the point on which it turns. */
export type Box = readonly [left: number, top: number, right: number, bottom: number];

export class Part {
  baked: Texture | undefined;

  constructor(
    readonly sheet: Sheet,
    readonly box: Box,
    readonly draw: (pen: Pen) => void,
  ) {}

  get texture(): Texture {
    if (!this.baked) this.sheet.bake();
    return this.baked as Texture;
  }

  get width(): number {
    return this.box[2] - this.box[0];
  }

  get height(): number {
    return this.box[3] - this.box[1];
  }
}

export class Sheet {
  private readonly parts: Part[] = [];

  /** `density` is pixels to a unit, and `width` is in pixels. */
  constructor(
    readonly density: number,
    private readonly width = 2048,
  ) {}

  part(box: Box, draw: (pen: Pen) => void): Part {
    const part = new Part(this, box, draw);
    this.parts.push(part);
    return part;
  }

  /** One drawing at even steps of an amount from 0 to 1. Returns what picks the nearest. */
  graded(
    steps: number,
    box: Box | ((amount: number) => Box),
    draw: (pen: Pen, amount: number) => void,
  ): (amount: number) => Part {
    const parts = Array.from({ length: steps }, (_, step) => {
      const amount = step / (steps - 1);
      return this.part(typeof box === "function" ? box(amount) : box, (pen) => draw(pen, amount));
    });
    return (amount) => parts[Math.round(amount * (steps - 1))];
  }

  bake(): void {
    const { canvas, frames } = packAtlas(
      this.parts,
      ({ width, height }) => [width * this.density, height * this.density],
      this.width,
    );
    const context = contextOf(canvas);
    const source = new CanvasSource({ resource: canvas, resolution: 1, autoGenerateMipmaps: true });
    for (const [part, frame] of frames) {
      context.setTransform(this.density, 0, 0, this.density, frame.x, frame.y);
      context.translate(-part.box[0], -part.box[1]);
      part.draw(new Pen(context));
      part.baked = new Texture({ source, frame });
    }
  }
}

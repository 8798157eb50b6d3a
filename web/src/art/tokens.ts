/** Creatures from afar: a body standing still, in white and as one sprite, with a bold outline. */

import { CanvasSource, Rectangle, Texture } from "pixi.js";
import { TURN } from "../maths";
import type { Look } from "../net/protocol";
import { bodyOf } from "./bodies/bodies";
import { egg } from "./bodies/egg";
import { buildOf } from "./build";
import { canvasOf, contextOf } from "./canvas";
import { css, INK, WHITE } from "./colour";
import { paint, piecesOf } from "./portrait";
import type { Body } from "./rig";
import { UNITS_PER_TILE } from "./sheet";

/** In pixels, with a margin that keeps cells apart in the smaller mipmaps. */
const CELL = { width: 128, height: 128, feet: 112 };
const ATLAS_PIXELS = 1024;
const DENSITY = 0.45; // pixels a unit
const OUTLINE = 2.4; // units
const OUTLINE_STAMPS = 8;

export const TOKEN_PIXELS_A_TILE = DENSITY * UNITS_PER_TILE;
/** Where its feet are, as a share of the way down its texture. */
export const TOKEN_FEET = CELL.feet / CELL.height;

/** One cell's picture. */
function drawn(body: Body, look: Look): HTMLCanvasElement {
  const { width, height, feet } = CELL;
  const [figure, token] = [canvasOf(width, height), canvasOf(width, height)];
  const marks = body === egg || look.stance === "upright" ? { stripes: 0, spots: 0 } : {};
  const build = {
    ...buildOf(look),
    ...marks,
    coat: WHITE,
    pale: WHITE,
    shaded: 0xe6d8d3,
    eye: INK,
    fade: 0,
  };
  const place = new DOMMatrix().translate(width / 2, feet).scale(DENSITY * body.stature);
  paint(contextOf(figure), piecesOf(body, build, body === egg ? 0 : 1), place);

  const context = contextOf(token);
  for (let step = 0; step < OUTLINE_STAMPS; step++) {
    const [angle, reach] = [(TURN * step) / OUTLINE_STAMPS, OUTLINE * DENSITY];
    context.drawImage(figure, reach * Math.cos(angle), reach * Math.sin(angle));
  }
  context.globalCompositeOperation = "source-in";
  context.fillStyle = css(INK);
  context.fillRect(0, 0, width, height);
  context.globalCompositeOperation = "source-over";
  context.drawImage(figure, 0, 0);
  return token;
}

/** Tokens to be tinted, as large as a figure of height 1. They share a source, for one draw call. */
export class TokenAtlas {
  readonly cells: Texture[] = [];
  private readonly canvas = canvasOf(ATLAS_PIXELS);
  private readonly source = new CanvasSource({
    resource: this.canvas,
    resolution: 1,
    autoGenerateMipmaps: true,
  });

  constructor() {
    const { width, height } = CELL;
    for (let y = 0; y < ATLAS_PIXELS; y += height) {
      for (let x = 0; x < ATLAS_PIXELS; x += width) {
        const frame = new Rectangle(x, y, width, height);
        this.cells.push(new Texture({ source: this.source, frame }));
      }
    }
  }

  draw(cell: Texture, look: Look, isEgg = false): void {
    const { x, y, width, height } = cell.frame;
    const context = contextOf(this.canvas);
    context.clearRect(x, y, width, height);
    context.drawImage(drawn(isEgg ? egg : bodyOf(look), look), x, y);
  }

  /** Call after drawing. */
  upload(): void {
    this.source.update();
  }

  destroy(): void {
    this.source.destroy();
  }
}

/** What a key leaves off each side of a cell, and off its top, in pixels. */
const KEY_CROP = { side: 12, top: 36 };

/** Copies a cell to a canvas of its own, for a key. That is much quicker than drawing it again. */
export function copyToken(canvas: HTMLCanvasElement, { source, frame }: Texture, coat: number) {
  const width = CELL.width - 2 * KEY_CROP.side;
  const height = CELL.feet + 6 - KEY_CROP.top;
  const context = contextOf(Object.assign(canvas, { width, height }));
  const [x, y] = [frame.x + KEY_CROP.side, frame.y + KEY_CROP.top];
  context.fillStyle = css(coat);
  context.fillRect(0, 0, width, height);
  for (const operation of ["multiply", "destination-in"] as const) {
    context.globalCompositeOperation = operation;
    context.drawImage(source.resource, x, y, width, height, 0, 0, width, height);
  }
}

/** Creatures from afar: each body standing still, in white and as one sprite, with a bold outline. */

import type { Texture } from "pixi.js";
import { TURN } from "../maths";
import type { Look } from "../net/protocol";
import { bodyOf } from "./bodies/bodies";
import { egg } from "./bodies/egg";
import type { Build } from "./build";
import { contextOf } from "./canvas";
import { INK, WHITE } from "./colour";
import { Pen } from "./pen";
import { piecesOf } from "./portrait";
import type { Body } from "./rig";
import { type Box, type Part, Sheet, UNITS_PER_TILE } from "./sheet";

const BOX: Box = [-128, -208, 128, 16];
const OUTLINE = 2.4; // units
const OUTLINE_STAMPS = 8;
const PLAIN: Build = {
  coat: WHITE,
  shaded: 0xe6d8d3,
  pale: WHITE,
  eye: INK,
  legs: 0.5,
  girth: 0.5,
  ears: 0.5,
  stripes: 0,
  spots: 0,
  fade: 0,
};

const sheet = new Sheet(0.375, 512);

export const TOKEN_PIXELS_A_TILE = sheet.density * UNITS_PER_TILE;
/** Where its feet are, as a share of the way down its texture. */
export const TOKEN_FEET = BOX[1] / (BOX[1] - BOX[3]);

function draw(pen: Pen, body: Body, coat: number): void {
  const pieces = piecesOf(body, { ...PLAIN, coat, pale: coat }, body === egg ? 0 : 1);
  const stamp = (x: number, y: number, colour?: number) => {
    const place = new DOMMatrix().translate(x, y).scale(body.stature);
    for (const { part, tint, matrix } of pieces) {
      pen.placed(place.multiply(matrix), colour ?? tint, part.draw);
    }
  };
  for (let step = 0; step < OUTLINE_STAMPS; step++) {
    const angle = (TURN * step) / OUTLINE_STAMPS;
    stamp(OUTLINE * Math.cos(angle), OUTLINE * Math.sin(angle), INK);
  }
  stamp(0, 0);
}

const BODIES = [
  egg,
  bodyOf({ stance: "upright", guild: 0 }),
  ...[0, 1, 2].map((guild) => bodyOf({ stance: "four_legged", guild })),
];
const TOKENS = new Map(BODIES.map((body) => [body, sheet.part(BOX, (p) => draw(p, body, WHITE))]));

/** White, to be tinted. All share one source, and are as large as a figure of height 1. */
export function tokenTexture(stance: Look["stance"] | "egg", guild: number): Texture {
  return (TOKENS.get(stance === "egg" ? egg : bodyOf({ stance, guild })) as Part).texture;
}

/** The same drawing on a canvas of its own, for a key. */
export function drawToken(
  canvas: HTMLCanvasElement,
  look: Pick<Look, "stance" | "guild">,
  coat: number,
): void {
  const [left, top, right, bottom] = BOX;
  canvas.width = (right - left) * sheet.density;
  canvas.height = (bottom - top) * sheet.density;
  const context = contextOf(canvas);
  context.scale(sheet.density, sheet.density);
  context.translate(-left, -top);
  draw(new Pen(context), bodyOf(look), coat);
}

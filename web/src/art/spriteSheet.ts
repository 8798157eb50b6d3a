/** A creature's poses as one picture, for use in another game. */

import { TURN } from "../maths";
import type { Look } from "../net/protocol";
import { bodyOf } from "./bodies/bodies";
import { buildOf } from "./build";
import { canvasOf, contextOf } from "./canvas";
import { boundsOf, fitting, paint, piecesOf } from "./portrait";
import { REACTIONS, type Reaction } from "./reactions";
import { type Body, type Pose, type Posture, restingPosture } from "./rig";

/** In a row. They span a second, which is one cycle of steps. */
const FRAMES = 8;
const CELL_PIXELS = 192;

const ROWS: Record<Look["stance"], (Pose | Reaction)[]> = {
  // biome-ignore format: a list of words
  four_legged: [
    "idle", "walk", "flee", "chase", "graze", "browse", "drink", "sleep", "attack", "hit", "die",
  ],
  upright: ["idle", "walk", "flee", "eat", "drink", "sleep", "play", "talk", "dance", "delight"],
};

const isReaction = (name: Pose | Reaction): name is Reaction => name in REACTIONS;

function postureOf(body: Body, name: Pose | Reaction, share: number): Posture {
  const posture = restingPosture();
  if (isReaction(name)) REACTIONS[name](posture, share);
  else body.moves[name]?.(posture, { time: share, stride: TURN * share, growth: 1 });
  return posture;
}

/** A row of frames for each pose, on a clear ground. The feet are at one place in every cell. */
export function drawSpriteSheet(look: Look): HTMLCanvasElement {
  const [body, build] = [bodyOf(look), buildOf(look)];
  const rows = ROWS[look.stance].map((name) =>
    Array.from({ length: FRAMES }, (_, frame) =>
      piecesOf(body, build, 1, postureOf(body, name, frame / FRAMES)),
    ),
  );
  const fit = fitting(boundsOf(rows.flat(2)), CELL_PIXELS, CELL_PIXELS);
  const canvas = canvasOf(FRAMES * CELL_PIXELS, rows.length * CELL_PIXELS);
  rows.forEach((frames, row) => {
    frames.forEach((pieces, frame) => {
      const cell = new DOMMatrix().translate(frame * CELL_PIXELS, row * CELL_PIXELS);
      paint(contextOf(canvas), pieces, cell.multiply(fit));
    });
  });
  return canvas;
}

/** The sprite sheet as a PNG file. */
export function spriteSheet(look: Look): Promise<Blob> {
  return new Promise((resolve, reject) =>
    drawSpriteSheet(look).toBlob((png) =>
      png ? resolve(png) : reject(new Error("This browser couldn't make the picture.")),
    ),
  );
}

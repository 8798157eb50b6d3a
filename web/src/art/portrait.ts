/** A creature on a 2D canvas. It is drawn afresh from its parts, and so is sharp at any size. */

import type { Look } from "../net/protocol";
import { bodyOf } from "./bodies/bodies";
import { egg as eggBody } from "./bodies/egg";
import { type Build, buildOf } from "./build";
import { contextOf } from "./canvas";
import { Pen } from "./pen";
import { type Body, type PartSink, restingPosture } from "./rig";
import type { Part } from "./sheet";

interface Placed {
  part: Part;
  tint: number;
  matrix: DOMMatrix;
}

/** A body's parts, from the back to the front. */
export function piecesOf(body: Body, build: Build, growth: number, posture = restingPosture()) {
  const pieces: Placed[] = [];
  const sink: PartSink = {
    put(part, tint, { x, y, cos, sin, scaleX, scaleY }) {
      const matrix = new DOMMatrix([cos, sin, -sin, cos, x, y]);
      pieces.push({ part, tint, matrix: matrix.scale(scaleX, scaleY) });
    },
  };
  body.draw(sink, build, posture, growth);
  return pieces;
}

export function boundsOf(pieces: Placed[]): DOMRect {
  // The middles of a box's sides hug a rounded part more closely than its corners do.
  const points = pieces.flatMap(({ part, matrix }) => {
    const [left, top, right, bottom] = part.box;
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const sides = [
      { x: left, y },
      { x: right, y },
      { x, y: top },
      { x, y: bottom },
    ];
    return sides.map((side) => matrix.transformPoint(side));
  });
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/** The share of the canvas that the creature spans. */
const FILL = 0.92;

/** Centres `bounds` in a frame of so many pixels. */
export function fitting({ x, y, width, height }: DOMRect, across: number, down: number): DOMMatrix {
  return new DOMMatrix()
    .translate(across / 2, down / 2)
    .scale(FILL * Math.min(across / width, down / height))
    .translate(-x - width / 2, -y - height / 2);
}

export function paint(context: CanvasRenderingContext2D, pieces: Placed[], at: DOMMatrix): void {
  const pen = new Pen(context);
  for (const { part, tint, matrix } of pieces) pen.placed(at.multiply(matrix), tint, part.draw);
}

/** On a canvas of so few pixels, an upright creature shows only this share of its height. */
const BUST = { pixels: 112, share: 0.76 };

export function drawPortrait(canvas: HTMLCanvasElement, look: Look, egg = false): void {
  const pieces = piecesOf(egg ? eggBody : bodyOf(look), buildOf(look), egg ? 0 : 1);
  const bounds = boundsOf(pieces);
  const bust = !egg && look.stance === "upright" && canvas.height <= BUST.pixels;
  if (bust) bounds.height *= BUST.share;
  const context = contextOf(canvas);
  context.reset();
  paint(context, pieces, fitting(bounds, canvas.width, canvas.height));
}

/** What a plate shows, in units, unless the creature needs more. */
const PLATE = { width: 190, top: -140, bottom: 6 };

/** The whole creature, on a ground line and at a scale that are the same for most others. */
export function drawStanding(canvas: HTMLCanvasElement, look: Look): void {
  const pieces = piecesOf(bodyOf(look), buildOf(look), 1);
  const { left, top, right } = boundsOf(pieces);
  const width = Math.max(right - left, PLATE.width);
  const y = Math.min(top, PLATE.top);
  const bounds = new DOMRect((left + right - width) / 2, y, width, PLATE.bottom - y);
  paint(contextOf(canvas), pieces, fitting(bounds, canvas.width, canvas.height));
}

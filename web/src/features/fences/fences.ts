/** Posts and rails. Each line of the map is one drawing, so that it sorts among the creatures. */

import { Graphics } from "pixi.js";
import { blend, INK } from "../../art/colour";
import type { Layer } from "../../feature";
import { clamp } from "../../maths";
import type { FenceInfo, Land } from "../../net/protocol";
import type { Scene } from "../../stage/scene";
import { currentSetting } from "../../state";

/** In tiles. */
const [POST, RAIL, OUTLINE, RAIL_GAP] = [0.15, 0.09, 0.02, 0.3];
const SHADOW = { color: 0x2f3a24, alpha: 0.16 };

interface Span {
  x: number;
  y: number;
  runsSouth: boolean;
  colour: number;
  /** As drawn, which is foreshortened. */
  height: number;
}

function lookOf({ colour, height }: FenceInfo) {
  return { colour: Number.parseInt(colour.slice(1), 16), height: clamp(0.7 * height, 0.3, 1.6) };
}

function plank(pen: Graphics, x: number, y: number, width: number, height: number, colour: number) {
  pen.rect(x - OUTLINE, y - OUTLINE, width + 2 * OUTLINE, height + 2 * OUTLINE).fill(INK);
  pen.rect(x, y, width, height).fill(colour);
}

function post(pen: Graphics, x: number, y: number, { colour, height }: Span): void {
  plank(pen, x - POST / 2, y - height, POST, height, colour);
  pen.rect(x - POST / 2, y - height, POST, 0.07).fill(blend(colour, 0xffffff, 0.4));
}

function drawLine(spans: Span[]): Graphics {
  const pen = new Graphics({ zIndex: spans[0].y });
  for (const { x, y, runsSouth } of spans) {
    if (runsSouth) pen.rect(x, y, 0.26, 1).fill(SHADOW);
    else pen.rect(x, y, 1, 0.2).fill(SHADOW);
  }
  for (const { x, y, runsSouth, colour, height } of spans) {
    if (runsSouth) continue;
    for (let up = height - 0.12; up > 0.15; up -= RAIL_GAP) {
      plank(pen, x, y - up, 1, RAIL, blend(colour, 0xffffff, 0.22));
    }
  }
  for (const span of spans) {
    const { x, y, runsSouth, colour, height } = span;
    post(pen, x, y, span);
    if (runsSouth)
      plank(pen, x - RAIL / 2, y - height + 0.14, RAIL, 1, blend(colour, 0xffffff, 0.22));
    post(pen, runsSouth ? x : x + 1, runsSouth ? y + 1 : y, span);
  }
  return pen;
}

export class Fences implements Layer {
  private shown?: Land["fences"];
  private lines: Graphics[] = [];

  constructor(private readonly scene: Scene) {}

  update(): void {
    const { land, standing } = this.scene.scenery;
    if (!land || land.fences === this.shown) return;
    this.shown = land.fences;
    for (const line of this.lines) line.destroy();
    const { x, y, to_y, fence, count } = land.fences;
    const looks = currentSetting().fences.map(lookOf);
    const byLine = new Map<number, Span[]>();
    for (let row = 0; row < count; row++) {
      const span = { x: x[row], y: y[row], runsSouth: to_y[row] > y[row], ...looks[fence[row]] };
      const line = byLine.get(span.y) ?? [];
      byLine.set(span.y, line);
      line.push(span);
    }
    this.lines = [...byLine.values()].map((spans) => standing.addChild(drawLine(spans)));
  }
}

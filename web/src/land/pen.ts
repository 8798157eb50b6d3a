/** Strokes that scenery is drawn with. Units are tiles, and the origin is where a thing is rooted. */

import { TURN } from "../maths";
import type { Random } from "./random";

export type Pen = CanvasRenderingContext2D;

export type Sketch = {
  /** Tiles that it covers from side to side, above its root, and below. */
  box: [width: number, above: number, below: number];
  draw(pen: Pen, random: Random): void;
};

export type Tones = { line: string; dark: string; mid: string; light: string };

export const INK = "#4a3728";
/** For what takes its colour from the ground that it grows on. */
export const GREYS: Tones = { line: "#6c7468", dark: "#a3b0ac", mid: "#cdd3c6", light: "#f6f4d8" };

export function oval(
  pen: Pen,
  colour: string,
  x: number,
  y: number,
  wide: number,
  tall = wide,
  tilt = 0,
): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, wide, tall, tilt, 0, TURN);
  pen.fill();
}

export function shadow(pen: Pen, wide: number, tall = wide * 0.3): void {
  oval(pen, "#23352e2e", wide * 0.08, 0, wide, tall);
}

export function stroke(pen: Pen, path: Path2D | string, colour: string, weight: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = weight;
  pen.stroke(new Path2D(path));
}

/** Fills a path, with a line around the outside if one is given. */
export function shape(
  pen: Pen,
  path: Path2D | string,
  colour: string,
  line?: string,
  weight = 0.02,
): void {
  if (line) stroke(pen, path, line, 2 * weight);
  pen.fillStyle = colour;
  pen.fill(new Path2D(path));
}

export function clipped(pen: Pen, path: Path2D | string, draw: () => void): void {
  pen.save();
  pen.clip(new Path2D(path));
  draw();
  pen.restore();
}

/** An oval with a scalloped edge, as of a cloud. */
export function puff(
  random: Random,
  x: number,
  y: number,
  wide: number,
  tall: number,
  lobes: number,
): string {
  const start = random(0, TURN);
  const corners = Array.from({ length: lobes }, (_, lobe) => {
    const angle = start + ((lobe + random(-0.2, 0.2)) / lobes) * TURN;
    const reach = random(0.86, 0.95);
    return [x + Math.cos(angle) * wide * reach, y + Math.sin(angle) * tall * reach];
  });
  const arcs = corners.map(([fromX, fromY], lobe) => {
    const [toX, toY] = corners[(lobe + 1) % lobes];
    const radius = 0.6 * Math.hypot(toX - fromX, toY - fromY);
    return `A${radius} ${radius} 0 0 1 ${toX} ${toY}`;
  });
  return `M${corners[0].join(" ")}${arcs.join("")}Z`;
}

/** A pointed leaf from its stalk, at an angle clockwise from upright. */
export function leaf(x: number, y: number, length: number, angle: number, plump = 0.4): string {
  const [alongX, alongY] = [Math.sin(angle) * length, -Math.cos(angle) * length];
  const bulge = (side: number) =>
    `${x + alongX / 2 - side * alongY} ${y + alongY / 2 + side * alongX}`;
  return `M${x} ${y}Q${bulge(plump)} ${x + alongX} ${y + alongY}Q${bulge(-plump)} ${x} ${y}Z`;
}

/** A blade of grass that curves over to one side. */
export function blade(x: number, tall: number, lean: number, wide: number): string {
  const bend = x + lean * 0.15;
  return `M${x - wide} 0Q${bend - wide} ${-tall * 0.65} ${x + lean} ${-tall}Q${bend + wide} ${-tall * 0.55} ${x + wide} 0Q${x} ${1.4 * wide} ${x - wide} 0Z`;
}

export function blossom(
  pen: Pen,
  x: number,
  y: number,
  size: number,
  petal: string,
  heart: string,
): void {
  for (let count = 0; count < 5; count++) {
    const angle = (count / 5) * TURN + x * 40;
    oval(
      pen,
      petal,
      x + Math.cos(angle) * size * 0.58,
      y + Math.sin(angle) * size * 0.52,
      size * 0.44,
    );
  }
  oval(pen, heart, x, y, size * 0.3);
}

export type Clump = [x: number, y: number, wide: number, tall: number];

/** A mass of leaves lit from the north-west, from clumps given back to front. */
export function foliage(
  pen: Pen,
  random: Random,
  tones: Tones,
  clumps: Clump[],
  weight: number,
): void {
  const outlines = clumps.map((clump) => puff(random, ...clump, 11));
  for (const outline of outlines) stroke(pen, outline, tones.line, 2 * weight);
  clumps.forEach(([x, y, wide, tall], index) => {
    shape(pen, outlines[index], tones.dark);
    clipped(pen, outlines[index], () => {
      shape(
        pen,
        puff(random, x - wide * 0.12, y - tall * 0.26, wide * 1.02, tall * 0.95, 11),
        tones.mid,
      );
      pen.globalAlpha = 0.75;
      shape(
        pen,
        puff(random, x - wide * 0.24, y - tall * 0.5, wide * 0.6, tall * 0.46, 8),
        tones.light,
      );
      for (let count = 0; count < 12; count++) {
        const down = random(-0.5, 0.7);
        const fleck = leaf(
          x + random(-0.8, 0.8) * wide,
          y + down * tall,
          0.06 + 0.11 * wide,
          random(2.2, 4),
        );
        shape(pen, fleck, down < 0.1 ? tones.light : tones.dark);
      }
    });
  });
}

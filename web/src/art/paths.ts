/** Shapes as SVG path text, which can be joined with `+`. */

import { TURN } from "../maths";

type Point = readonly [x: number, y: number];

export function oval(x: number, y: number, rx: number, ry = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 1 ${2 * rx} 0a${rx} ${ry} 0 1 1 ${-2 * rx} 0Z`;
}

/** An oval edged with lobes, like wool or a bush. */
export function cloud(x: number, y: number, rx: number, ry: number, lobes: number): string {
  const at = (step: number, reach: number) => {
    const angle = (TURN * (step + 0.16 * Math.sin((3 * TURN * step) / lobes))) / lobes;
    return `${x + (rx + reach) * Math.cos(angle)} ${y + (ry + reach) * Math.sin(angle)}`;
  };
  const bulge = (1.15 * (rx + ry)) / lobes;
  let path = `M${at(0, 0)}`;
  for (let lobe = 0; lobe < lobes; lobe++) {
    path += `C${at(lobe + 0.15, bulge)} ${at(lobe + 0.85, bulge)} ${at(lobe + 1, 0)}`;
  }
  return `${path}Z`;
}

/** An oval edged with swept points, like a ruff. */
export function shag(x: number, y: number, rx: number, ry: number, points: number): string {
  const at = (step: number, reach: number) => {
    const angle = (TURN * step) / points;
    return `${x + rx * reach * Math.cos(angle)} ${y + ry * reach * Math.sin(angle)}`;
  };
  let path = `M${at(0, 0.78)}`;
  for (let point = 0; point < points; point++) {
    path += `Q${at(point + 0.05, 0.92)} ${at(point + 0.3, 1.04)}`;
    path += `Q${at(point + 0.8, 0.95)} ${at(point + 1, 0.78)}`;
  }
  return `${path}Z`;
}

/** A pointed oval from one place to another: a leaf, a stripe or a grain. */
export function leaf(x: number, y: number, toX: number, toY: number, width: number): string {
  const reach = width / Math.hypot(toX - x, toY - y);
  const [sideX, sideY] = [(y - toY) * reach, (toX - x) * reach];
  const [midX, midY] = [(x + toX) / 2, (y + toY) / 2];
  const out = `Q${midX + sideX} ${midY + sideY} ${toX} ${toY}`;
  return `M${x} ${y}${out}Q${midX - sideX} ${midY - sideY} ${x} ${y}Z`;
}

/** A four-pointed twinkle. */
export function twinkle(x: number, y: number, size: number): string {
  const [near, far] = [size * 0.16, size * 0.84];
  return `M${x} ${y - size}q${near} ${far} ${size} ${size}q${-far} ${near} ${-size} ${size}
    q${-near} ${-far} ${-size} ${-size}q${far} ${-near} ${size} ${-size}Z`;
}

const RIBBON_STEPS = 28;

/** A tail or a horn, which grows from the origin. Both functions take a share of its length. */
export function ribbon(
  length: number,
  heading: (along: number) => number,
  halfWidth: (along: number) => number,
) {
  const [left, right]: Point[][] = [[], []];
  let [x, y] = [0, 0];
  for (let step = 0; step <= RIBBON_STEPS; step++) {
    const [angle, half] = [heading(step / RIBBON_STEPS), halfWidth(step / RIBBON_STEPS)];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    left.push([x + half * sin, y - half * cos]);
    right.push([x - half * sin, y + half * cos]);
    x += (cos * length) / RIBBON_STEPS;
    y += (sin * length) / RIBBON_STEPS;
  }
  const edge = [...left, ...right.toReversed()];
  const [xs, ys] = [edge.map(([x]) => x), edge.map(([, y]) => y)];
  return {
    path: `M${edge.join("L")}Z`,
    /** Lines across it, from root to tip. */
    rungs: left.map((from, step) => `M${from}L${right[step]}`),
    tip: left[RIBBON_STEPS],
    /** With room for an outline. */
    box: [
      Math.min(...xs) - 5,
      Math.min(...ys) - 5,
      Math.max(...xs) + 5,
      Math.max(...ys) + 5,
    ] as const,
  };
}

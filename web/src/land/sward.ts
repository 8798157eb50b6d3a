/** The plants that cover the ground, and how far each tile has been grazed down. */

import type { Sward as Reply, ThingInfo } from "../net/protocol";
import { type Cover, coverOf } from "./flora";

const NO_PLANT = 255;
/** Laying out scenery takes a while, and a change of climate moves some plant all the time. */
const REPLANTING_MS = 8000;

/** For a shader. It reads 1 on a full tile, or on one with nothing to graze, and 0 on a bare one. */
export const SWARD = /* glsl */ `
uniform sampler2D uSward;

float lushness(vec2 at) { return smoothstep(.01, .3, 1. - textureLod(uSward, at, 0.).r); }
`;

export class Sward {
  /** For a texture. Red is the share of the tile's plant that is gone. */
  readonly eaten: Uint8ClampedArray;
  private foods: Uint8Array = new Uint8Array();
  private covers: Cover[] = [];
  private plantedAt = Number.NEGATIVE_INFINITY;

  constructor(tiles: number) {
    this.eaten = new Uint8ClampedArray(4 * tiles);
  }

  /** Returns whether the scenery must be laid out again. */
  load({ tiles: { food, left }, things: { height } }: Reply, things: ThingInfo[]): boolean {
    for (let tile = 0; tile < food.length; tile++) {
      this.eaten[4 * tile] = food[tile] === NO_PLANT ? 0 : 255 - left[tile];
    }
    const now = performance.now();
    if (now < this.plantedAt + REPLANTING_MS) return false;
    if (food.every((code, tile) => code === this.foods[tile])) return false;
    this.plantedAt = now;
    this.foods = food;
    this.covers = things.map(({ name }, code) => coverOf(name, height[code]));
    return true;
  }

  coverAt(tile: number): Cover | undefined {
    return this.covers[this.foods[tile]];
  }
}

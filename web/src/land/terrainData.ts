/** The land's shore, slopes and colours, as bytes that the shaders and the decor's layout read. */

import { clamp } from "../maths";
import type { Land, WorldInfo } from "../net/protocol";
import { claim, SHORE_REACH, shoreDistance, sunward } from "./fields";
import { NO_PAINT, type Palette, paletteOf } from "./terrains";

/** The four bytes of a tile in `relief`. */
export const SHORE = 0;
const OLD_SHORE = 1;
export const SUN = 2;
const HEIGHT = 3;

export const SHORE_STEPS = 128 / SHORE_REACH; // in a tile
const SUN_STEPS = 34; // for a slope of the usual steepness
const TIDE_SECONDS = 1.4;
const ROWS_AFFECTED = SHORE_REACH + 2;

export class TerrainData {
  readonly width: number;
  readonly height: number;
  readonly palette: Palette;
  readonly relief: Uint8ClampedArray;
  /** Each paint's claim on each tile, four paints to an array. */
  readonly claims: Uint8ClampedArray[];
  /** Each tile's paint. A flooded tile keeps its own, to show until the water gets there. */
  readonly paints: Uint8Array;
  /** How far the drawn water has come from the old shore to the new, from 0 to 1. */
  tide = 1;
  private tideSeconds = TIDE_SECONDS;
  private tiles: Land["tiles"] | undefined;
  private usualSlope = 0;

  constructor({ width, height, terrain }: Pick<WorldInfo, "width" | "height" | "terrain">) {
    this.width = width;
    this.height = height;
    this.palette = paletteOf(terrain);
    const bytes = () => new Uint8ClampedArray(4 * width * height);
    this.relief = bytes();
    this.claims = Array.from({ length: Math.ceil(this.palette.paints.length / 4) || 1 }, bytes);
    this.paints = new Uint8Array(width * height).fill(NO_PAINT);
  }

  /** Returns whether anything changed. */
  load(tiles: Land["tiles"]): boolean {
    const before = this.tiles;
    this.tiles = tiles;
    if (!before) {
      this.measure(tiles, undefined, 0, this.height);
      this.holdShore();
      return true;
    }
    const same = (tile: number) =>
      tiles.terrain[tile] === before.terrain[tile] &&
      tiles.elevation[tile] === before.elevation[tile];
    let first = 0;
    let last = tiles.count - 1;
    while (first <= last && same(first)) first++;
    while (first <= last && same(last)) last--;
    if (first > last) return false;
    this.holdShore();
    this.tide = this.tideSeconds = 0;
    const rowOf = (tile: number) => Math.floor(tile / this.width);
    this.measure(tiles, before, rowOf(first) - ROWS_AFFECTED, rowOf(last) + 1 + ROWS_AFFECTED);
    return true;
  }

  flow(seconds: number): void {
    this.tideSeconds = Math.min(TIDE_SECONDS, this.tideSeconds + seconds);
    // Fast at first, so that it keeps up with a slider that restarts it ten times a second.
    this.tide = 1 - (1 - this.tideSeconds / TIDE_SECONDS) ** 3;
  }

  /** Tiles from the waterline, positive on land. By default, once the water has settled. */
  shore(tile: number, tide = 1): number {
    const old = this.relief[4 * tile + OLD_SHORE];
    return (old + (this.relief[4 * tile + SHORE] - old) * tide - 128) / SHORE_STEPS;
  }

  /** Makes the shore as it is now drawn the one that the water sets out from. */
  private holdShore(): void {
    const { relief, tide } = this;
    for (let at = 0; at < relief.length; at += 4) {
      relief[at + OLD_SHORE] += (relief[at + SHORE] - relief[at + OLD_SHORE]) * tide;
    }
  }

  /** Brings a band of rows up to date, so that a brush stays quick on a large map. */
  private measure(
    { terrain, elevation }: Land["tiles"],
    before: Land["tiles"] | undefined,
    north: number,
    south: number,
  ): void {
    const { width, height, palette, paints, relief } = this;
    const startOf = (row: number) => clamp(row, 0, height) * width;
    const [start, end] = [startOf(north), startOf(south)];
    const [from, to] = [startOf(north - ROWS_AFFECTED), startOf(south + ROWS_AFFECTED)];
    function store(
      bytes: Uint8ClampedArray,
      byte: number,
      field: Float32Array,
      gain: number,
      zero = 0,
    ) {
      for (let tile = start; tile < end; tile++) {
        bytes[4 * tile + byte] = zero + gain * field[tile - from];
      }
    }

    let [reshaped, flooded, repainted] = [!before, !before, false];
    for (let tile = start; tile < end; tile++) {
      const wet = palette.wet[terrain[tile]];
      reshaped ||= elevation[tile] !== before?.elevation[tile];
      flooded ||= wet !== (before && palette.wet[before.terrain[tile]]);
      if (wet || paints[tile] === palette.paintOf[terrain[tile]]) continue;
      paints[tile] = palette.paintOf[terrain[tile]];
      repainted = true;
    }
    if (flooded) {
      const wet = terrain.subarray(from, to).map((code) => palette.wet[code]);
      const shore = shoreDistance(wet, width);
      store(relief, SHORE, shore, SHORE_STEPS, 128);
    }
    if (reshaped) {
      const slopes = sunward(elevation.subarray(from, to), width);
      this.usualSlope ||= Math.max(1e-3, meanSize(slopes));
      store(relief, SUN, slopes, SUN_STEPS / this.usualSlope, 128);
      store(relief, HEIGHT, elevation.subarray(from, to), 255);
    }
    if (!repainted) return;
    palette.paints.forEach((_, paint) => {
      store(
        this.claims[paint >> 2],
        paint % 4,
        claim(paints.subarray(from, to), paint, width),
        255,
      );
    });
  }
}

function meanSize(field: Float32Array): number {
  return field.reduce((sum, value) => sum + Math.abs(value), 0) / field.length;
}

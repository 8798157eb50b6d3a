/**
 * Sorts the map's cells by what must be painted in them. A software renderer runs every branch of
 * a shader for every pixel, so each sort of cell gets a shader with only the parts that it needs.
 */

import type { TerrainData } from "./terrainData";
import { CRAGGINESS } from "./terrains";

export const LAND = 1;
export const WATER = 2;
export const CRAGS = 4;
export const EDGE = 8;
const EVERYTHING = LAND | WATER | CRAGS | EDGE;

const MAX_CELLS = 64; // along a side
/** Tiles from the waterline within which both land and water may show. */
const SHORE_WIDTH = 2.5;

export class Cells {
  /** The x and y of each corner, row by row. */
  readonly corners: Float32Array;
  private readonly size: number;
  /** These count the ring of cells around the map. */
  private readonly columns: number;
  private readonly rows: number;

  /** `margin` is the width of that ring, in tiles. */
  constructor(
    private readonly data: TerrainData,
    margin: number,
  ) {
    this.size = Math.ceil(Math.max(data.width, data.height) / MAX_CELLS);
    const lines = (tiles: number) => [
      -margin,
      ...Array.from({ length: Math.ceil(tiles / this.size) }, (_, cell) => cell * this.size),
      tiles,
      tiles + margin,
    ];
    const [across, down] = [lines(data.width), lines(data.height)];
    this.columns = across.length - 1;
    this.rows = down.length - 1;
    this.corners = Float32Array.from(down.flatMap((y) => across.flatMap((x) => [x, y])));
  }

  /** For each mix of parts, the corners of its cells' triangles. */
  sort(): Map<number, number[]> {
    const { columns } = this;
    const triangles = new Map<number, number[]>();
    this.needs().forEach((parts, cell) => {
      const north = cell + Math.floor(cell / columns);
      const south = north + columns + 1;
      const corners = triangles.get(parts) ?? [];
      corners.push(north, north + 1, south, north + 1, south + 1, south);
      triangles.set(parts, corners);
    });
    return triangles;
  }

  private needs(): Uint8Array {
    const { data, size, columns, rows } = this;
    const craggy = data.palette.paints.flatMap(({ habitat }, paint) =>
      CRAGGINESS[habitat] ? [paint] : [],
    );
    const needs = new Uint8Array(columns * rows).fill(EVERYTHING);
    for (let row = 1; row < rows - 1; row++)
      needs.fill(0, row * columns + 1, (row + 1) * columns - 1);
    for (let y = 0, tile = 0; y < data.height; y++) {
      const first = (Math.floor(y / size) + 1) * columns + 1;
      for (let x = 0; x < data.width; x++, tile++) {
        const was = data.shore(tile, 0);
        const willBe = data.shore(tile);
        let parts = Math.min(was, willBe) < SHORE_WIDTH ? WATER : 0;
        if (Math.max(was, willBe) > -SHORE_WIDTH) {
          parts |= LAND;
          for (const paint of craggy)
            if (data.claims[paint >> 2][4 * tile + (paint % 4)]) parts |= CRAGS;
        }
        needs[first + Math.floor(x / size)] |= parts;
      }
    }
    return needs;
  }
}

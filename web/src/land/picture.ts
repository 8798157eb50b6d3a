/** The whole map, small, for the minimap. */

import { clamp, mix } from "../maths";
import { blend, type Rgb } from "./colour";
import { SHORE, SHORE_STEPS, SUN, type TerrainData } from "./terrainData";

const PIXELS = 192; // along the longer side
const SHALLOWS: Rgb = [0.72, 0.93, 0.84];
const BEACH: Rgb = [0.93, 0.86, 0.66];
const BEACH_WIDTH = 0.5; // tiles
const WALL = { leastPixels: 2, brightness: 170 };

/** As an ImageData holds it. */
export type Picture = { width: number; height: number; data: Uint8ClampedArray<ArrayBuffer> };

export function pictureOf(data: TerrainData, water: Rgb): Picture {
  const stride = Math.max(data.width, data.height) / PIXELS;
  const [width, height] = [data.width, data.height].map((tiles) => Math.ceil(tiles / stride));
  const picture = { width, height, data: new Uint8ClampedArray(4 * width * height) };
  drawGround(picture, data, water, stride);
  drawWalls(picture, data, stride);
  return picture;
}

/** `stride` is tiles a pixel. */
function drawGround(picture: Picture, data: TerrainData, water: Rgb, stride: number): void {
  const { width, height, claims, palette, relief } = data;
  const depths = [0.5, 0.25, 0.1].map((share) => blend(water, SHALLOWS, share));
  const spot = new Spot(width, height);

  function paintHere(): Rgb {
    let [colour, strongest] = [BEACH, 0];
    for (let paint = 0; paint < palette.paints.length; paint++) {
      const claim = spot.read(claims[paint >> 2], paint % 4);
      if (claim <= strongest) continue;
      colour = palette.paints[paint].colour;
      strongest = claim;
    }
    return colour;
  }

  for (let y = 0, at = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      spot.moveTo((x + 0.5) * stride, (y + 0.5) * stride);
      const shore = (spot.read(relief, SHORE) - 128) / SHORE_STEPS;
      const inland = shore > BEACH_WIDTH;
      const colour = inland
        ? paintHere()
        : shore < 0
          ? (depths[Math.floor(-shore)] ?? water)
          : BEACH;
      const brightness = inland ? 255 + 0.25 * (spot.read(relief, SUN) - 128) : 255;
      for (let channel = 0; channel < 3; channel++)
        picture.data[at++] = colour[channel] * brightness;
      picture.data[at++] = 255;
    }
  }
}

/** The ground is sampled, which would miss a thin wall. So walls are drawn over it, boldly. */
function drawWalls(picture: Picture, data: TerrainData, stride: number): void {
  const span = (tile: number, pixels: number) => {
    const first = Math.floor(tile / stride);
    return [first, clamp(Math.floor((tile + 1) / stride), first + WALL.leastPixels, pixels)];
  };
  data.paints.forEach((code, tile) => {
    const paint = data.palette.paints.at(code);
    if (!paint || paint.walkable || data.shore(tile) < 0) return;
    const colour = paint.colour.map((level) => WALL.brightness * level);
    const [west, east] = span(tile % data.width, picture.width);
    const [north, south] = span(Math.floor(tile / data.width), picture.height);
    for (let y = north; y < south; y++) {
      for (let x = west; x < east; x++) picture.data.set(colour, 4 * (y * picture.width + x));
    }
  });
}

/** Reads the terrain data between the middles of tiles, as the GPU does, so that no squares show. */
class Spot {
  private corner = 0;
  private across = 0;
  private down = 0;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  moveTo(x: number, y: number): void {
    const column = clamp(x - 0.5, 0, this.width - 1.001);
    const row = clamp(y - 0.5, 0, this.height - 1.001);
    this.corner = 4 * (Math.floor(row) * this.width + Math.floor(column));
    this.across = column - Math.floor(column);
    this.down = row - Math.floor(row);
  }

  read(bytes: Uint8ClampedArray, byte: number): number {
    const north = this.corner + byte;
    const south = north + 4 * this.width;
    const upper = mix(bytes[north], bytes[north + 4], this.across);
    const lower = mix(bytes[south], bytes[south + 4], this.across);
    return mix(upper, lower, this.down);
  }
}

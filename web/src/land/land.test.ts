import { expect, test } from "vitest";
import { Cells, LAND, WATER } from "./cells";
import { daylight } from "./daylight";
import { DecorLayout } from "./decorLayout";
import { pictureOf } from "./picture";
import { TerrainData } from "./terrainData";
import { habitatOf, paletteOf } from "./terrains";

const [width, height] = [40, 120];
const kind = (name: string, colour = "#a9c873", cover = 0) => ({
  name,
  colour,
  cover,
  walkable: true,
  depth: 0,
  salt: false,
});
const terrain = [kind("grass"), kind("thicket"), kind("water", "#6aa9d1")];
const [GRASS, THICKET, SEA] = [0, 1, 2];

function tilesOf(code: (x: number, y: number) => number) {
  const count = width * height;
  return {
    count,
    elevation: Float32Array.from({ length: count }, (_, tile) => (tile % width) / width),
    terrain: Uint8Array.from({ length: count }, (_, tile) =>
      code(tile % width, Math.floor(tile / width)),
    ),
  };
}

function dataOf(tiles: ReturnType<typeof tilesOf>): TerrainData {
  const data = new TerrainData({ width, height, terrain });
  data.load(tiles);
  return data;
}

const coast = (x: number, y: number) => (x < 8 ? SEA : y % 9 < 4 ? THICKET : GRASS);

test("the middle of every tile is drawn wet or dry as it is, however ragged the shore", () => {
  const tiles = tilesOf((x, y) => ((x * x + 3 * y * x + y) % 7 < 2 ? SEA : GRASS));
  const data = dataOf(tiles);
  expect(tiles.terrain.every((code, tile) => data.shore(tile) < 0 === (code === SEA))).toBe(true);
});

test("a terrain with a depth is drawn as water", () => {
  const lakes = [...terrain, { ...kind("lake"), depth: 1 }];
  const data = new TerrainData({ width, height, terrain: lakes });
  data.load(tilesOf((x) => (x < 8 ? terrain.length : GRASS)));
  expect([7, 8].map((tile) => data.shore(tile) < 0)).toEqual([true, false]);
});

test("fetching only the rows that changed gives what fetching them all would", () => {
  const edited = tilesOf((x, y) => (x === 30 && y === 60 ? SEA : coast(x, y)));
  const data = dataOf(tilesOf(coast));
  data.load(edited);
  const shores = (of: TerrainData) => Array.from(edited.terrain, (_, tile) => of.shore(tile));
  expect(shores(data)).toEqual(shores(dataOf(edited)));
});

test("a flood comes in gradually, over the ground that was there", () => {
  const data = dataOf(tilesOf(coast));
  const tile = 12;
  data.load(tilesOf((x, y) => (x < 20 ? SEA : coast(x, y))));
  expect(data.shore(tile, data.tide)).toBeGreaterThan(0);
  expect(data.paints[tile]).toBe(data.palette.paintOf[THICKET]);
  data.flow(2);
  expect(data.shore(tile, data.tide)).toBeLessThan(0);
});

test("scenery stays put when the land changes elsewhere", () => {
  const data = dataOf(tilesOf(coast));
  const layout = new DecorLayout(data, []);
  const before = layout.props(0, "low");
  data.load(tilesOf((x, y) => (y > 100 ? SEA : coast(x, y))));
  expect(before.length).toBeGreaterThan(0);
  expect(layout.props(0, "low")).toEqual(before);
});

test("an unknown spawner gets a plant, and a drowned one for under water", () => {
  const layout = new DecorLayout(dataOf(tilesOf(coast)), [{ name: "gloop", food: "goo" }]);
  layout.load({
    count: 1,
    x: Float32Array.of(9),
    y: Float32Array.of(9),
    spawner: Uint8Array.of(0),
  });
  expect(layout.props(0, "tall").map(({ sketch }) => sketch)).toEqual([
    "floweringShrub",
    "drownedShrub",
  ]);
});

test("cells far from the shore need only land or only water", () => {
  const sorts = [...new Cells(dataOf(tilesOf(coast)), 2).sort().keys()];
  expect(sorts).toEqual(expect.arrayContaining([LAND, WATER, LAND | WATER]));
});

test.each([64, 700])("a wall one tile thick is unbroken on the minimap of %i tiles", (side) => {
  const wall = { ...kind("blocked", "#ff0000"), walkable: false };
  const data = new TerrainData({ width: side, height: side, terrain: [...terrain, wall] });
  const count = side * side;
  const codes = Uint8Array.from({ length: count }, (_, tile) =>
    tile % side === 31 ? terrain.length : tile % side === 32 ? SEA : GRASS,
  );
  data.load({ count, elevation: new Float32Array(count), terrain: codes });
  const { data: bytes, width: across, height: down } = pictureOf(data, [0, 0, 1]);
  const pixels = [...Array(across * down).keys()];
  const walled = pixels.filter((at) => bytes[4 * at] > 0 && bytes[4 * at + 1] === 0);
  expect(new Set(walled.map((at) => Math.floor(at / across))).size).toBe(down);
});

test("an unknown terrain is judged by its cover, and then by its colour", () => {
  expect(habitatOf(kind("tangle", "#884422", 0.5))).toBe("thicket");
  expect(habitatOf(kind("veld"))).toBe("grass");
  expect(habitatOf(kind("ash", "#555555"))).toBe("bare");
});

test("any number of terrains get a paint", () => {
  const { paints, paintOf } = paletteOf(Array.from({ length: 200 }, (_, n) => kind(`soil_${n}`)));
  expect(Math.max(...paintOf)).toBeLessThan(paints.length);
});

test("noon leaves colours alone, and midnight is blue but leaves over half of each", () => {
  expect(daylight(1)).toMatchObject({ middle: [1, 1, 1], glow: [0, 0, 0] });
  const [red, , blue] = daylight(0).middle;
  expect(blue).toBeGreaterThan(red);
  expect(red).toBeGreaterThan(0.5);
});

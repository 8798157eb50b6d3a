/** What each terrain looks like, guessed from its name, or failing that from its rules and colour. */

import { clamp } from "../maths";
import type { TerrainInfo } from "../net/protocol";
import { blend, difference, type Rgb, rgb } from "./colour";
import { DEEP, DRY, SHALLOW } from "./fields";

const NAMES = {
  snow: /snow|glacier|frost|(^|_)ice/,
  rock: /rock|stone|cliff|mountain|scree|crag/,
  forest: /forest|wood|jungle|taiga/,
  bramble: /bramble|briar|thorn/,
  thicket: /thicket|bush|scrub|hedge/,
  marsh: /marsh|swamp|bog|reed/,
  dune: /dune/,
  sand: /sand|beach|desert/,
  clover: /clover/,
  flowers: /flower|meadow|bloom/,
  grass: /grass|lawn/,
};

export type Habitat = keyof typeof NAMES | "bare";

export function habitatOf({ name, colour, walkable, cover }: TerrainInfo): Habitat {
  const named = Object.entries(NAMES).find(([, pattern]) => pattern.test(name));
  if (named) return named[0] as Habitat;
  if (!walkable) return "rock";
  if (cover > 0) return "thicket";
  const [red, green, blue] = rgb(colour);
  return green > red && green > blue ? "grass" : "bare";
}

/** How boldly the ground climbs in ledges. */
export const CRAGGINESS: Partial<Record<Habitat, number>> = { rock: 1, snow: 0.7 };

/** The ground takes a texture for every four paints. */
const MAX_PAINTS = 24;
export const NO_PAINT = 255;

export type Palette = {
  /** The code of the terrain that lies below sea level. */
  water: number;
  /** By terrain code: DRY, SHALLOW or DEEP. All water is drawn in the sea's colour. */
  wet: Uint8Array;
  paints: { colour: Rgb; habitat: Habitat; walkable: boolean }[];
  /** By terrain code. Terrains beyond MAX_PAINTS borrow the nearest colour. */
  paintOf: Uint8Array;
};

const WADING = 0.5; // tiles of water
const MOSS: Rgb = [0.42, 0.6, 0.34];

/** The darkest ground is lightened a little, or it would look burnt and swallow every outline. */
function lifted(colour: Rgb): Rgb {
  return blend(colour, MOSS, clamp(0.5 - Math.max(...colour), 0, 0.25));
}

export function paletteOf(terrains: TerrainInfo[]): Palette {
  const water = terrains.findIndex(({ name }) => name === "water");
  const wet = Uint8Array.from(terrains, ({ depth }, code) =>
    code === water || depth > WADING ? DEEP : depth > 0 ? SHALLOW : DRY,
  );
  const paints: Palette["paints"] = [];
  const paintOf = Uint8Array.from(terrains, (terrain, code) => {
    if (wet[code]) return NO_PAINT;
    const colour = lifted(rgb(terrain.colour));
    const paint = { colour, habitat: habitatOf(terrain), walkable: terrain.walkable };
    if (paints.length < MAX_PAINTS) return paints.push(paint) - 1;
    const differences = paints.map((other) => difference(other.colour, colour));
    return differences.indexOf(Math.min(...differences));
  });
  return { water, wet, paints, paintOf };
}

/** What grows where. */

import type { SketchName } from "./atlas";
import type { Habitat } from "./terrains";

/** Small things show only from near by. Tall ones then stand among the creatures. */
export type Tier = "small" | "low" | "tall";

/** A sketch, and how many of it grow on a tile, on average. */
type Mix = [sketch: SketchName, share: number][];

export const FLORA: Record<Habitat, Partial<Record<Tier, Mix>>> = {
  grass: {
    small: [
      ["tuft", 0.26],
      ["sprig", 0.3],
      ["daisies", 0.05],
      ["buttercups", 0.025],
      ["pebbles", 0.01],
    ],
  },
  clover: {
    small: [
      ["clover", 0.8],
      ["sprig", 0.15],
      ["daisies", 0.06],
    ],
  },
  flowers: {
    small: [
      ["daisies", 0.36],
      ["campion", 0.42],
      ["harebells", 0.3],
      ["buttercups", 0.1],
      ["sprig", 0.25],
    ],
  },
  thicket: {
    small: [
      ["tuft", 0.25],
      ["fern", 0.1],
    ],
    low: [
      ["wideBush", 0.16],
      ["roundBush", 0.14],
    ],
  },
  forest: {
    small: [
      ["fern", 0.18],
      ["tuft", 0.25],
      ["clover", 0.06],
    ],
    low: [["roundBush", 0.025]],
    tall: [["fir", 0.045]],
  },
  bramble: {
    small: [["sprig", 0.3]],
    low: [
      ["briar", 0.22],
      ["wideBush", 0.04],
    ],
  },
  marsh: {
    small: [
      ["reeds", 0.3],
      ["tuft", 0.4],
    ],
  },
  rock: {
    small: [["pebbles", 0.22]],
    low: [
      ["crag", 0.045],
      ["slab", 0.055],
    ],
  },
  snow: {
    low: [
      ["drift", 0.06],
      ["crag", 0.008],
    ],
  },
  sand: {
    small: [
      ["pebbles", 0.12],
      ["windRipples", 0.04],
    ],
  },
  dune: {
    small: [
      ["windRipples", 0.25],
      ["sprig", 0.12],
    ],
  },
  bare: { small: [["pebbles", 0.1]] },
};

/** What grows by the water, between two distances from the waterline. */
export const WATERSIDE: { mix: Mix; from: number; to: number }[] = [
  { mix: [["reeds", 0.75]], from: -0.5, to: 0.3 },
  {
    mix: [
      ["lilyPads", 0.16],
      ["waterLily", 0.06],
    ],
    from: -2.2,
    to: -0.7,
  },
];

/** Sketches drawn in greys, which take the colour of the ground. */
export const TINTED = new Set<SketchName>([
  "wideBush",
  "roundBush",
  "briar",
  "fern",
  "fir",
  "tuft",
  "sprig",
  "clover",
]);
export const STONY = new Set<SketchName>(["crag", "slab"]);

/** How far the wind moves the top of each sketch, as a share of its height. */
export const SWAY: Partial<Record<SketchName, number>> = {
  tuft: 0.14,
  sprig: 0.14,
  daisies: 0.12,
  buttercups: 0.12,
  campion: 0.12,
  harebells: 0.12,
  reeds: 0.09,
  thistle: 0.06,
  sapling: 0.025,
  duneGrass: 0.06,
  fern: 0.06,
  wideBush: 0.025,
  roundBush: 0.025,
  berryBush: 0.02,
  floweringShrub: 0.02,
  roundTree: 0.014,
  leaningTree: 0.014,
  fir: 0.014,
};

const FOOD_PLANTS: [RegExp, SketchName[]][] = [
  [/berry/, ["berryBush"]],
  [/melon|vine|pumpkin|gourd/, ["melonVine"]],
  [/grass|grain|wheat|reed/, ["duneGrass"]],
  [/apple|tree/, ["roundTree", "leaningTree"]],
];

/** The sketches that a spawner may be drawn as. */
export function foodPlant(name: string): SketchName[] {
  return FOOD_PLANTS.find(([pattern]) => pattern.test(name))?.[1] ?? ["floweringShrub"];
}

export function drowned(sketch: SketchName): SketchName {
  return /Tree|fir/.test(sketch) ? "drownedTree" : "drownedShrub";
}

/** How a plant that covers the ground is drawn: a sketch on some of its tiles. */
export interface Cover {
  sketch: SketchName;
  tier: Tier;
  share: number;
  size: number;
}

const COVERS: [RegExp, Cover][] = [
  [/reed|rush|sedge/, { sketch: "reeds", tier: "small", share: 0.9, size: 1 }],
  [/thistle|thorn|bramble/, { sketch: "thistle", tier: "small", share: 0.9, size: 1 }],
  [/scrub|shrub|bush|heath/, { sketch: "wideBush", tier: "low", share: 0.45, size: 0.55 }],
  [/moss|lichen|clover/, { sketch: "clover", tier: "small", share: 1, size: 1.2 }],
  [/herb|flower/, { sketch: "campion", tier: "small", share: 0.8, size: 1 }],
];
const GRASS: Cover = { sketch: "tuft", tier: "small", share: 1, size: 1.3 };
const SAPLING: Cover = { sketch: "sapling", tier: "low", share: 0.4, size: 1 };

/** It goes by the food's name, unless the food grows above the ground. */
export function coverOf(food: string, height: number): Cover {
  return height > 0 ? SAPLING : (COVERS.find(([pattern]) => pattern.test(food))?.[1] ?? GRASS);
}

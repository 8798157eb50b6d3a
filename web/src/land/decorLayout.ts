/** Decides where each piece of scenery goes, a square plot of the map at a time. */

import { WHITE } from "../art/colour";
import type { View } from "../geometry";
import type { Land, SpawnerInfo } from "../net/protocol";
import type { SketchName } from "./atlas";
import { blend, packed, type Rgb } from "./colour";
import { drowned, FLORA, foodPlant, STONY, SWAY, TINTED, type Tier, WATERSIDE } from "./flora";
import { hash, noise } from "./random";
import type { Sward } from "./sward";
import { SUN, type TerrainData } from "./terrainData";
import { NO_PAINT } from "./terrains";

const PLOT = 32; // tiles across
/** Tiles by which scenery may reach out of its plot. */
export const OVERHANG = 3.5;
const ANYWHERE = 99;
const INLAND = 0.75; // clear of the beach
const TRIES: Record<Tier, number> = { small: 2, low: 1, tall: 1 }; // a tile
const SALT: Record<Tier, number> = { small: 100, low: 200, tall: 300 };
const PADS = 0.3; // the share of the tiles of a water plant that show it
const COVER_SALT = 500;

export type Prop = {
  sketch: SketchName;
  x: number;
  y: number;
  /** Negative if mirrored. */
  size: number;
  tint: number;
  /** It shows while the waterline is between these distances, and so comes and goes with a flood. */
  from: number;
  to: number;
  /** It shrinks as its tile is grazed. */
  isGrazed?: boolean;
};

export class DecorLayout {
  /** Rises whenever props may have changed. */
  version = 0;
  private readonly columns: number;
  private loaded: Land["spawners"] | undefined;
  private foodPlants = new Map<number, Prop[]>();

  constructor(
    private readonly data: TerrainData,
    private readonly spawners: SpawnerInfo[],
    private readonly sward?: Sward,
  ) {
    this.columns = Math.ceil(data.width / PLOT);
  }

  load(spawners: Land["spawners"]): void {
    const { count, x, y, spawner } = spawners;
    const before = this.loaded;
    this.loaded = spawners;
    this.version++;
    const same = (code: number, row: number) =>
      code === before?.spawner[row] && x[row] === before.x[row] && y[row] === before.y[row];
    if (count === before?.count && spawner.every(same)) return;

    // Where they crowd they are drawn smaller, or nobody would see the animals.
    const crowded = count / (this.data.width * this.data.height) > 0.015 && count > 40;
    const choices = this.spawners.map(({ name }) => foodPlant(name));
    this.foodPlants = new Map();
    for (let row = 0; row < count; row++) {
      const luck = (salt: number) => hash(x[row] * 64, y[row] * 64, salt);
      const sketches = choices[spawner[row]] ?? foodPlant("");
      const sketch = sketches[Math.floor(luck(0) * sketches.length)];
      const room = crowded ? (sketch.endsWith("Tree") ? 0.72 : 0.85) : 1.05;
      const size = room * (0.9 + 0.2 * luck(1)) * (luck(2) < 0.5 ? -1 : 1);
      const tint = packed([1 - 0.1 * luck(3), 1, 1 - 0.1 * luck(4)]);
      const plot = Math.floor(y[row] / PLOT) * this.columns + Math.floor(x[row] / PLOT);
      const plants = this.foodPlants.get(plot) ?? [];
      plants.push({ sketch, x: x[row], y: y[row], size, tint, from: 0, to: ANYWHERE });
      this.foodPlants.set(plot, plants);
    }
  }

  /** The plots whose scenery may show, from north to south. */
  plotsIn({ left, top, right, bottom }: View): number[] {
    const plotOf = (tiles: number) => Math.max(0, Math.floor(tiles / PLOT));
    const east = plotOf(Math.min(right + OVERHANG, this.data.width - 1));
    const south = plotOf(Math.min(bottom + OVERHANG, this.data.height - 1));
    const plots = [];
    for (let row = plotOf(top - 1); row <= south; row++) {
      for (let column = plotOf(left - OVERHANG); column <= east; column++) {
        plots.push(row * this.columns + column);
      }
    }
    return plots;
  }

  /** From back to front. */
  props(plot: number, tier: Tier): Prop[] {
    let props = this.scatter(plot, tier);
    const plants = this.foodPlants.get(plot) ?? [];
    if (tier === "tall") {
      props = [...props, ...plants];
      props.push(
        ...plants.map((plant) => ({
          ...plant,
          sketch: drowned(plant.sketch),
          from: -ANYWHERE,
          to: 0,
        })),
      );
    }
    props.sort((one, other) => one.y - other.y);
    if (tier !== "low") return props;
    return [...[...plants, ...this.scatter(plot, "tall")].map(shadeOf), ...props];
  }

  private scatter(plot: number, tier: Tier): Prop[] {
    const { data } = this;
    const { width, height, paints, palette } = data;
    const west = (plot % this.columns) * PLOT;
    const north = Math.floor(plot / this.columns) * PLOT;
    const mixes = palette.paints.map(({ habitat }) => FLORA[habitat][tier]);
    const props: Prop[] = [];
    for (let y = north; y < Math.min(north + PLOT, height); y++) {
      for (let x = west; x < Math.min(west + PLOT, width); x++) {
        const tile = y * width + x;
        const mix = paints[tile] === NO_PAINT ? undefined : mixes[paints[tile]];
        for (let tries = 0; mix && tries < TRIES[tier]; tries++) {
          const salt = SALT[tier] + 10 * tries;
          const sketch = pick(mix, (hash(x, y, salt) * TRIES[tier]) / lushness(x, y, SALT[tier]));
          if (!sketch) continue;
          const isGrazed = tier === "small" && sketch in SWAY;
          props.push({ ...this.prop(sketch, x, y, salt, INLAND, ANYWHERE), isGrazed });
        }
        const cover = paints[tile] === NO_PAINT ? undefined : this.sward?.coverAt(tile);
        if (cover?.tier === tier && hash(x, y, COVER_SALT) < cover.share) {
          const prop = this.prop(cover.sketch, x, y, COVER_SALT, INLAND, ANYWHERE);
          props.push({ ...prop, size: prop.size * cover.size, isGrazed: true });
        }
        const shore = data.shore(tile);
        if (tier === "small" && shore < 0 && this.sward?.coverAt(tile)) {
          const pads = this.prop("lilyPads", x, y, COVER_SALT, -ANYWHERE, -0.2);
          if (hash(x, y, COVER_SALT) < PADS) props.push({ ...pads, isGrazed: true });
        }
        if (tier !== "small" || Math.abs(shore) > 3) continue;
        WATERSIDE.forEach(({ mix, from, to }, index) => {
          const salt = 400 + 10 * index;
          const sketch = pick(mix, hash(x, y, salt) / lushness(x, y, salt) ** 2);
          if (sketch) props.push(this.prop(sketch, x, y, salt, from, to));
        });
      }
    }
    return props;
  }

  private prop(
    sketch: SketchName,
    x: number,
    y: number,
    salt: number,
    from: number,
    to: number,
  ): Prop {
    const { width, paints, palette, relief } = this.data;
    const tile = y * width + x;
    const sun = 0.85 + (0.3 * relief[4 * tile + SUN]) / 255;
    const brightness = sun * (0.94 + 0.12 * hash(x, y, salt + 1));
    let tint = WHITE;
    if (TINTED.has(sketch)) tint = packed(leafy(palette.paints[paints[tile]].colour), brightness);
    if (STONY.has(sketch))
      tint = packed(blend(palette.paints[paints[tile]].colour, [1, 0.97, 0.92], 0.4), brightness);
    const size =
      (0.8 + 0.5 * hash(x, y, salt + 2)) *
      (!STONY.has(sketch) && hash(x, y, salt + 3) < 0.3 ? -1 : 1);
    return {
      sketch,
      x: x + hash(x, y, salt + 4),
      y: y + hash(x, y, salt + 5),
      size,
      tint,
      from,
      to,
    };
  }
}

function pick(mix: [SketchName, number][], luck: number): SketchName | undefined {
  let total = 0;
  for (const [sketch, share] of mix) {
    total += share;
    if (luck < total) return sketch;
  }
}

/** About 1 on average. Plants come in drifts, with clearings between them. */
function lushness(x: number, y: number, salt: number): number {
  const level = noise(x / 2.7, y / 2.7, salt);
  return 0.35 + 2.2 * level * level;
}

/** Lighter than the ground, as the greys that it tints will darken it again. */
function leafy([red, green, blue]: Rgb): Rgb {
  const lift = Math.max(1.12, 0.58 / (green + 0.01), 1.5 - 0.4 * green);
  const most = Math.max(1, red * lift, green * lift, blue * lift);
  return [(red * lift) / most, (green * lift) / most, (blue * lift * 0.95) / most];
}

function shadeOf(plant: Prop): Prop {
  const size = Math.abs(plant.size) * (plant.sketch.endsWith("Tree") ? 1 : 0.62);
  return { ...plant, sketch: "shade", size, tint: WHITE };
}

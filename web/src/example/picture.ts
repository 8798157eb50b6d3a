/** Draws the library's frames with the game's own land and bodies. The stage's units are tiles. */

import { Container, Sprite } from "pixi.js";
import type { FigureState } from "../art/animator";
import { HONEY } from "../art/colour";
import { Figure } from "../art/figure";
import { type Reaction, secondsOf } from "../art/reactions";
import type { Pose } from "../art/rig";
import { UNITS_PER_TILE } from "../art/sheet";
import { textureOf } from "../art/textures";
import { thingArt } from "../art/things";
// biome-ignore lint/style/noRestrictedImports: the feature's index would bring in the whole game
import { homeArt } from "../features/homes/drawings";
import { type Box, distance, type Point, type View, widened } from "../geometry";
import { Landscape } from "../land/landscape";
import { tintOf } from "../land/seasons";
import { Sky } from "../land/sky";
import type { Frame, World } from "../library/types";
import { clamp, mix, ramp } from "../maths";
import type { Land, Look, TerrainInfo } from "../net/protocol";
import { ringTexture } from "../stage/textures";
import type { Scenery } from "./files";

const SCALE = { least: 24, first: 44, most: 110 }; // pixels a tile
const MARGIN = 4; // tiles: one that stands out of view may reach into it, or fly in it
const HIGHEST_RISE = 3.5; // tiles
const SLACK_PIXELS = 14;
const WADING = 0.5; // tiles of water
const SWARD_SECONDS = 2;
const REACTIONS: Record<string, Reaction> = { attacked: "attack", hit: "hit", died: "die" };

interface Shown {
  figure: Figure;
  state: FigureState;
  look: Look;
  kind: number;
  species: number;
  seenAt: number;
  /** A body stays while it falls. */
  staysUntil: number;
}

export function stateOf(id: number): FigureState {
  const phase = (id * 0.618034) % 1;
  return {
    pose: "idle",
    seconds: 0,
    phase,
    facing: 1,
    pace: 0,
    growth: 1,
    mood: 1,
    expressions: [],
  };
}

export class Picture {
  readonly root = new Container({ isRenderGroup: true, eventMode: "none" });
  readonly standing = new Container({ isRenderGroup: true, sortableChildren: true });
  /** Those in view, by id. */
  readonly creatures = new Map<number, Shown>();
  private readonly things: Sprite[] = [];
  private readonly ring = new Sprite({ texture: ringTexture(), anchor: 0.5, tint: HONEY });
  private readonly sky = new Sky();
  private readonly landscape: Landscape;
  private readonly terrain: Uint8Array;
  private view: View = { left: 0, top: 0, right: 0, bottom: 0, scale: SCALE.first };
  private seconds = 0;
  private swardAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly world: World,
    private readonly scenery: Scenery,
  ) {
    const { count, terrain, elevation } = world.tiles();
    const { x, y, spawner } = scenery.spawners;
    this.terrain = new Uint8Array(terrain);
    this.landscape = new Landscape(scenery.info, this.standing);
    this.landscape.setLand({
      tiles: { count, terrain: this.terrain, elevation: new Float32Array(elevation) },
      spawners: {
        count: x.length,
        x: new Float32Array(x),
        y: new Float32Array(y),
        spawner: new Uint8Array(spawner),
      },
    } as Land);
    this.root.addChild(this.landscape.ground, this.ring, this.standing, this.sky);
  }

  inTiles({ x, y }: Point): Point {
    const { scale, origin } = this.scenery.info;
    return { x: (x - origin[0]) / scale, y: (y - origin[1]) / scale };
  }

  inUnits({ x, y }: Point): Point {
    const { scale, origin } = this.scenery.info;
    return { x: origin[0] + x * scale, y: origin[1] + y * scale };
  }

  spotAt(pixel: Point): Point {
    const { left, top, scale } = this.view;
    return { x: left + pixel.x / scale, y: top + pixel.y / scale };
  }

  /** The pixel at the middle of a creature's body. */
  middleOf({ figure, state }: Shown): Point {
    const { left, top, scale } = this.view;
    const y = figure.y - (state.rise ?? 0) - figure.top / 2;
    return { x: (figure.x - left) * scale, y: (y - top) * scale };
  }

  creatureAt(pixel: Point): number | undefined {
    let found: number | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (const [id, it] of this.creatures) {
      const away = distance(this.middleOf(it), pixel);
      const reach = 0.65 * it.figure.top * this.view.scale + SLACK_PIXELS;
      if (it.figure.visible && away < Math.min(reach, least)) [found, least] = [id, away];
    }
    return found;
  }

  isFooting(spot: Point): boolean {
    const it = this.terrainAt(spot);
    return it !== undefined && (it.walkable || (it.depth > 0 && it.depth <= WADING));
  }

  isWet(spot: Point): boolean {
    return Boolean(this.terrainAt(spot)?.depth);
  }

  zoom(by: number): void {
    this.view.scale = clamp(this.view.scale * by, SCALE.least, SCALE.most);
  }

  /** Centres the view, as far as the map allows. Returns the area to ask a frame for. */
  lookAt(spot: Point): Box {
    const { scale } = this.view;
    const { width, height } = this.scenery.info;
    const edge = (middle: number, span: number, whole: number) =>
      span > whole ? (whole - span) / 2 : clamp(middle - span / 2, 0, whole - span);
    const [across, down] = [innerWidth / scale, innerHeight / scale];
    const [left, top] = [edge(spot.x, across, width), edge(spot.y, down, height)];
    this.view = { left, top, right: left + across, bottom: top + down, scale };
    this.root.scale.set(scale);
    this.root.position.set(-left * scale, -top * scale);
    const area = widened(this.view, MARGIN);
    const from = this.inUnits({ x: area.left, y: area.top });
    const to = this.inUnits({ x: area.right, y: area.bottom });
    return { left: from.x, top: from.y, right: to.x, bottom: to.y };
  }

  show(frame: Frame, selected: number | undefined, elapsed: number): void {
    this.seconds += elapsed;
    this.showCreatures(frame);
    this.showThings(frame);
    const { figure } = this.creatures.get(selected ?? -1) ?? {};
    this.ring.visible = figure !== undefined;
    if (figure) {
      this.ring.position.copyFrom(figure);
      this.ring.scale.set((0.5 + figure.top) / this.ring.texture.width);
    }
    if (this.seconds >= this.swardAt + SWARD_SECONDS) this.showSward();
    const season = this.scenery.info.seasons.find(({ name }) => name === frame.moment.season);
    this.landscape.grade.turn(season ? tintOf(season) : null, elapsed);
    this.landscape.update(this.view, this.seconds);
    this.sky.update(frame.moment.light, this.view, this.seconds);
  }

  private terrainAt({ x, y }: Point): TerrainInfo | undefined {
    const { width, height, terrain } = this.scenery.info;
    if (!(x >= 0 && x < width && y >= 0 && y < height)) return;
    return terrain[this.terrain[Math.floor(y) * width + Math.floor(x)]];
  }

  private showCreatures({ creatures, events }: Frame): void {
    const { seconds } = this;
    for (let row = 0; row < creatures.count; row++) this.showCreature(creatures, row);
    for (const { event, id } of events) {
      const [how, it] = [REACTIONS[event ?? ""], this.creatures.get(id ?? -1)];
      if (!how || !it || it.look.stance === "upright") continue;
      it.figure.react(how, seconds);
      if (how === "die") it.staysUntil = seconds + secondsOf(how);
    }
    for (const [id, { figure, state, seenAt, staysUntil }] of this.creatures) {
      if (seenAt < seconds && staysUntil <= seconds) {
        this.creatures.delete(id);
        figure.destroy({ children: true });
        continue;
      }
      if (seenAt < seconds) figure.alpha = ramp(staysUntil - seconds, 0, 0.6);
      state.seconds = seconds;
      figure.animate(state);
    }
  }

  private showCreature(creatures: Frame["creatures"], row: number): void {
    const { names } = this.world;
    const { kinds, scale } = this.scenery.info;
    const [id, kind] = [creatures.id[row], creatures.kind[row]];
    const { stance } = kinds[kind];
    let it = this.creatures.get(id);
    const [height, fade] = [creatures.height[row] / scale, creatures.fade[row]];
    if (!it || Math.abs(it.look.height - height) + Math.abs(it.look.fade - fade) > 0.01) {
      const first = row * creatures.looksWidth;
      const features = names.feature.map((name, at) => [name, creatures.looks[first + at]]);
      const look = { ...Object.fromEntries(features), stance, height, fade };
      const figure = it?.figure ?? this.standing.addChild(new Figure());
      const [state, species] = [it?.state ?? stateOf(id), creatures.species[row]];
      it = { figure, state, look, kind, species, seenAt: 0, staysUntil: 0 };
      figure.setLook(look);
      this.creatures.set(id, it);
    }
    const { figure, state } = it;
    const spot = this.inTiles({ x: creatures.x[row], y: creatures.y[row] });
    const altitude = creatures.altitude[row] / scale;
    const eastward = Math.cos(creatures.heading[row]);
    let pose: Pose = names.pose[creatures.pose[row]];
    const isGrazer = stance !== "upright" && names.guild[creatures.guild[row]] === "grazer";
    if (altitude < 0 && pose !== "egg") pose = "dive";
    else if (pose === "eat" && isGrazer) pose = "graze";
    it.seenAt = this.seconds;
    state.pose = pose;
    if (Math.abs(eastward) > 0.2) state.facing = eastward > 0 ? 1 : -1;
    state.pace = creatures.speed[row] / scale;
    state.growth = creatures.growth[row];
    state.mood = creatures.mood[row];
    state.rise = altitude > 0 ? (HIGHEST_RISE * altitude) / (altitude + HIGHEST_RISE) : 0;
    state.isSubmerged = altitude < 0;
    state.isWading = !state.rise && this.isWet(spot);
    figure.visible = !creatures.sheltered[row];
    figure.position.copyFrom(spot);
    figure.zIndex = spot.y + 2 * state.rise;
  }

  private showThings({ things, creatures }: Frame): void {
    while (this.things.length < things.count)
      this.things.push(this.standing.addChild(new Sprite()));
    const homes = creatures.home.filter((_, row) => creatures.sheltered[row]);
    this.things.forEach((sprite, row) => {
      sprite.visible = row < things.count;
      if (!sprite.visible) return;
      const info = this.scenery.info.things[things.thing[row]];
      const inside = homes.filter((home) => home === things.id[row]).length;
      const { part, sizes } = info.is_home ? homeArt(info.name, inside) : thingArt(info);
      const size = mix(sizes[0], sizes[1], info.diet ? clamp(things.left[row]) : 1);
      sprite.texture = textureOf(part);
      sprite.anchor.set(0.5, -part.box[1] / part.height);
      sprite.scale.set((size * part.width) / UNITS_PER_TILE / sprite.texture.orig.width);
      sprite.position.copyFrom(this.inTiles({ x: things.x[row], y: things.y[row] }));
      sprite.zIndex = sprite.y - (info.pose === "sleep" ? 1 : 0);
    });
  }

  /** The plants, and how far each is grazed down. */
  private showSward(): void {
    const { count, plant, energy } = this.world.tiles();
    const { plants, info } = this.scenery;
    const left = new Uint8Array(count).map(
      (_, tile) => 255 * clamp(energy[tile] / plants.energy[plant[tile]]),
    );
    const things = { count: plants.height.length, height: new Float32Array(plants.height) };
    const tiles = { count, food: new Uint8Array(plant), left };
    this.landscape.setSward({ tiles, things }, info.things);
    this.swardAt = this.seconds;
  }
}

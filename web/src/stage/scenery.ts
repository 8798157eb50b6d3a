/** The world's layers, from the ground to the sky, and the land that they show. */

import { Container } from "pixi.js";
import { tryAsk } from "../game";
import { distance, type Point, within } from "../geometry";
import { nextLight } from "../land/daylight";
import { Landscape } from "../land/landscape";
import { seasonTint } from "../land/seasons";
import { Sky } from "../land/sky";
import type { Land, TerrainInfo } from "../net/protocol";
import { currentSetting, isPaused, status, tint } from "../state";
import type { Camera } from "./camera";

const INSIDE = 0.05; // tiles from the map's edge, as the edge itself is off it
const CROWN = { height: 2.1, radius: 1.3 }; // of a tree, in tiles
const SWARD_MS = 500;
const TILES_A_MS = 100;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export class Scenery {
  /** In tiles. */
  readonly world = new Container({ isRenderGroup: true });
  readonly underfoot = new Container();
  readonly standing = new Container({ isRenderGroup: true, sortableChildren: true });
  readonly landscape: Landscape;
  land?: Land;
  private readonly sky = new Sky();
  private version?: number;
  private fetching = false;
  private hasSward = true;
  private swardAt?: string;
  private light?: number;

  constructor(private readonly onChange: () => void) {
    this.landscape = new Landscape(currentSetting(), this.standing);
    // The sky is at 0, and tokens go on either side of it.
    const layers = [this.landscape.ground, this.underfoot, this.standing];
    for (const layer of layers) layer.zIndex = -1;
    this.world.addChild(...layers, this.sky);
  }

  /** Ask for the land, if it has changed. */
  async refresh(): Promise<void> {
    const version = status.peek()?.land_version;
    if (this.fetching || version === this.version) return;
    this.fetching = true;
    const land = await tryAsk("land", {});
    this.fetching = false;
    const { width, height } = currentSetting();
    // If the player has joined another game meanwhile, the reply is that game's land.
    if (this.world.destroyed || land?.tiles.count !== width * height) return;
    this.version = version;
    this.land = land;
    this.landscape.setLand(land);
    this.onChange();
  }

  /** Milliseconds between looks at the plants. A large map's reply is large too. */
  get swardInterval(): number {
    const { width, height } = currentSetting();
    return Math.max(SWARD_MS, (width * height) / TILES_A_MS);
  }

  /** Ask for the plants, if time has passed and the world has any. */
  async refreshSward(): Promise<void> {
    const moment = `${status.peek()?.tick} ${this.version}`;
    if (!this.hasSward || moment === this.swardAt) return;
    const sward = await tryAsk("sward", {});
    if (!sward || this.world.destroyed) return;
    const { width, height, things } = currentSetting();
    this.swardAt = moment;
    this.hasSward = sward.tiles.count > 0;
    if (sward.tiles.count !== width * height) return;
    this.landscape.setSward(sward, things);
    this.onChange();
  }

  update(camera: Camera, light: number, elapsed: number, seconds: number): void {
    const { view } = camera;
    this.world.scale.set(view.scale);
    this.world.position.set(-view.left * view.scale, -view.top * view.scale);
    const day = isPaused() ? 0 : currentSetting().day / (status.peek()?.real_speed || 1);
    this.light = nextLight(this.light ?? light, light, day, elapsed);
    this.landscape.grade.ease(status.peek()?.abundance ?? 1, tint.peek() !== null, elapsed);
    this.landscape.grade.turn(seasonTint.peek(), elapsed);
    const ambient = REDUCED_MOTION.matches ? 0 : seconds; // the clock of wind, waves and fireflies
    this.landscape.update(view, ambient);
    this.sky.update(this.light, view, ambient);
  }

  /** The nearest spot that is on the map. */
  onMap(spot: Point): Point {
    const { width, height } = currentSetting();
    const map = { left: INSIDE, top: INSIDE, right: width - INSIDE, bottom: height - INSIDE };
    return within(map, spot);
  }

  /** The food that can be plucked at a spot. There is none in the wild, where a drag must pan. */
  fruitAt(spot: Point): string | undefined {
    const { role, challenge, spawners } = currentSetting();
    if (role !== "caretaker" || challenge?.commands.includes("place_food") === false) return;
    const { x = [], y = [], spawner = [] } = this.land?.spawners ?? {};
    const row = spawner.findIndex(
      (_, row) => distance(spot, { x: x[row], y: y[row] - CROWN.height }) < CROWN.radius,
    );
    return spawners[spawner[row]]?.food;
  }

  isWalkable(spot: Point): boolean {
    return this.terrainAt(spot)?.walkable ?? true;
  }

  isWet(spot: Point): boolean {
    return Boolean(this.terrainAt(spot)?.depth);
  }

  private terrainAt(spot: Point): TerrainInfo | undefined {
    const { width, terrain } = currentSetting();
    const { x, y } = this.onMap(spot);
    const code = this.land?.tiles.terrain[Math.floor(y) * width + Math.floor(x)];
    return code === undefined ? undefined : terrain[code];
  }

  destroy(): void {
    this.landscape.destroy();
    this.world.destroy({ children: true });
  }
}

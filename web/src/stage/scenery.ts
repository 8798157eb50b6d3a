/** The world's layers, from the ground to the sky, and the land that they show. */

import { Container } from "pixi.js";
import { peek } from "../game";
import { Landscape } from "../land/landscape";
import { Sky } from "../land/sky";
import type { Land, Setting } from "../net/protocol";
import { status, tint } from "../state";
import type { Camera } from "./camera";
import { nextLight } from "./daylight";
import { distance, type Point, within } from "./geometry";
import { Scents } from "./scents";
import { isPaused } from "./tempo";

const INSIDE = 0.05; // tiles from the map's edge, as the edge itself is off it
const CROWN = { height: 2.1, radius: 1.3 }; // of a tree, in tiles

export class Scenery {
  /** In tiles. */
  readonly world = new Container({ isRenderGroup: true });
  readonly underfoot = new Container();
  readonly standing = new Container({ isRenderGroup: true, sortableChildren: true });
  readonly landscape: Landscape;
  land?: Land;
  private readonly sky = new Sky();
  private readonly scents: Scents;
  private version?: number;
  private surveying = false;
  private light?: number;

  constructor(
    private readonly setting: () => Setting,
    private readonly onSurvey: () => void,
  ) {
    this.landscape = new Landscape(setting(), this.standing);
    this.scents = new Scents(setting, onSurvey);
    // The sky is at 0, and tokens go on either side of it.
    const layers = [this.landscape.ground, this.scents.layer, this.underfoot, this.standing];
    for (const layer of layers) layer.zIndex = -1;
    this.world.addChild(...layers, this.sky);
  }

  /** Ask for the land, if it has changed. */
  async refresh(): Promise<void> {
    const version = status.peek()?.land_version;
    if (this.surveying || version === this.version) return;
    this.surveying = true;
    const land = await peek("land", {});
    this.surveying = false;
    const { width, height } = this.setting();
    // The land of another game comes if that was joined in the meantime.
    if (this.world.destroyed || land?.tiles.count !== width * height) return;
    this.version = version;
    this.land = land;
    this.landscape.survey(land);
    this.onSurvey();
  }

  update(camera: Camera, light: number, elapsed: number, seconds: number): void {
    const { view } = camera;
    this.world.scale.set(view.scale);
    this.world.position.set(-view.left * view.scale, -view.top * view.scale);
    const day = isPaused() ? 0 : this.setting().day / (status.peek()?.real_speed || 1);
    this.light = nextLight(this.light ?? light, light, day, elapsed);
    this.landscape.wash.ease(status.peek()?.abundance ?? 1, tint.peek() !== null, elapsed);
    this.landscape.update(view, seconds);
    this.scents.update(view);
    this.sky.update(this.light, view, seconds);
  }

  /** The nearest spot that is on the map. */
  onMap(spot: Point): Point {
    const { width, height } = this.setting();
    const map = { left: INSIDE, top: INSIDE, right: width - INSIDE, bottom: height - INSIDE };
    return within(map, spot);
  }

  /** The food of the plant at a spot. In the wild, plants are so many that a drag must pan. */
  fruitAt(spot: Point): string | undefined {
    const { role, challenge, spawners } = this.setting();
    if (role !== "caretaker" || challenge?.commands.includes("place_food") === false) return;
    const { x = [], y = [], spawner = [] } = this.land?.spawners ?? {};
    const row = spawner.findIndex(
      (_, row) => distance(spot, { x: x[row], y: y[row] - CROWN.height }) < CROWN.radius,
    );
    return spawners[spawner[row]]?.food;
  }

  isWalkable(spot: Point): boolean {
    const { width, terrain } = this.setting();
    const { x, y } = this.onMap(spot);
    const code = this.land?.tiles.terrain[Math.floor(y) * width + Math.floor(x)];
    return code === undefined || (terrain[code]?.walkable ?? true);
  }

  destroy(): void {
    this.scents.destroy();
    this.landscape.destroy();
    this.world.destroy({ children: true });
  }
}

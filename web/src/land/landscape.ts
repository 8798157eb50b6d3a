/** The ground and all that grows on it. */

import { Container } from "pixi.js";
import { canvasOf, contextOf } from "../art/canvas";
import type { View } from "../geometry";
import { ramp } from "../maths";
import type { Land, Sward as SwardReply, ThingInfo, WorldInfo } from "../net/protocol";
import { rgb } from "./colour";
import { ColourGrade } from "./colourGrade";
import { DecorLayout } from "./decorLayout";
import { DecorMesh, sceneryShader } from "./decorMesh";
import { DecorSprites } from "./decorSprites";
import { Ground } from "./ground";
import { pictureOf } from "./picture";
import { Sward } from "./sward";
import { TerrainData } from "./terrainData";
import { TerrainTextures } from "./textures";

/** The pixels a tile over which each tier fades in. */
const SMALL_SHOWS = [13, 24] as const;
const LARGE_SHOWS = [2, 3.6] as const;
/** From here in, trees are sorted among the creatures. Farther out they lie under them. */
const TREES_STAND = 18;
/** The share of each frame for laying out scenery, so that a slow machine gets it as soon. */
const BUILD_SHARE = 0.05;
const MAX_BUILD_MS = 40;

export class Landscape {
  readonly ground = new Container({ visible: false });
  readonly grade = new ColourGrade();
  private readonly data;
  private readonly water;
  private readonly sward;
  private readonly textures;
  private readonly layout;
  private readonly soil;
  private readonly shader;
  private readonly decorMeshes;
  private readonly decorSprites;
  private pictured?: HTMLCanvasElement;
  private lastUpdate = Number.NEGATIVE_INFINITY;

  constructor(setting: WorldInfo, standing: Container) {
    this.data = new TerrainData(setting);
    this.water = rgb(setting.terrain[this.data.palette.water].colour);
    this.sward = new Sward(setting.width * setting.height);
    this.textures = new TerrainTextures(this.data, this.sward);
    this.layout = new DecorLayout(this.data, setting.spawners, this.sward);
    this.soil = new Ground(this.data, this.textures, this.water);
    this.shader = sceneryShader(this.textures);
    this.decorMeshes = {
      small: new DecorMesh(this.layout, "small", this.shader),
      low: new DecorMesh(this.layout, "low", this.shader),
      tall: new DecorMesh(this.layout, "tall", this.shader),
    };
    this.decorSprites = new DecorSprites(this.data, this.layout, standing);
    this.ground.addChild(this.soil, ...Object.values(this.decorMeshes));
  }

  setLand(land: Land): void {
    if (this.data.load(land.tiles)) {
      this.textures.upload();
      this.soil.refresh();
      this.pictured = undefined;
    }
    this.layout.load(land.spawners);
    this.ground.visible = true;
  }

  setSward(reply: SwardReply, things: ThingInfo[]): void {
    if (this.sward.load(reply, things)) this.layout.version++;
    this.textures.sward.update();
  }

  update(view: View, seconds: number): void {
    if (!this.ground.visible) return;
    // A flood comes in by the real clock, as it may be made while the world is paused.
    const now = performance.now();
    const elapsed = now - this.lastUpdate;
    this.data.flow(elapsed / 1000);
    this.lastUpdate = now;
    this.textures.update(view, seconds, this.grade);

    // Only the meshes' shader can grey the scenery, so sprites are not used then.
    const near = view.scale >= TREES_STAND && this.grade.grey === 0;
    const large = ramp(view.scale, ...LARGE_SHOWS);
    const deadline = now + Math.min(MAX_BUILD_MS, BUILD_SHARE * elapsed);
    this.decorMeshes.tall.update(view, near ? 0 : large, deadline);
    this.decorMeshes.low.update(view, large, deadline);
    this.decorMeshes.small.update(view, ramp(view.scale, ...SMALL_SHOWS), deadline);
    if (near) this.decorSprites.update(view, seconds, this.grade);
    else this.decorSprites.clear();
  }

  picture(): HTMLCanvasElement {
    if (this.pictured) return this.pictured;
    const { data, width, height } = pictureOf(this.data, this.water);
    this.pictured = canvasOf(width, height);
    contextOf(this.pictured).putImageData(new ImageData(data, width, height), 0, 0);
    return this.pictured;
  }

  destroy(): void {
    this.decorSprites.destroy();
    this.ground.destroy({ children: true });
    this.shader.destroy();
    this.textures.destroy();
  }
}

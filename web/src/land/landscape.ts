/** The ground and all that grows on it. */

import { Container } from "pixi.js";
import { canvasOf, contextOf } from "../art/canvas";
import { ramp } from "../maths";
import type { Land, Setting } from "../net/protocol";
import { Carpet, sceneryShader } from "./carpet";
import { rgb } from "./colour";
import { Ground } from "./ground";
import { Grove } from "./grove";
import { pictureOf } from "./picture";
import { Planting } from "./planting";
import { Survey } from "./survey";
import { SurveyTextures } from "./textures";
import type { View } from "./view";
import { Wash } from "./wash";

/** The pixels a tile over which each tier fades in. */
const SMALL_SHOWS = [13, 24] as const;
const LARGE_SHOWS = [2, 3.6] as const;
/** From here in, trees are sorted among the creatures. Farther out they lie under them. */
const TREES_STAND = 18;
/** The share of each frame for laying out scenery, so that a slow machine gets it as soon. */
const WEAVING_SHARE = 0.05;
const MAX_WEAVING_MS = 40;

export class Landscape {
  readonly ground = new Container({ visible: false });
  readonly wash = new Wash();
  private readonly surveyed;
  private readonly water;
  private readonly textures;
  private readonly planting;
  private readonly soil;
  private readonly shader;
  private readonly carpets;
  private readonly grove;
  private pictured?: HTMLCanvasElement;
  private lastUpdate = Number.NEGATIVE_INFINITY;

  constructor(setting: Setting, standing: Container) {
    this.surveyed = new Survey(setting);
    this.water = rgb(setting.terrain[this.surveyed.palette.water].colour);
    this.textures = new SurveyTextures(this.surveyed);
    this.planting = new Planting(this.surveyed, setting.spawners);
    this.soil = new Ground(this.surveyed, this.textures, this.water);
    this.shader = sceneryShader(this.textures);
    this.carpets = {
      small: new Carpet(this.planting, "small", this.shader),
      low: new Carpet(this.planting, "low", this.shader),
      tall: new Carpet(this.planting, "tall", this.shader),
    };
    this.grove = new Grove(this.surveyed, this.planting, standing);
    this.ground.addChild(this.soil, ...Object.values(this.carpets));
  }

  survey(land: Land): void {
    if (this.surveyed.take(land.tiles)) {
      this.textures.upload();
      this.soil.refresh();
      this.pictured = undefined;
    }
    this.planting.take(land.spawners);
    this.ground.visible = true;
  }

  update(view: View, seconds: number): void {
    if (!this.ground.visible) return;
    // A flood comes in by the real clock, as it may be made while the world is paused.
    const now = performance.now();
    const elapsed = now - this.lastUpdate;
    this.surveyed.flow(elapsed / 1000);
    this.lastUpdate = now;
    this.textures.update(view, seconds, this.wash);

    // Only the carpet can be greyed.
    const near = view.scale >= TREES_STAND && this.wash.grey === 0;
    const large = ramp(view.scale, ...LARGE_SHOWS);
    const deadline = now + Math.min(MAX_WEAVING_MS, WEAVING_SHARE * elapsed);
    this.carpets.tall.update(view, near ? 0 : large, deadline);
    this.carpets.low.update(view, large, deadline);
    this.carpets.small.update(view, ramp(view.scale, ...SMALL_SHOWS), deadline);
    if (near) this.grove.update(view, seconds, this.wash);
    else this.grove.clear();
  }

  picture(): HTMLCanvasElement {
    if (this.pictured) return this.pictured;
    const { data, width, height } = pictureOf(this.surveyed, this.water);
    this.pictured = canvasOf(width, height);
    contextOf(this.pictured).putImageData(new ImageData(data, width, height), 0, 0);
    return this.pictured;
  }

  destroy(): void {
    this.grove.destroy();
    this.ground.destroy({ children: true });
    this.shader.destroy();
    this.textures.destroy();
  }
}

/** The tall scenery near by, as sprites that are sorted among the creatures. */

import { type Container, Sprite } from "pixi.js";
import { Figure } from "../art/figure";
import type { View } from "../geometry";
import { ramp } from "../maths";
import { atlas, PIXELS_A_TILE, SKETCHES } from "./atlas";
import { type ColourGrade, WITHERED } from "./colourGrade";
import { type DecorLayout, OVERHANG, type Prop } from "./decorLayout";
import { SWAY } from "./flora";
import type { TerrainData } from "./terrainData";

/** How much a crown thins to show a creature behind it. */
const THINNING = 0.5;

export class DecorSprites {
  private readonly plots = new Map<number, Prop[]>();
  private version = 0;
  private readonly sprites: Sprite[] = [];
  private shown = 0;

  constructor(
    private readonly data: TerrainData,
    private readonly layout: DecorLayout,
    private readonly standing: Container,
  ) {}

  update(view: View, seconds: number, grade: ColourGrade): void {
    const { data } = this;
    if (this.version !== this.layout.version) this.plots.clear();
    this.version = this.layout.version;
    const nearness = ramp(view.scale, 18, 32);
    const figures = this.standing.children.filter((child) => child instanceof Figure);
    let count = 0;
    for (const plot of this.layout.plotsIn(view)) {
      for (const prop of this.propsOf(plot)) {
        const { x, y } = prop;
        if (x < view.left - OVERHANG / 2 || x > view.right + OVERHANG / 2) continue;
        if (y < view.top - 0.5 || y > view.bottom + OVERHANG) continue;
        const shore = data.shore(Math.floor(y) * data.width + Math.floor(x), data.tide);
        if (shore < prop.from || shore >= prop.to) continue;
        const sprite = this.show(
          count++,
          grade.drought + grade.tinting > 0 ? inWeather(prop, grade) : prop,
          nearness * Math.sin(1.3 * seconds - 0.35 * x - 0.2 * y),
        );
        sprite.alpha = 1 - THINNING * nearness * hiding(prop, figures);
      }
    }
    this.keep(count);
  }

  clear(): void {
    this.keep(0);
  }

  destroy(): void {
    for (const sprite of this.sprites) sprite.destroy();
  }

  private propsOf(plot: number): Prop[] {
    const props = this.plots.get(plot) ?? this.layout.props(plot, "tall");
    this.plots.set(plot, props);
    return props;
  }

  private show(index: number, { sketch, x, y, size, tint }: Prop, wind: number): Sprite {
    this.sprites[index] ??= new Sprite();
    const sprite = this.sprites[index];
    const texture = atlas()[sketch];
    sprite.texture = texture;
    sprite.anchor.set(0.5, texture.defaultAnchor?.y);
    sprite.position.set(x, y);
    sprite.scale.set(size / PIXELS_A_TILE, Math.abs(size) / PIXELS_A_TILE);
    sprite.skew.x = -wind * (SWAY[sketch] ?? 0);
    if (sprite.tint !== tint) sprite.tint = tint;
    sprite.zIndex = y;
    if (!sprite.parent) this.standing.addChild(sprite);
    return sprite;
  }

  private keep(count: number): void {
    for (let index = count; index < this.shown; index++) this.sprites[index].removeFromParent();
    this.shown = count;
  }
}

function inWeather(prop: Prop, grade: ColourGrade): Prop {
  const withered = grade.isWithered(prop.x, prop.y) ? WITHERED[prop.sketch] : undefined;
  return { ...prop, sketch: withered ?? prop.sketch, tint: grade.weathered(prop.tint) };
}

/** How squarely it stands in front of a creature, from 0 to 1. */
function hiding({ sketch, x, y, size }: Prop, figures: Container[]): number {
  const [width, height] = SKETCHES[sketch].box;
  const [reach, tall] = [0.45 * width * Math.abs(size), height * Math.abs(size)];
  let most = 0;
  for (const { position } of figures) {
    const aside = Math.abs(position.x - x) / reach;
    const behind = (y - position.y) / tall;
    if (aside > 1 || behind < 0 || behind > 1) continue;
    most = Math.max(most, ramp(aside, 1, 0.65) * ramp(behind, 0, 0.15) * ramp(behind, 0.8, 0.62));
  }
  return most;
}

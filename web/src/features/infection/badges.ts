/** A badge over each sick or immune creature, at every zoom. All are drawn in one call. */

import { Particle, ParticleContainer } from "pixi.js";
import { CREAM } from "../../art/colour";
import { type Part, Sheet } from "../../art/sheet";
import { textureOf } from "../../art/textures";
import type { Layer } from "../../feature";
import { widened } from "../../geometry";
import { clamp } from "../../maths";
import { WORDS } from "../../net/protocol";
import type { Scene } from "../../stage/scene";
import { currentSetting } from "../../state";
import type { Drawing } from "../../ui/kit/drawings";
import { IMMUNE, SICK } from "./drawings";

const MARGIN_TILES = 3; // a badge may be in view while the feet below it are not

const sheet = new Sheet(4, 512);

/** A pale rim sets it off from dark ground. */
function badge(drawing: Drawing): Part {
  return sheet.part([-2, -2, 26, 26], (pen) => {
    pen.line(drawing[0][0], 3.6, CREAM);
    for (const [outline, fill] of drawing) {
      if (fill) pen.fill(outline, Number.parseInt(fill.slice(1), 16));
      pen.line(outline, 1.4);
    }
  });
}

/** The sick come last and are larger, so that they show in a crowd of the immune. */
const BADGES = [
  { state: "immune", part: badge(IMMUNE), tiles: 0.62, pixels: [13, 38] },
  { state: "sick", part: badge(SICK), tiles: 0.72, pixels: [15, 44] },
] as const;

export class Badges implements Layer {
  private readonly pool: Particle[] = [];
  private layer?: ParticleContainer;

  constructor(private readonly scene: Scene) {}

  update(): void {
    const { entities, overhead } = this.scene;
    const { camera, playback } = entities;
    const { features, role } = currentSetting();
    if (!this.layer && !features.includes("infection")) return;
    this.layer ??= overhead.addChildAt(
      new ParticleContainer({ texture: textureOf(BADGES[0].part) }),
      0,
    );
    const rows = entities.rowsIn(widened(camera.view, MARGIN_TILES));
    const shown: Particle[] = [];
    for (const { state, part, tiles, pixels } of BADGES) {
      const size = clamp(tiles * camera.scale, pixels[0], pixels[1]);
      // In a garden, the place above a head is taken by a heart.
      const aside = role === "caretaker" && entities.near ? size : 0;
      for (const row of rows) {
        if (WORDS.infection[playback.creatures.infection[row]] !== state) continue;
        const { x, y } = camera.toScreen(entities.spotOn(row, 1));
        this.pool[shown.length] ??= new Particle({
          texture: textureOf(part),
          anchorX: 0.5,
          anchorY: 0.8,
        });
        const particle = this.pool[shown.length];
        particle.texture = textureOf(part);
        particle.x = x - aside;
        particle.y = y;
        particle.scaleX = particle.scaleY = size / textureOf(part).width;
        shown.push(particle);
      }
    }
    this.layer.particleChildren = shown;
    this.layer.update();
  }
}

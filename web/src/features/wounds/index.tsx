/** A wounded creature has a bar of its health under it, and a blow or a fright is marked. */

import { Graphics } from "pixi.js";
import { CREAM, INK } from "../../art/colour";
import type { Expression } from "../../art/expression";
import { iconTexture } from "../../art/icons";
import type { Feature, Layer } from "../../feature";
import { holds } from "../../geometry";
import { clamp } from "../../maths";
import type { Scene } from "../../stage/scene";
import { puffTexture } from "../../stage/textures";

const BLOOD = 0xd8323a;
const WOUNDED = 0.995; // of its health: any more would show as a full bar
const BAR = { tiles: 1.1, pixels: [16, 52], thickness: 0.16, gap: 5 } as const;

class HealthBars implements Layer {
  private bars?: Graphics;
  private wounded: number[] = [];

  constructor(private readonly scene: Scene) {
    this.onFrame();
  }

  onFrame(): void {
    const { health, count } = this.scene.entities.playback.creatures;
    this.wounded = [];
    for (let row = 0; row < count; row++) if (health[row] < WOUNDED) this.wounded.push(row);
  }

  update(): void {
    const { entities, overhead } = this.scene;
    const { camera, playback } = entities;
    const { health } = playback.creatures;
    if (!this.bars && this.wounded.length === 0) return;
    this.bars ??= overhead.addChildAt(new Graphics(), 0);
    this.bars.clear();
    const { view } = camera;
    const width = clamp(BAR.tiles * camera.scale, ...BAR.pixels);
    const height = Math.max(4, width * BAR.thickness);
    for (const row of this.wounded) {
      if (!holds(view, playback.x[row], playback.y[row])) continue;
      const { x, y } = camera.toScreen(entities.spotOn(row, 0));
      const [left, top] = [x - width / 2, y + BAR.gap];
      this.bars.rect(left - 1.5, top - 1.5, width + 3, height + 3).fill(INK);
      this.bars.rect(left, top, width, height).fill(CREAM);
      this.bars.rect(left, top, width * health[row], height).fill(BLOOD);
    }
  }
}

/** It hangs its head and its tail, the more for a worse wound. */
const hurt = (strength: number): Expression => ({
  strength,
  eyes: "sad",
  mouth: "frown",
  adjust(it) {
    it.nod += 0.3 * strength;
    it.droop += 0.8 * strength;
    it.tail -= 0.6 * strength;
  },
});

export default {
  layers: [HealthBars],
  expression: ({ health }, row) => (health[row] < 0.8 ? hurt(1 - health[row]) : undefined),
  particles: {
    hit: {
      texture: puffTexture,
      count: 6,
      size: 0.22,
      spread: 0.6,
      rise: 0.1,
      seconds: 0.5,
      tint: BLOOD,
    },
    startled: {
      texture: () => iconTexture("flee"),
      count: 1,
      size: 0.5,
      spread: 0,
      rise: 0.6,
      seconds: 0.9,
    },
  },
} satisfies Feature;

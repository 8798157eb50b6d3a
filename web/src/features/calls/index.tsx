/** A call shows as ripples that spread from the caller, with a sign of its meaning, and is heard. */

import { Container, Graphics, Sprite } from "pixi.js";
import { BERRY, CREAM, INK } from "../../art/colour";
import { type IconName, iconTexture } from "../../art/icons";
import type { Feature, Layer } from "../../feature";
import { clamp } from "../../maths";
import { CALLS, NO_CALL } from "../../net/protocol";
import type { Song } from "../../sound/phrases";
import type { Scene } from "../../stage/scene";
import { isFastForward, isPaused } from "../../state";

type Call = (typeof CALLS)[number];

const STYLES: Record<Call, { icon: IconName; colour: number; tiles: number }> = {
  alarm: { icon: "flee", colour: BERRY, tiles: 3 },
  food: { icon: "eat", colour: CREAM, tiles: 1.6 },
  mating: { icon: "heart", colour: 0xf59ab5, tiles: 1.6 },
};
// biome-ignore format: a tune to a line
const SONGS: Record<Call, Song> = {
  alarm: { priority: "news", loudness: 0.8, tunes: [[[7, 5, 0.6], [7, 5, 0.6], [7, 5, 0.6], [8, 4, 1.2]]] },
  food: { loudness: 0.5, tunes: [[[0, 2, 0.7], [0, 2, 0.7], [2, 2, 1.6]]] },
  mating: { loudness: 0.55, tunes: [[[0, 4, 3], [4, 2, 4]]] },
};
/** Other calls leave room for alarms. */
const MAX_SHOWN = { alarm: 7, food: 3, mating: 3 };
const SECONDS = 1.3;
const RIPPLES = 3;
const RIPPLE_LAG = 0.2; // of the time
const ICON_PIXELS = [16, 30] as const;
const ICON_TILES = 0.5;

interface Shown {
  call: Call;
  holder: Container;
  ripples: Graphics;
  icon: Sprite;
  /** From 0 to 1. */
  age: number;
}

class CallRipples implements Layer {
  private readonly shown = new Map<number, Shown>();
  /** The call of each that was calling in the last frame. */
  private calling = new Map<number, number>();

  constructor(private readonly scene: Scene) {}

  onFrame(): void {
    const { calling } = this;
    const { entities } = this.scene;
    this.calling = new Map();
    if (!entities.near || isFastForward()) return;
    const { creatures } = entities.playback;
    for (const row of entities.rowsIn(entities.camera.openView)) {
      const [id, code] = [creatures.id[row], creatures.call[row]];
      if (code === NO_CALL) continue;
      this.calling.set(id, code);
      const call = CALLS[code];
      if (calling.get(id) === code || this.shown.size >= MAX_SHOWN[call]) continue;
      this.add(id, call);
      entities.voice(row, SONGS[call]);
    }
  }

  update(elapsed: number): void {
    const { entities } = this.scene;
    for (const [id, entry] of this.shown) {
      const row = entities.playback.rowOf(id);
      // Paused, it stops half spread, to be read.
      if (!isPaused() || entry.age < 0.5) entry.age += elapsed / SECONDS;
      if (row === undefined || entry.age >= 1 || !entities.near) this.remove(id);
      else this.draw(entry, row);
    }
  }

  private draw({ call, holder, ripples, icon, age }: Shown, row: number): void {
    const { camera } = this.scene.entities;
    const { colour, tiles } = STYLES[call];
    holder.position.copyFrom(camera.toScreen(this.scene.entities.spotOn(row, 0.7)));
    ripples.clear();
    for (let ripple = 0; ripple < RIPPLES; ripple++) {
      const spread = (age - ripple * RIPPLE_LAG) / (1 - (RIPPLES - 1) * RIPPLE_LAG);
      if (spread <= 0 || spread >= 1) continue;
      const radius = camera.scale * (0.5 + tiles * spread);
      const alpha = 1 - spread ** 2;
      ripples.circle(0, 0, radius).stroke({ color: INK, width: 5, alpha: alpha / 4 });
      ripples.circle(0, 0, radius).stroke({ color: colour, width: 3, alpha });
    }
    icon.setSize(clamp(ICON_TILES * camera.scale, ...ICON_PIXELS) * Math.min(1, 8 * age));
    icon.position.set(0.5 * camera.scale, -(0.5 + 0.5 * age) * camera.scale);
    icon.alpha = Math.min(1, 4 * (1 - age));
  }

  private add(id: number, call: Call): void {
    this.remove(id);
    const ripples = new Graphics();
    const icon = new Sprite({ texture: iconTexture(STYLES[call].icon), anchor: 0.5 });
    const holder = this.scene.overhead.addChild(new Container({ children: [ripples, icon] }));
    this.shown.set(id, { call, holder, ripples, icon, age: 0 });
  }

  private remove(id: number): void {
    this.shown.get(id)?.holder.destroy({ children: true, context: true });
    this.shown.delete(id);
  }
}

export default { layers: [CallRipples] } satisfies Feature;

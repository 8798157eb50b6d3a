/** A few creatures at a time show, and voice, what they have just set out to do. */

import { Container, Sprite } from "pixi.js";
import { iconTexture } from "../art/icons";
import { clamp } from "../maths";
import { type Brief, POSES } from "../net/protocol";
import { SONGS } from "../sound/phrases";
import { currentSetting, iconOf, isFastForward, isPaused } from "../state";
import type { Scene } from "./scene";
import { balloonTexture } from "./textures";

const MIN_SCALE = 26; // pixels a tile
const MAX_BALLOONS = 4;
const SECONDS = 3;
const POP_SECONDS = 0.18;
const TILES = 0.55;
const PIXELS = [24, 52] as const;
const ICON_SHARE = 0.7;
const DULL: ReadonlySet<Brief["pose"]> = new Set([
  "idle",
  "walk",
  "wait",
  "swim",
  "fly",
  "held",
  "egg",
]);

export class Balloons {
  private readonly shown = new Map<number, { balloon: Container; age: number }>();
  private before = new Map<number, { action: number; pose: number }>();

  constructor(private readonly scene: Scene) {}

  onFrame(): void {
    const { before } = this;
    const { entities } = this.scene;
    this.before = new Map();
    if (!entities.near || entities.camera.scale < MIN_SCALE || isFastForward()) return;
    const { creatures } = entities.playback;
    for (const row of entities.rowsIn(entities.camera.openView)) {
      const [id, action, pose] = [creatures.id[row], creatures.action[row], creatures.pose[row]];
      const was = before.get(id);
      this.before.set(id, { action, pose });
      if (!was) continue;
      const intent = currentSetting().actions[action]?.pose;
      if (action !== was.action && intent && !DULL.has(intent)) this.add(id, intent);
      if (pose !== was.pose && !DULL.has(POSES[pose])) {
        entities.voice(row, SONGS[POSES[pose]]);
      }
    }
  }

  /** `silent` tells which creatures get no balloon, as something else is shown over them. */
  update(elapsed: number, silent: (id: number) => boolean): void {
    const { entities } = this.scene;
    const pixels = clamp(TILES * entities.camera.scale, ...PIXELS);
    for (const [id, entry] of this.shown) {
      const { balloon } = entry;
      const row = entities.playback.rowOf(id);
      // Paused, it stays open to be read.
      if (!isPaused() || entry.age < POP_SECONDS || entry.age > SECONDS - POP_SECONDS) {
        entry.age += elapsed;
      }
      if (row === undefined || entry.age >= SECONDS || !this.before.has(id) || silent(id)) {
        this.shown.delete(id);
        balloon.destroy({ children: true });
        continue;
      }
      const open = Math.min(1, entry.age / POP_SECONDS, (SECONDS - entry.age) / POP_SECONDS);
      balloon.position.copyFrom(entities.camera.toScreen(entities.spotOn(row, 1.03)));
      balloon.scale.set((pixels / balloonTexture().width) * open * (2 - open));
    }
  }

  private add(id: number, intent: Brief["pose"]): void {
    if (this.shown.size >= MAX_BALLOONS || this.shown.has(id)) return;
    const texture = balloonTexture();
    const icon = new Sprite({ texture: iconTexture(iconOf(intent)), anchor: 0.5 });
    icon.setSize(texture.width * ICON_SHARE);
    icon.y = texture.width / 2 - texture.height;
    const balloon = new Container({ scale: 0 });
    balloon.addChild(new Sprite({ texture, anchor: { x: 0.5, y: 1 } }), icon);
    this.shown.set(id, { balloon: this.scene.overhead.addChild(balloon), age: 0 });
  }
}

/** Balloons for gossip: what a talker is telling of, and an arrow for which way it lies. */

import { Container, Sprite } from "pixi.js";
import { lazyTexture } from "../../art/textures";
import type { Layer } from "../../feature";
import { tryAsk } from "../../game";
import { areaOf } from "../../geometry";
import { clamp } from "../../maths";
import type { Remark } from "../../net/protocol";
import type { Scene } from "../../stage/scene";
import { balloonTexture, INK } from "../../stage/textures";
import { currentSetting, isFastForward } from "../../state";
import { subjectSprite } from "./pins";

const ASK_MS = 250;
const MIN_SCALE = 18; // pixels a tile
const LINGER_SECONDS = 1.2; // so that a passing word can be read
const TILES = 0.9;
const PIXELS = [30, 60] as const;
const LEAN = 1.15; // radians from upright, away from the listener and clear of a card
const MOUTH = 0.62; // of its height

/** Points east. */
const arrowTexture = lazyTexture(48, 64, (pen) => {
  const arrow = new Path2D("M5 5L43 32L5 59Z");
  pen.fillStyle = "#e9b44c";
  pen.fill(arrow);
  pen.lineWidth = 6;
  pen.lineJoin = "round";
  pen.strokeStyle = INK;
  pen.stroke(arrow);
});

interface Shown {
  balloon: Container;
  subject: string;
  left: number;
}

export class GossipBalloons implements Layer {
  private readonly shown = new Map<number, Shown>();
  private readonly layer = new Container();

  constructor(private readonly scene: Scene) {
    scene.overhead.addChild(this.layer);
    scene.poll(ASK_MS, () => this.listen());
  }

  hasBalloon(id: number): boolean {
    return this.shown.has(id);
  }

  update(elapsed: number): void {
    const { entities } = this.scene;
    const size = clamp(TILES * entities.camera.scale, ...PIXELS) / balloonTexture().width;
    for (const [id, shown] of this.shown) {
      const row = entities.playback.rowOf(id);
      shown.left -= elapsed;
      if (row === undefined || shown.left <= 0) this.remove(id);
      else {
        shown.balloon.position.copyFrom(entities.camera.toScreen(entities.spotOn(row, MOUTH)));
        shown.balloon.scale.set(size);
      }
    }
  }

  private remove(id: number): void {
    this.shown.get(id)?.balloon.destroy({ children: true });
    this.shown.delete(id);
  }

  private async listen(): Promise<void> {
    const { camera } = this.scene.entities;
    if (!currentSetting().knowledge || camera.scale < MIN_SCALE || isFastForward()) return;
    const gossip = await tryAsk("gossip", { area: areaOf(camera.openView) });
    if (!gossip || this.layer.destroyed) return;
    for (const remark of gossip.remarks) {
      const subject = [remark.place.what, remark.place.x, remark.place.y].join();
      const shown = this.shown.get(remark.speaker);
      if (shown?.subject === subject) shown.left = LINGER_SECONDS;
      else this.say(remark, subject);
    }
  }

  private say({ speaker, listener, place }: Remark, subject: string): void {
    const { entities } = this.scene;
    const [from, to] = [speaker, listener].map((id) => entities.feetOf({ what: "creature", id }));
    if (!from || !to) return;
    for (const id of [speaker, listener]) this.remove(id);
    const texture = balloonTexture();
    const lean = to.x > from.x ? -LEAN : LEAN;
    const gap = texture.width / 4;
    const bubble = new Sprite({ texture, anchor: { x: 0.5, y: 1 + gap / texture.height } });
    bubble.rotation = lean;
    const reach = gap + texture.height - texture.width / 2;
    const middle = new Container({ x: reach * Math.sin(lean), y: -reach * Math.cos(lean) });
    const arrow = new Sprite({ texture: arrowTexture(), anchor: { x: 0, y: 0.5 } });
    arrow.pivot.x = -0.4 * texture.width;
    arrow.rotation = Math.atan2(place.y - from.y, place.x - from.x);
    middle.addChild(subjectSprite(place.what, 0.74 * texture.width), arrow);
    const balloon = this.layer.addChild(new Container({ scale: 0 }));
    balloon.addChild(bubble, middle);
    this.shown.set(speaker, { balloon, subject, left: LINGER_SECONDS });
    this.scene.wake();
  }
}

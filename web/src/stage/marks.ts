/** Rings under the creatures that matter just now, and hearts over those that are ready for a mate. */

import { Sprite } from "pixi.js";
import { iconTexture } from "../art/icons";
import { clamp } from "../maths";
import { currentSetting, selected } from "../state";
import type { Target } from "./entities";
import type { Scene } from "./scene";
import { ringTexture } from "./textures";

const COLOURS = { selected: 0xffd45e, hovered: 0xffffff, gift: 0xb6f07c, match: 0xff8f9c };
const RING_TILES = 1.25; // across, for each tile of a creature's height
const MIN_RING_PIXELS = 26;
const MAX_HEARTS = 300; // more than there can be figures
const HEART_TILES = 0.42;
const HEART_PIXELS = [18, 40] as const;
const CHOSEN_HEART = 1.5;
const BEATS = 7; // radians a second

export class Marks {
  private readonly rings: Sprite[];
  private readonly hearts: Sprite[] = [];
  /** The ids of those that are drawn with a heart, and of the one in a recipient's ring. */
  readonly shown: { hearts: number[]; ringed?: number } = { hearts: [] };
  private seconds = 0;

  constructor(private readonly scene: Scene) {
    const ring = () =>
      scene.underfoot.addChild(new Sprite({ texture: ringTexture(), anchor: 0.5 }));
    this.rings = [ring(), ring()];
  }

  update(elapsed: number): void {
    const { hand, hovered, recipient } = this.scene.controls;
    const creature = (id?: number | null): Target | undefined =>
      id == null ? undefined : { what: "creature", id };
    this.seconds += elapsed;
    this.shown.ringed = recipient;
    this.encircle(this.rings[0], creature(selected.peek()), COLOURS.selected, 1);
    if (recipient === undefined) this.encircle(this.rings[1], hovered, COLOURS.hovered, 0.9);
    else {
      const colour = hand.load?.what === "creature" ? COLOURS.match : COLOURS.gift;
      const swell = 1.3 + 0.07 * Math.sin(this.seconds * BEATS);
      this.encircle(this.rings[1], creature(recipient), colour, swell);
    }
    this.showHearts();
  }

  private encircle(ring: Sprite, target: Target | undefined, colour: number, size: number): void {
    const { entities } = this.scene;
    const feet = target && entities.feetOf(target);
    ring.visible = feet !== undefined;
    if (!target || !feet) return;
    const tiles =
      target.what === "thing"
        ? (entities.things.shown.get(target.id)?.tiles ?? 1)
        : entities.playback.creatures.height[entities.playback.rowOf(target.id) ?? 0];
    const across =
      size * Math.max(RING_TILES * tiles + 0.2, MIN_RING_PIXELS / entities.camera.scale);
    ring.position.set(feet.x, feet.y);
    ring.setSize(across, across / 2);
    ring.tint = colour;
  }

  private showHearts(): void {
    const { entities, hand } = this.scene.controls;
    const { camera } = entities;
    const { id: ids, ready } = entities.playback.creatures;
    const matching = hand.isCarrying && hand.load?.what === "creature";
    // A caretaker must see whom to pick up. In the wild, hearts would be clutter until then.
    const wanted = matching || (entities.near && currentSetting().role === "caretaker");
    const rows = (wanted ? entities.rowsIn(camera.view) : [])
      .filter((row) => (matching ? hand.isPossibleMate(row) : ready[row]))
      .slice(0, MAX_HEARTS);
    this.shown.hearts = rows.map((row) => ids[row]);
    while (this.hearts.length > rows.length) this.hearts.pop()?.destroy();
    rows.forEach((row, index) => {
      this.hearts[index] ??= this.scene.overhead.addChild(
        new Sprite({ texture: iconTexture("heart"), anchor: { x: 0.5, y: 1.1 } }),
      );
      const id = ids[row];
      const beat = 1 + 0.1 * Math.sin(this.seconds * BEATS + id);
      const size = clamp(HEART_TILES * camera.scale, ...HEART_PIXELS) * beat;
      this.hearts[index].position.copyFrom(camera.toScreen(entities.spotOn(row, 1)));
      this.hearts[index].setSize(matching && id === hand.recipient ? size * CHOSEN_HEART : size);
    });
  }
}

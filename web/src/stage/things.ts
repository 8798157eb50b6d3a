/** Food, toys and beds. */

import { type Container, Sprite } from "pixi.js";
import type { MushroomGenes } from "../art/props/mushrooms";
import { thingArt } from "../art/things";
import type { View } from "../geometry";
import { holds, type Point, widened } from "../geometry";
import { clamp } from "../maths";
import type { Frame, Setting } from "../net/protocol";
import { ABOVE_ALL } from "./figures";
import { genesOf } from "./mushrooms";
import { WHOLE } from "./rows";

const GONE_SCALE = 11; // pixels a tile
const CLEAR_SCALE = 17;
const LAST_BITE_SIZE = 0.6;
const MUSHROOM_SIZES = [1, 1.7]; // even a button must be big enough to show its genes
const BED_DEPTH = 1; // tiles by which a bed is sorted back, to lie under its sleeper
const HELD_SIZE = 1.25;
const BOUNCE_TILES = 0.25;
const BOUNCES_A_SECOND = 1.6;

export class Thing extends Sprite {
  id = 0;
  title = "";
  genes?: MushroomGenes;
  /** Where it lies, which is not where it is drawn while it is carried or bounces. */
  spot: Point = { x: 0, y: 0 };
  tiles = 1;
  depth = 0;
  bouncing = false;
  seenIn?: Frame;

  /** From its spot up to the middle of its picture. */
  get rise(): number {
    return this.height * (this.anchor.y - 0.5);
  }
}

export class Things {
  readonly shown = new Map<number, Thing>();
  private readonly spare: Thing[] = [];

  constructor(
    private readonly setting: () => Setting,
    private readonly standing: Container,
  ) {}

  /** `held` is the one in the hand, which stays even when the frame has left it behind. */
  update(
    frame: Frame,
    view: View,
    held: (Point & { id: number }) | undefined,
    seconds: number,
  ): void {
    const alpha = clamp((view.scale - GONE_SCALE) / (CLEAR_SCALE - GONE_SCALE), 0, 1);
    const near = widened(view, 2);
    const { things } = frame;
    const wanted = new Set<number>();
    for (let row = 0; alpha > 0 && row < things.count; row++) {
      if (!holds(near, things.x[row], things.y[row])) continue;
      wanted.add(things.id[row]);
      const thing = this.shown.get(things.id[row]) ?? this.add(things.id[row]);
      if (thing.seenIn !== frame) this.restyle(thing, frame, row);
    }
    const bounce = BOUNCE_TILES * Math.abs(Math.sin(seconds * BOUNCES_A_SECOND * Math.PI));
    for (const [id, thing] of this.shown) {
      if (id === held?.id) {
        this.place(thing, held, thing.tiles * HELD_SIZE, ABOVE_ALL, 1);
      } else if (wanted.has(id)) {
        const { x, y } = thing.spot;
        const spot = thing.bouncing ? { x, y: y - bounce } : thing.spot;
        this.place(thing, spot, thing.tiles, y - thing.depth, alpha);
      } else {
        this.shown.delete(id);
        this.spare.push(this.standing.removeChild(thing));
      }
    }
  }

  destroy(): void {
    for (const thing of this.spare) thing.destroy();
  }

  private add(id: number): Thing {
    const thing = this.standing.addChild(this.spare.pop() ?? new Thing());
    thing.id = id;
    thing.seenIn = undefined;
    this.shown.set(id, thing);
    return thing;
  }

  private restyle(thing: Thing, frame: Frame, row: number): void {
    const { things } = frame;
    const info = this.setting().things[things.thing[row]];
    if (!info) return; // the new setting is on its way
    thing.genes = info.is_fungus ? genesOf(things, row) : undefined;
    const { texture, width, anchorY } = thingArt(info, thing.genes);
    const left = info.diet ? things.left[row] / WHOLE : 1;
    thing.seenIn = frame;
    thing.texture = texture;
    thing.anchor.set(0.5, anchorY);
    thing.title = info.name;
    thing.spot = { x: things.x[row], y: things.y[row] };
    const [least, most] = thing.genes ? MUSHROOM_SIZES : [LAST_BITE_SIZE, 1];
    thing.tiles = width * (least + (most - least) * left);
    thing.depth = info.pose === "sleep" ? BED_DEPTH : 0;
    thing.bouncing = info.pose === "play" && things.in_use[row] === 1;
  }

  private place(thing: Thing, spot: Point, tiles: number, zIndex: number, alpha: number): void {
    thing.position.set(spot.x, spot.y);
    thing.scale.set(tiles / thing.texture.orig.width);
    thing.zIndex = zIndex;
    thing.alpha = alpha;
  }
}

/** Food, toys and beds. */

import { type Container, Sprite } from "pixi.js";
import { UNITS_PER_TILE } from "../art/sheet";
import { textureOf } from "../art/textures";
import { thingArt } from "../art/things";
import { holds, type Point, type View, widened } from "../geometry";
import { clamp, mix } from "../maths";
import type { Frame, ThingInfo } from "../net/protocol";
import { currentSetting } from "../state";
import { ABOVE_ALL } from "./figures";
import { WHOLE } from "./rows";

const GONE_SCALE = 11; // pixels a tile
const CLEAR_SCALE = 17;
const BED_DEPTH = 1; // tiles by which a bed is sorted back, to lie under its sleeper
const HELD_SIZE = 1.25;
const BOUNCE_TILES = 0.25;
const BOUNCES_A_SECOND = 1.6;

class Thing extends Sprite {
  id = 0;
  /** What it was last drawn from. */
  source?: { info: ThingInfo; frame: Frame; row: number };
  /** Where it lies, which is not where it is drawn while it is carried or bounces. */
  spot: Point = { x: 0, y: 0 };
  tiles = 1;
  depth = 0;
  bouncing = false;

  /** From its spot up to the middle of its picture. */
  get rise(): number {
    return this.height * (this.anchor.y - 0.5);
  }
}

export class Things {
  readonly shown = new Map<number, Thing>();
  private readonly spare: Thing[] = [];

  constructor(private readonly standing: Container) {}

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
      if (thing.source?.frame !== frame) this.refresh(thing, frame, row);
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
    thing.source = undefined;
    this.shown.set(id, thing);
    return thing;
  }

  private refresh(thing: Thing, frame: Frame, row: number): void {
    const { things } = frame;
    const info = currentSetting().things[things.thing[row]];
    if (!info) return; // the new setting is on its way
    thing.source = { info, frame, row };
    const { part, sizes } = thingArt(info, thing.source);
    const left = info.diet ? things.left[row] / WHOLE : 1;
    thing.texture = textureOf(part);
    thing.anchor.set(0.5, -part.box[1] / part.height);
    thing.spot = { x: things.x[row], y: things.y[row] };
    thing.tiles = (part.width / UNITS_PER_TILE) * mix(sizes[0], sizes[1], left);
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

/** Picking up, carrying and putting down. What is carried moves at once, ahead of the server. */

import { apply } from "../game";
import { around, distance, type Point } from "../geometry";
import { easing } from "../maths";
import { WORDS } from "../net/protocol";
import type { Command } from "../playerEvents";
import { chime } from "../sound/sound";
import { carrying, currentSetting, following, selected } from "../state";
import type { Aim } from "./aim";
import type { Entities, Target } from "./entities";
import { EGG, HELD, isAdult, SWIM } from "./rows";
import type { Scenery } from "./scenery";

const GRIP_HEIGHT = 0.9; // how far up a creature the hand holds it
const THING_HANG_PIXELS = 10;
const GRIP_SECONDS = 0.06;
const MATCH_TILES = 1.8; // an adult this near the carried one's feet may be its partner
const BESIDE_TILES = 0.7;
export const GIFT_TILES = 0.4;
const GIFT_TOLERANCE = 1.25;
const UNKNOWN_ID = -1; // of food that is plucked, until the server has made it

interface Load extends Target, Point {
  from: Point;
  /** How far it still is from where the hand holds it, so that it swings there and doesn't jump. */
  slip: Point;
  lifted: Promise<unknown>;
  state: "carried" | "falling" | "landed";
}

export class Hand {
  /** Drawn where the hand has it until a frame shows it put down. */
  load?: Load;
  /** The id of the creature that would be given the load, or have it put beside it. */
  recipient?: number;

  constructor(
    private readonly entities: Entities,
    private readonly scenery: Scenery,
    private readonly aim: Aim,
  ) {}

  get isCarrying(): boolean {
    return this.load?.state === "carried";
  }

  /** A challenge may forbid lifting, and creatures seen from afar are too small to aim at. */
  canLift({ what }: Target): boolean {
    const allowed = currentSetting().challenge?.commands;
    if (allowed && !allowed.includes(what === "thing" ? "pick_up_thing" : "pick_up")) return false;
    return what === "thing" || this.entities.near;
  }

  /** Whether the creature in a row could be matched with the one that is carried. */
  isPossibleMate(row: number): boolean {
    return this.couldPair(row) && this.entities.playback.creatures.ready[row] === 1;
  }

  lift(target: Target): void {
    const from = this.entities.feetOf(target);
    if (this.isCarrying || !from) return;
    const { what, id } = target;
    this.take(target, from, apply({ command: what === "thing" ? "pick_up_thing" : "pick_up", id }));
  }

  /** Take a piece of food from the plant at a spot, if there is one and that is allowed. */
  pluck(spot: Point): void {
    const food = this.scenery.fruitAt(spot);
    if (this.isCarrying || !food) return;
    const from = this.scenery.onMap(spot);
    const lifted = apply({ command: "place_food", food, ...from }).then((placed) => {
      if (!placed?.thing) return;
      load.id = placed.thing.id;
      return apply({ command: "pick_up_thing", id: load.id }, true);
    });
    const load = this.take({ what: "thing", id: UNKNOWN_ID }, from, lifted);
  }

  drop(): void {
    const { load } = this;
    if (!load || !this.isCarrying) return;
    this.advance(Number.POSITIVE_INFINITY);
    const row = this.entities.playback.rowOf(this.recipient);
    const gap = load.what === "thing" ? GIFT_TILES : BESIDE_TILES;
    this.land(load, row === undefined ? load : this.beside(row, gap, load), this.recipient);
  }

  putBack(): void {
    if (this.load && this.isCarrying) this.land(this.load, this.load.from);
  }

  /** Let go without a command, as the server has put the load down itself or never lifted it. */
  forget(): void {
    this.load = this.recipient = undefined;
    carrying.value = false;
  }

  /** Replies come in order, so any frame after the drop's reply shows the drop. */
  onFrame(): void {
    if (this.load?.state === "landed") this.load = undefined;
  }

  advance(elapsed: number): void {
    const { load } = this;
    if (!load || !this.isCarrying) return;
    const grip = this.grip(load);
    if (!carrying.peek() || !grip) {
      this.forget();
      return;
    }
    const kept = 1 - easing(elapsed, GRIP_SECONDS);
    load.slip = { x: load.slip.x * kept, y: load.slip.y * kept };
    load.x = grip.x + load.slip.x;
    load.y = grip.y + load.slip.y;
    const row = load.what === "thing" ? this.giftTaker() : this.partner(load);
    this.recipient = row === undefined ? undefined : this.entities.playback.creatures.id[row];
  }

  /** The row of the creature that a gift would go to. */
  giftTaker(): number | undefined {
    const { pose, altitude } = this.entities.playback.creatures;
    const { spot } = this.aim;
    const notices = (row: number) =>
      pose[row] === SWIM ? altitude[row] < 0 : ![EGG, HELD].includes(pose[row]);
    return spot && this.entities.creatureAt(spot, notices, GIFT_TOLERANCE);
  }

  /** A dry spot next to a creature, on the side of `toward`. */
  beside(row: number, gap: number, toward: Point): Point {
    // Where the server has it, which is a little ahead of where it is drawn.
    const { x, y } = this.entities.playback.creatures;
    const spot = { x: x[row] + (toward.x < this.entities.playback.x[row] ? -gap : gap), y: y[row] };
    return this.scenery.isWalkable(spot) ? spot : { x: x[row], y: y[row] };
  }

  private take(target: Target, from: Point, lifted: Promise<unknown>): Load {
    const grip = this.grip(target) ?? from;
    const slip = { x: from.x - grip.x, y: from.y - grip.y };
    const load: Load = { ...target, ...from, from, slip, lifted, state: "carried" };
    this.load = load;
    carrying.value = true;
    following.value = false;
    chime("pick");
    lifted.then((result) => {
      if (!result && this.load === load) this.forget();
    });
    return load;
  }

  /** Where its feet are when it hangs from the hand. */
  private grip({ what, id }: Target): Point | undefined {
    const { entities } = this;
    const { spot } = this.aim;
    if (!spot) return;
    if (what === "thing") {
      const rise = entities.things.shown.get(id)?.rise ?? 0;
      return { ...spot, y: spot.y + rise + THING_HANG_PIXELS / entities.camera.scale };
    }
    const row = entities.playback.rowOf(id);
    return row === undefined
      ? undefined
      : { ...spot, y: spot.y + entities.stature(row) * GRIP_HEIGHT };
  }

  private isKin(row: number): boolean {
    const { playback } = this.entities;
    const { creatures } = playback;
    const own = this.load?.what === "creature" ? playback.rowOf(this.load.id) : undefined;
    if (!this.isCarrying || own === undefined || own === row) return false;
    const hatched = creatures.pose[own] !== EGG && creatures.pose[row] !== EGG;
    return hatched && creatures.kind[own] === creatures.kind[row];
  }

  /** Kin, and of the other sex if their kind has sexes. */
  private couldPair(row: number): boolean {
    const { playback } = this.entities;
    const { sex } = playback.creatures;
    const own = playback.rowOf(this.load?.id);
    return own !== undefined && this.isKin(row) && !(WORDS.sex[sex[row]] && sex[row] === sex[own]);
  }

  /** The creature pointed at, or else the nearest adult in reach. Those ready to mate come first. */
  private partner(feet: Point): number | undefined {
    const { entities } = this;
    const pointedAt = entities.creatureAt(this.aim.spot ?? feet, (row) => this.isKin(row));
    const away = (row: number) => distance(entities.playback.at(row), feet);
    const { creatures } = entities.playback;
    const own = entities.playback.rowOf(this.load?.id);
    if (pointedAt !== undefined || own === undefined || !isAdult(creatures, own)) return pointedAt;
    const [nearest] = entities
      .rowsIn(around(feet, MATCH_TILES))
      .filter((row) => away(row) <= MATCH_TILES && this.couldPair(row) && isAdult(creatures, row))
      .sort((a, b) => creatures.ready[b] - creatures.ready[a] || away(a) - away(b));
    return nearest;
  }

  private async land(load: Load, wanted: Point, to?: number): Promise<void> {
    const spot = this.scenery.onMap(wanted);
    Object.assign(load, spot, { state: "falling" });
    this.recipient = undefined;
    carrying.value = false;
    chime(this.scenery.isWalkable(spot) ? "drop" : "splash");
    if (await load.lifted) {
      const { id } = load;
      const command = load.what === "thing" ? "drop_thing" : "drop";
      // If there is no recipient, or it has just died, the load is put down on its own.
      const plain: Command =
        command === "drop" ? { command, id, ...spot, alone: true } : { command, id, ...spot };
      if (to === undefined || !(await apply({ command, id, ...spot, to }))) await apply(plain);
      if (load.what === "creature") selected.value = id;
    }
    load.state = "landed";
  }
}

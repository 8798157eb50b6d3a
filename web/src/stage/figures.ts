/** Creatures seen from near: a pool of jointed figures, given to whoever is in view. */

import type { FigureState } from "../art/animator";
import { Figure } from "../art/figure";
import { type Reaction, secondsOf } from "../art/reactions";
import type { Pose } from "../art/rig";
import { featureParts } from "../feature";
import { easing, ramp, TURN } from "../maths";
import { POSES } from "../net/protocol";
import { currentSetting, isFastForward, isPaused, selected, tint } from "../state";
import type { Playback } from "./playback";
import { type Creatures, EGG, lookHash, lookOf, riseOf, tinted, WHOLE } from "./rows";
import type { Scenery } from "./scenery";

export const ABOVE_ALL = 1e6; // a zIndex
const REACTION_SECONDS = 2;
const STEADY_SECONDS = 0.2; // the least time for which a pose or a facing is kept
const FAST_STEADY_SECONDS = 0.7;
const WALKING_PACE = 0.45; // tiles a second
const FASTEST_PACE = 6;
const PACE_SECONDS = 0.1;
const RISE_SECONDS = 0.15;
const SIDEWAYS = 0.2; // the cosine of a heading must pass this to turn a figure round
const CROWD = 120; // with more figures than this, each is redrawn every other frame
const CROWD_SORT_FRAMES = 6; // a change of order makes Pixi batch every sprite again
const GOLDEN = 0.618034; // spreads ids evenly over phases
const OVER_BONES = 0.4; // tiles: a dying body hides its own carcass until it fades
const FADING_SECONDS = 0.6; // at the end of dying
const GRAZER = 0;
const STANDING: ReadonlySet<Pose> = new Set([
  "idle",
  "eat",
  "graze",
  "browse",
  "drink",
  "sleep",
  "talk",
  "wait",
]);

/** A frame says only that it eats, or that it swims. */
function poseOf({ pose, altitude, browsing, guild, kind }: Creatures, row: number): Pose {
  const named = POSES[pose[row]];
  if (altitude[row] < 0 && named !== "egg") return "dive";
  if (named !== "eat" || currentSetting().kinds[kind[row]]?.stance === "upright") return named;
  return browsing[row] ? "browse" : guild[row] === GRAZER ? "graze" : "eat";
}

/** A pooled figure, and the animation state of the creature that it is drawing. */
class FigureSlot {
  readonly state: FigureState;
  lookHash?: number;
  /** Seconds of its reaction that are left. A reacting figure moves even in a paused world. */
  reacting = 0;
  /** Likewise of a blow, or of dying. */
  acting = 0;
  seenAt = 0;
  isBeast = false;
  isDying = false;
  private posedFor = Number.POSITIVE_INFINITY;
  private facedFor = Number.POSITIVE_INFINITY;

  constructor(
    readonly figure: Figure,
    id: number,
    seconds: number,
  ) {
    const phase = (id * GOLDEN) % 1;
    this.state = {
      pose: "idle",
      seconds,
      phase,
      facing: 1,
      pace: 0,
      growth: 1,
      mood: 1,
      expressions: [],
    };
  }

  get isBusy(): boolean {
    return this.reacting > 0 || this.acting > 0;
  }

  update(playback: Playback, row: number, held: boolean, elapsed: number, steady: number): void {
    const { state } = this;
    const { creatures } = playback;
    const pace = held ? 0 : Math.min(playback.pace(row), FASTEST_PACE);
    let pose = poseOf(creatures, row);
    if (held && creatures.pose[row] !== EGG) pose = "held";
    // A frame's pose is a little ahead of the drawn position.
    else if (pace > WALKING_PACE && STANDING.has(pose) && state.pose === "walk") pose = "walk";

    this.posedFor += elapsed;
    if (pose !== state.pose && (held || this.posedFor >= steady)) {
      state.pose = pose;
      this.posedFor = 0;
    }
    this.facedFor += elapsed;
    const eastward = Math.cos((creatures.heading[row] / 256) * TURN);
    if (eastward * state.facing < -SIDEWAYS && this.facedFor >= steady) {
      state.facing = eastward > 0 ? 1 : -1;
      this.facedFor = 0;
    }
    this.reacting -= elapsed;
    this.acting -= elapsed;
    if (held || this.isBusy || !isPaused()) {
      state.seconds += elapsed;
      state.pace += (pace - state.pace) * easing(elapsed, PACE_SECONDS);
    }
    const rise = held ? 0 : riseOf(creatures, row);
    const before = state.rise ?? rise;
    const gap = Math.abs(rise - before) < 0.01 ? 0 : rise - before;
    state.rise = rise - gap * (1 - easing(elapsed, RISE_SECONDS));
    state.isSubmerged = !held && creatures.altitude[row] < 0;
    state.growth = creatures.growth[row] / WHOLE;
    state.mood = creatures.mood[row] / WHOLE;
  }

  /** Plays on after its creature has gone from the frames. Returns whether it still shows. */
  linger(elapsed: number): boolean {
    this.acting -= elapsed;
    this.state.seconds += elapsed;
    if (this.acting <= 0) return false;
    this.figure.zIndex = this.figure.y + OVER_BONES;
    this.figure.alpha = ramp(this.acting, 0, FADING_SECONDS);
    this.figure.animate(this.state);
    return true;
  }

  /** A rewind has brought its creature back. */
  revive(): void {
    this.isDying = false;
    this.figure.alpha = 1;
  }

  draw(x: number, y: number): void {
    this.figure.position.set(x, y);
    this.figure.animate(this.state);
  }
}

export class Figures {
  private readonly slots = new Map<number, FigureSlot>();
  private readonly expressions = featureParts("expression");
  private readonly spare: Figure[] = [];
  private lastFrame?: Playback["frame"];
  private turn = 0;
  /** The latest clock of any spare figure. A slot starts from it, so that no clock runs backward. */
  private latest = 0;

  constructor(private readonly scenery: Scenery) {}

  get count(): number {
    return this.slots.size;
  }

  /** Draw these rows, and no others. `held` is the id in the hand. */
  update(playback: Playback, rows: number[], held: number | undefined, elapsed: number): void {
    const { creatures, frame } = playback;
    const steady = isPaused() ? 0 : isFastForward() ? FAST_STEADY_SECONDS : STEADY_SECONDS;
    this.turn++;
    for (const row of rows) {
      const id = creatures.id[row];
      const slot = this.slots.get(id) ?? this.acquire(id);
      slot.seenAt = this.turn;
      if (slot.isDying) slot.revive();
      const fresh = slot.lookHash === undefined;
      if (fresh || frame !== this.lastFrame) this.refresh(slot, playback, row);
      slot.update(playback, row, id === held, elapsed, steady);
      slot.state.isWading = id !== held && !slot.state.rise && this.scenery.isWet(playback.at(row));
      const resting = rows.length > CROWD && (id + this.turn) % 2 === 0;
      const watched = id === held || id === selected.peek();
      if (fresh || watched || !resting) slot.draw(playback.x[row], playback.y[row]);
      if (fresh || id === held || rows.length <= CROWD || this.turn % CROWD_SORT_FRAMES === 0) {
        slot.figure.zIndex = id === held ? ABOVE_ALL : playback.y[row] + 2 * (slot.state.rise ?? 0);
      }
    }
    this.lastFrame = frame;
    for (const [id, slot] of this.slots) {
      if (slot.seenAt === this.turn || (slot.isDying && slot.linger(elapsed))) continue;
      this.slots.delete(id);
      this.scenery.standing.removeChild(slot.figure);
      // A figure that is still reacting is not reused, or the next creature would show its reaction.
      if (slot.isBusy || slot.isDying) slot.figure.destroy({ children: true });
      else this.spare.push(slot.figure);
      this.latest = Math.max(this.latest, slot.state.seconds);
    }
  }

  /** The height of a creature's head above its feet, if it has a figure. */
  top(id: number): number | undefined {
    return this.slots.get(id)?.figure.top;
  }

  /** How far above its shadow a creature is drawn, if it has a figure. */
  rise(id: number): number | undefined {
    return this.slots.get(id)?.state.rise;
  }

  isReacting(id: number | undefined): boolean {
    return id !== undefined && (this.slots.get(id)?.reacting ?? 0) > 0;
  }

  react(id: number, how: Reaction): void {
    const slot = this.slots.get(id);
    if (!slot) return;
    slot.figure.react(how, slot.state.seconds);
    slot.reacting = REACTION_SECONDS;
  }

  /** Shows a blow or a death, which Orphibs have no poses for. It hides no card, as `react` does. */
  act(id: number, how: "attack" | "hit" | "die"): void {
    const slot = this.slots.get(id);
    if (!slot?.isBeast || slot.isDying) return;
    slot.figure.react(how, slot.state.seconds);
    slot.isDying = how === "die";
    slot.acting = secondsOf(how);
  }

  destroy(): void {
    for (const figure of this.spare) figure.destroy({ children: true });
  }

  private acquire(id: number): FigureSlot {
    const slot = new FigureSlot(this.spare.pop() ?? new Figure(), id, this.latest);
    this.scenery.standing.addChild(slot.figure);
    this.slots.set(id, slot);
    return slot;
  }

  private refresh(slot: FigureSlot, { creatures }: Playback, row: number): void {
    slot.state.expressions = this.expressions.flatMap((of) => of(creatures, row) ?? []);
    const byGene = tint.peek() !== null;
    const hash = lookHash(creatures, row) + (byGene ? 0.5 : 0);
    if (hash === slot.lookHash) return;
    slot.lookHash = hash;
    const look = lookOf(creatures, row);
    slot.isBeast = look.stance !== "upright";
    slot.figure.setLook(byGene ? tinted(look, creatures.tint[row]) : look);
  }
}

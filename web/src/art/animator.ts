/** A creature's posture from one frame to the next: poses, the easing between them, reactions. */

import { clamp, TURN } from "../maths";
import { type Expression, express } from "./expression";
import { REACTIONS, type Reaction, secondsOf } from "./reactions";
import {
  type Body,
  blendToward,
  type Pose,
  type Posture,
  resetPosture,
  restingPosture,
  type Timing,
} from "./rig";

export interface FigureState {
  pose: Pose;
  /** An animation clock. */
  seconds: number;
  /** 0 to 1, fixed for each creature. */
  phase: number;
  facing: 1 | -1;
  /** Tiles a second, as seen. */
  pace: number;
  /** Tiles above its shadow at which it is drawn. */
  rise?: number;
  isSubmerged?: boolean;
  isWading?: boolean;
  growth: number;
  mood: number;
  expressions: Expression[];
}

const EASE_SECONDS = 0.25;
const TURN_SECONDS = 0.14;
/** A longer gap than this means that the figure was out of sight. */
const LONGEST_FRAME = 0.5;
const BLINK = { every: 3.7, lasts: 0.13 };
/** Cycles of steps a second. The limit keeps legs from strobing when time runs fast. */
const CADENCE = { least: 1, perPace: 0.85, most: 3.6 };
const MOOD = { glum: 0.18, content: 0.35 };

function showMood(it: Posture, mood: number): void {
  it.eyes = mood < MOOD.glum ? "sad" : "open";
  it.mouth = mood < MOOD.glum ? "frown" : mood < MOOD.content ? "flat" : "smile";
  it.droop = 0.7 * clamp(1 - mood / MOOD.content);
}

export class Animator {
  readonly posture = restingPosture();
  /** From -1 to 1, passing between them as it turns round. */
  facing = 1;
  reaction: Reaction | null = null;
  /** How far through its reaction it is. */
  reacted = 0;

  private readonly before = restingPosture();
  private readonly timing: Timing = { time: 0, stride: 0, growth: 1 };
  private pose: Pose = "idle";
  private phase = -1;
  private seconds = 0;
  private eased = 1;
  private reactedAt = 0;

  react(how: Reaction, seconds: number): void {
    this.reaction = how;
    this.reactedAt = seconds;
  }

  update(body: Body, state: FigureState): void {
    const { posture, timing } = this;
    const elapsed = state.seconds - this.seconds;
    // There is nothing to ease from if the clock has stopped or jumped, or this is someone else.
    const flowing = state.phase === this.phase && elapsed > 0 && elapsed < LONGEST_FRAME;
    if (state.phase !== this.phase) timing.stride = TURN * state.phase;
    this.phase = state.phase;
    this.seconds = state.seconds;
    if (state.pose !== this.pose) {
      Object.assign(this.before, posture);
      this.pose = state.pose;
      this.eased = 0;
    }
    if (flowing) {
      const cadence = Math.min(CADENCE.least + CADENCE.perPace * state.pace, CADENCE.most);
      timing.stride += TURN * cadence * elapsed;
    }
    this.eased = flowing ? clamp(this.eased + elapsed / EASE_SECONDS) : 1;
    const turned = this.facing + (2 * state.facing * elapsed) / TURN_SECONDS;
    this.facing = flowing ? clamp(turned, -1, 1) : state.facing;
    timing.time = state.seconds + 100 * state.phase;
    timing.growth = state.growth;

    resetPosture(posture);
    showMood(posture, state.mood);
    body.moves[state.pose]?.(posture, timing);
    for (const shown of state.expressions) express(posture, state.pose, shown, timing.time);
    if (this.eased < 1)
      blendToward(posture, this.before, 0.5 + 0.5 * Math.cos(Math.PI * this.eased));
    if (posture.eyes !== "happy" && timing.time % BLINK.every < BLINK.lasts) posture.eyes = "shut";
    if (this.reaction) {
      this.reacted = (state.seconds - this.reactedAt) / secondsOf(this.reaction);
      if (Math.abs(this.reacted) >= 1) this.reaction = null;
      else REACTIONS[this.reaction](posture, clamp(this.reacted));
    }
  }
}

/** What every body is described with, so that the stage and a portrait show the same creature. */

import { mix } from "../maths";
import type { Brief } from "../net/protocol";
import type { Build } from "./build";
import type { Part } from "./sheet";

/** The world's poses. The stage tells "eat" apart by the food, and "swim" by the altitude. */
export type Pose = Brief["pose"] | "graze" | "browse" | "dive";
export type Eyes = "open" | "shut" | "happy" | "wide" | "sad" | "fierce";
export type Mouth = "smile" | "flat" | "frown" | "grin" | "oh";

/** A place on a body, which faces right. Joints are reused, so that animating allocates nothing. */
export class Joint {
  x = 0;
  y = 0;
  turn = 0;
  cos = 1;
  sin = 0;
  scaleX = 1;
  scaleY = 1;

  /** Follows the parent's place and turn. It keeps its own size, so a fat body has plain limbs. */
  on(parent: Joint, x: number, y: number, turn = 0, scaleX = 1, scaleY = scaleX): this {
    const { cos, sin } = parent;
    const across = x * parent.scaleX;
    const down = y * parent.scaleY;
    this.x = parent.x + across * cos - down * sin;
    this.y = parent.y + across * sin + down * cos;
    this.turn = parent.turn + turn;
    this.cos = Math.cos(this.turn);
    this.sin = Math.sin(this.turn);
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    return this;
  }
}

export const GROUND: Readonly<Joint> = new Joint();

/** Takes a body's parts, from the back to the front. */
export interface PartSink {
  put(part: Part, tint: number, at: Joint): void;
}

/** Angles are radians. On four legs, the arms are the forelegs. */
const AT_REST = {
  /** Units above the ground. */
  lift: 0,
  /** Units forward. */
  lunge: 0,
  /** 1 is sitting or lying. */
  crouch: 0,
  /** Of the trunk, forward. */
  lean: 0,
  /** Of everything, about the place where the hand holds it. */
  swing: 0,
  /** Above 0 is taller and thinner. */
  stretch: 0,
  /** 1 brings the mouth to the ground. */
  stoop: 0,
  /** Of the head, downward. */
  nod: 0,
  /** 1 opens the jaws wide. */
  gape: 0,
  /** Limbs swing forward. */
  nearArm: 0,
  farArm: 0,
  nearLeg: 0,
  farLeg: 0,
  /** Of the ears. */
  droop: 0,
  /** Upward. */
  tail: 0,
  /** 1 is afloat. */
  sink: 0,
  /** 1 has its wings open. */
  spread: 0,
  /** Open wings are up at 1, and down at -1. */
  beat: 0,
};
const MEASURES = Object.keys(AT_REST) as (keyof typeof AT_REST)[];

export type Posture = typeof AT_REST & { eyes: Eyes; mouth: Mouth };

export function restingPosture(): Posture {
  return { ...AT_REST, eyes: "open", mouth: "smile" };
}

export function resetPosture(it: Posture): void {
  it.lift = it.lunge = it.crouch = it.lean = it.swing = it.stretch = it.stoop = it.nod = 0;
  it.gape = it.spread = it.beat = 0;
  it.nearArm = it.farArm = it.nearLeg = it.farLeg = it.droop = it.tail = it.sink = 0;
}

/** Moves `posture` a share of the way to `other`, keeping its face. */
export function blendToward(posture: Posture, other: Posture, share: number): void {
  for (const measure of MEASURES) posture[measure] = mix(posture[measure], other[measure], share);
}

/** The moment that a pose is struck at. */
export interface Timing {
  /** Seconds, offset for each creature. */
  time: number;
  /** Radians through the cycle of its steps. */
  stride: number;
  growth: number;
}

export type Move = (posture: Posture, timing: Timing) => void;

export interface Body {
  moves: Partial<Record<Pose, Move>>;
  /** Units from the ground to the crown of its head. */
  top(build: Build, posture: Posture, growth: number): number;
  /** How much its drawings are enlarged in the world. */
  stature: number;
  /** Half the width of its shadow. */
  footprint: number;
  draw(sink: PartSink, build: Build, posture: Posture, growth: number): void;
}

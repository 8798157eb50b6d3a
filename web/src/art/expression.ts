/** How a figure shows a passing state, such as an emotion: by its face, its posture and a sign. */

import { mix } from "../maths";
import type { Eyes, Mouth, Pose, Posture } from "./rig";
import type { Part } from "./sheet";

export interface Expression {
  /** From 0 to 1. */
  strength: number;
  eyes: Eyes;
  mouth: Mouth;
  /** Drawn beside the head, as a face is only a few pixels across. */
  sign?: Part;
  /** Changes the posture that the pose has set. */
  adjust(it: Posture, strength: number, time: number): void;
}

/** A weaker expression has no sign, and leaves the face to show the creature's mood. */
const SHOWS_ON_FACE = 0.2;
/** At no strength, and at the greatest. */
const SIGN_SIZES = [0.9, 1.5] as const;
/** Other poses have a face of their own, or hide it. */
const OPEN_FACED: ReadonlySet<Pose> = new Set(["idle", "walk", "wait", "swim"]);

const showsNothing = (pose: Pose) => pose === "sleep" || pose === "egg";

/** It is 0 when no sign is drawn. */
export function signSize(pose: Pose, strength: number): number {
  return showsNothing(pose) || strength < SHOWS_ON_FACE ? 0 : mix(...SIGN_SIZES, strength);
}

export function express(it: Posture, pose: Pose, expression: Expression, time: number): void {
  if (showsNothing(pose)) return;
  expression.adjust(it, expression.strength, time);
  if (expression.strength < SHOWS_ON_FACE || !OPEN_FACED.has(pose)) return;
  it.eyes = expression.eyes;
  it.mouth = expression.mouth;
}

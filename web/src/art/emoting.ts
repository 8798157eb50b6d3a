/** How each emotion shows: on the face, and in the bearing of any body. */

import { mix } from "../maths";
import type { Feeling } from "../net/protocol";
import type { Eyes, Mouth, Pose, Posture } from "./rig";

export type Emotion = Feeling["emotion"];

interface Display {
  eyes: Eyes;
  mouth: Mouth;
  /** Laid over the pose, by as much as `felt`. */
  bear(it: Posture, felt: number, time: number): void;
}

/** A fainter emotion leaves the face to its mood. */
const SHOWS_ON_FACE = 0.2;
/** At no intensity, and at the greatest. */
const SIGN_SIZES = [0.9, 1.5] as const;
/** Other poses have a face of their own, or hide it. */
const OPEN_FACED: ReadonlySet<Pose> = new Set(["idle", "walk", "wait", "swim"]);
const { abs, sin } = Math;

const DISPLAYS: Record<Emotion, Display> = {
  happiness: {
    eyes: "open",
    mouth: "grin",
    bear(it, felt, time) {
      it.droop -= 0.25 * felt;
      it.tail += 0.5 * felt * sin(11 * time);
      it.lift += 4 * felt * abs(sin(5 * time));
    },
  },
  unhappiness: {
    eyes: "sad",
    mouth: "frown",
    bear(it, felt) {
      it.droop += 0.6 * felt;
      it.nod += 0.15 * felt;
      it.tail -= 0.4 * felt;
    },
  },
  hope: {
    eyes: "open",
    mouth: "smile",
    bear(it, felt) {
      it.nod -= 0.3 * felt;
      it.stretch += 0.1 * felt;
      it.droop -= 0.35 * felt;
      it.tail += 0.4 * felt;
    },
  },
  fear: {
    eyes: "wide",
    mouth: "frown",
    bear(it, felt, time) {
      it.lean += 0.04 * felt * sin(45 * time);
      it.stretch -= 0.12 * felt;
      it.droop += 0.7 * felt;
      it.tail -= 0.6 * felt;
    },
  },
  surprise: {
    eyes: "wide",
    mouth: "oh",
    bear(it, felt) {
      it.stretch += 0.16 * felt;
      it.lean -= 0.14 * felt;
      it.droop -= 0.45 * felt;
    },
  },
  relief: {
    eyes: "happy",
    mouth: "oh",
    bear(it, felt, time) {
      it.stretch += felt * (0.05 * sin(3 * time) - 0.05);
      it.nod -= 0.12 * felt;
      it.droop += 0.3 * felt;
    },
  },
  disappointment: {
    eyes: "sad",
    mouth: "flat",
    bear(it, felt) {
      it.nod += 0.4 * felt;
      it.stretch -= 0.08 * felt;
      it.droop += 0.9 * felt;
      it.tail -= 0.6 * felt;
    },
  },
};

const showsNothing = (pose: Pose) => pose === "sleep" || pose === "egg";

/** 0 if it has no sign. */
export function signSize(pose: Pose, felt: number): number {
  return showsNothing(pose) || felt < SHOWS_ON_FACE ? 0 : mix(...SIGN_SIZES, felt);
}

export function emote(it: Posture, pose: Pose, emotion: Emotion, felt: number, time: number): void {
  if (showsNothing(pose)) return;
  const display = DISPLAYS[emotion];
  display.bear(it, felt, time);
  if (felt < SHOWS_ON_FACE || !OPEN_FACED.has(pose)) return;
  it.eyes = display.eyes;
  it.mouth = display.mouth;
}

import { expect, test } from "vitest";
import { express, signSize } from "../../art/expression";
import { type Pose, restingPosture } from "../../art/rig";
import { EMOTIONS } from "../../net/protocol";
import { type Emotion, expressionOf } from "./expressions";

function shown(emotion: Emotion, felt: number, pose: Pose = "idle") {
  const posture = restingPosture();
  express(posture, pose, expressionOf(emotion, felt), 1);
  return posture;
}

test("no two emotions have one face", () => {
  const faces = EMOTIONS.map((emotion) => shown(emotion, 1)).map((it) => it.eyes + it.mouth);
  expect(new Set(faces).size).toBe(EMOTIONS.length);
});

test("only a strong emotion has a sign, and not in sleep", () => {
  expect([0.1, 1].map((felt) => signSize("flee", felt) > 0)).toEqual([false, true]);
  expect(signSize("sleep", 1)).toBe(0);
});

test("posture follows intensity, and a sleeper shows nothing", () => {
  expect(shown("fear", 0.8).droop).toBeGreaterThan(shown("fear", 0.3).droop);
  expect(shown("fear", 0)).toEqual(restingPosture());
  expect(shown("fear", 1, "sleep")).toEqual(restingPosture());
});

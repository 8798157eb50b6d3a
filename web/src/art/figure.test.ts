import { expect, test } from "vitest";
import { type Look, POSES } from "../net/protocol";
import { Animator, type FigureState } from "./animator";
import { bodyOf } from "./bodies/bodies";
import { buildOf, proportion } from "./build";
import { coatColour } from "./colour";
import { restingPosture } from "./rig";
import type { Part } from "./sheet";

// biome-ignore format: a row of genes
const PLAIN: Look = {
  stance: "upright", guild: 0, height: 1, fade: 0, red: 0.55, green: 0.45, blue: 0.35,
  eye_red: 0.3, eye_green: 0.5, eye_blue: 0.7, legs: 0.5, girth: 0.5, ears: 0.5, stripes: 0.25,
  spots: 0.25, voice: 0.5,
};
const BEASTS = [0, 1, 2].map((guild): Look => ({ ...PLAIN, stance: "four_legged", guild }));
const EVERYONE = [PLAIN, ...BEASTS];
// biome-ignore format: a row of state
const STILL: FigureState = { pose: "idle", seconds: 1, phase: 0, facing: 1, pace: 0, growth: 1, mood: 1,
  expressions: [] };

function drawn(look: Look, posture = restingPosture()) {
  const pieces: { part: Part; numbers: number[] }[] = [];
  bodyOf(look).draw(
    { put: (part, tint, at) => pieces.push({ part, numbers: [tint, ...Object.values(at)] }) },
    buildOf(look),
    posture,
    1,
  );
  return pieces;
}

const channels = (colour: number) => [colour >> 16, (colour >> 8) & 255, colour & 255];

test.each(["red", "eye_blue", "legs", "girth", "ears", "stripes", "spots"] as const)(
  "a modest change in %s shows on every body",
  (gene) => {
    for (const look of EVERYONE) {
      const changed = drawn({ ...look, [gene]: look[gene] + 0.15 });
      const differs = drawn(look).some(
        ({ part, numbers }, at) =>
          part !== changed[at].part || String(numbers) !== String(changed[at].numbers),
      );
      expect(differs).toBe(true);
    }
  },
);

test("every body can strike every pose at the ends of its genes", () => {
  for (const look of EVERYONE) {
    for (const pose of POSES.filter((pose) => pose !== "egg")) {
      expect(bodyOf(look).moves[pose]).toBeDefined();
      const animator = new Animator();
      animator.update(bodyOf(look), { ...STILL, pose });
      for (const end of [0, 1]) {
        const genes = { legs: end, girth: end, ears: end, stripes: end, spots: end, fade: end };
        for (const { part, numbers } of drawn({ ...look, ...genes }, animator.posture)) {
          expect(part && numbers.every(Number.isFinite)).toBe(true);
        }
      }
    }
  }
});

test("middling genes are spread apart, and the ends stay put", () => {
  expect(proportion(0.65) - proportion(0.35)).toBeGreaterThan(0.45);
  expect(proportion(0)).toBeCloseTo(0);
  expect(proportion(1)).toBeCloseTo(1);
});

test("a dark green coat stays dark green, and pale sand stays pale", () => {
  const [red, green, blue] = channels(coatColour({ ...PLAIN, red: 0.15, green: 0.35, blue: 0.15 }));
  expect(green).toBeGreaterThan(1.5 * Math.max(red, blue));
  expect(green).toBeLessThan(150);
  const sand = channels(coatColour({ ...PLAIN, red: 0.9, green: 0.85, blue: 0.65 }));
  expect(Math.min(...sand)).toBeGreaterThan(150);
});

test("a creature eases into a new pose, but one in a stopped world takes it at once", () => {
  const crouchAfter = (seconds: number) => {
    const animator = new Animator();
    animator.update(bodyOf(PLAIN), STILL);
    animator.update(bodyOf(PLAIN), { ...STILL, pose: "sleep", seconds: STILL.seconds + seconds });
    return animator.posture.crouch;
  };
  expect(crouchAfter(0.1)).toBeGreaterThan(0);
  expect(crouchAfter(0.1)).toBeLessThan(0.5);
  expect(crouchAfter(0)).toBe(1);
});

test("a reaction passes", () => {
  const animator = new Animator();
  animator.react("refuse", 1);
  animator.update(bodyOf(PLAIN), { ...STILL, seconds: 1.5 });
  expect(animator.posture.mouth).toBe("frown");
  animator.update(bodyOf(PLAIN), { ...STILL, seconds: 3 });
  expect(animator.posture.mouth).toBe("smile");
});

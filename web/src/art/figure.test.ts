import { expect, test } from "vitest";
import { ANATOMY, type Look, POSES } from "../net/protocol";
import { Animator, type FigureState } from "./animator";
import { bodyOf } from "./bodies/bodies";
import { buildOf, proportion } from "./build";
import { coatColour } from "./colour";
import { secondsOf } from "./reactions";
import { restingPosture } from "./rig";
import type { Part } from "./sheet";

const anatomy = (amount: number) =>
  Object.fromEntries(ANATOMY.map((name) => [name, amount])) as Record<
    (typeof ANATOMY)[number],
    number
  >;
// biome-ignore format: a row of genes
const PLAIN: Look = {
  stance: "upright", guild: 0, height: 1, fade: 0, red: 0.55, green: 0.45, blue: 0.35,
  eye_red: 0.3, eye_green: 0.5, eye_blue: 0.7, legs: 0.5, girth: 0.5, ears: 0.5, stripes: 0.25,
  spots: 0.25, voice: 0.5, ...anatomy(0.4),
};
const BEAST: Look = { ...PLAIN, stance: "four_legged" };
const EVERYONE = [PLAIN, BEAST];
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

function differ(one: Look, other: Look): boolean {
  const [first, second] = [drawn(one), drawn(other)];
  return first.some(
    ({ part, numbers }, at) =>
      part !== second[at]?.part || String(numbers) !== String(second[at].numbers),
  );
}

test.each(["red", "eye_blue", "legs", "girth", "ears", "stripes", "spots"] as const)(
  "a modest change in %s shows on every body",
  (gene) => {
    for (const look of EVERYONE) {
      expect(differ(look, { ...look, [gene]: look[gene] + 0.15 })).toBe(true);
    }
  },
);

test.each(ANATOMY)("a change in %s shows on a beast, and not on an Orphib", (feature) => {
  expect(differ(BEAST, { ...BEAST, [feature]: 0.75 })).toBe(true);
  expect(differ(PLAIN, { ...PLAIN, [feature]: 0.75 })).toBe(false);
});

test("a beast's height never jumps as a feature changes", () => {
  const top = (look: Look) => bodyOf(look).top(buildOf(look), restingPosture(), 1);
  for (const feature of [...ANATOMY, "legs", "girth"]) {
    for (let step = 0; step < 100; step++) {
      const [before, after] = [step, step + 1].map((at) => top({ ...BEAST, [feature]: at / 100 }));
      expect(Math.abs(after - before)).toBeLessThan(2);
    }
  }
});

test("every body can strike every pose at the ends of its genes", () => {
  for (const look of EVERYONE) {
    const feeding = look === BEAST ? (["graze", "browse"] as const) : [];
    for (const pose of [...POSES.filter((pose) => pose !== "egg"), ...feeding]) {
      expect(bodyOf(look).moves[pose]).toBeDefined();
      const animator = new Animator();
      animator.react("attack", STILL.seconds - 0.2);
      animator.update(bodyOf(look), { ...STILL, pose });
      for (const end of [0, 1]) {
        const genes = { legs: end, girth: end, ears: end, stripes: end, spots: end, fade: end };
        for (const shape of [anatomy(0), anatomy(1)]) {
          for (const { part, numbers } of drawn(
            { ...look, ...shape, ...genes },
            animator.posture,
          )) {
            expect(part && numbers.every(Number.isFinite)).toBe(true);
          }
        }
      }
    }
  }
});

test("a dying beast ends lying down with its eyes shut", () => {
  const animator = new Animator();
  animator.react("die", 0);
  animator.update(bodyOf(BEAST), { ...STILL, pose: "flee", seconds: 0.95 * secondsOf("die") });
  expect(animator.posture).toMatchObject({ crouch: 1, eyes: "shut" });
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

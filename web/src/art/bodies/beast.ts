/** The skeleton that all four-legged guilds share. Each gives it parts and measurements. */

import { mix } from "../../maths";
import type { Build } from "../build";
import { WHITE } from "../colour";
import { oval } from "../paths";
import type { Pen } from "../pen";
import { type Body, GROUND, Joint, type Mouth, type Posture } from "../rig";
import type { Box, Part, Sheet } from "../sheet";
import { BEAST_MOVES } from "./beastMoves";
import { type Face, THROAT, TONGUE } from "./face";

type Point = readonly [x: number, y: number];
type Graded = (amount: number) => Part;

export const BEAST_DENSITY = 3.25;

export interface Anatomy {
  /** By stripes, about its middle. */
  trunk: Graded;
  /** The pale belly, by spots. */
  belly: Graded;
  /** From the middle of the trunk to its underside. */
  depth: number;
  legs: Legs;
  /** Its coat hangs over the tops of its legs. */
  woolly?: boolean;
  shoulder: Point;
  hip: Point;
  tail: Part;
  rump: Point;
  /** Drawn pointing up from the withers. A pale one is a ruff. */
  neck: Part;
  neckTint: "coat" | "pale";
  withers: Point;
  neckLength: number;
  /** Radians forward of upright, at rest and when feeding. */
  carriage: readonly [rest: number, feeding: number];
  /** By stripes. */
  head: Graded;
  /** From the top of the neck to the top of the head. */
  crown: number;
  face: Face;
  /** They sprout from the top of the head as it grows. */
  antlers?: Part;
  muzzles: Record<Mouth, Part>;
  ear: Part;
  earRoot: Point;
  /** Radians back from upright. */
  earTilt: number;
}

interface Legs {
  length(legs: number): number;
  fore: Graded;
  hind: Graded;
}

/** Legs for each length between two, drawn down from the joint. */
export function legsOf(
  sheet: Sheet,
  [shortest, longest]: readonly [number, number],
  draw: (pen: Pen, length: number, hind: boolean) => void,
): Legs {
  const length = (legs: number) => mix(shortest, longest, legs);
  const box = (legs: number): Box => [-19, -14, 19, length(legs) + 4];
  const graded = (hind: boolean) =>
    sheet.graded(12, box, (pen, legs) => draw(pen, length(legs), hind));
  return { length, fore: graded(false), hind: graded(true) };
}

/** A muzzle for each mood, its mouth running from `lip` back to `corner`. */
export function muzzlesOf(
  sheet: Sheet,
  box: Box,
  [[x, y], [cornerX, cornerY]]: readonly [lip: Point, corner: Point],
  under: (pen: Pen) => void,
  over: (pen: Pen) => void,
): Record<Mouth, Part> {
  const middle = (x + cornerX) / 2;
  const lips = (curl: number) => `M${x} ${y}Q${middle} ${y + curl} ${cornerX} ${cornerY - curl}`;
  const muzzle = (draw: (pen: Pen) => void) =>
    sheet.part(box, (pen) => {
      under(pen);
      draw(pen);
      over(pen);
    });
  const open = (drop: number) =>
    muzzle((pen) =>
      pen.shape(`${lips(1)}Q${middle - 2} ${y + 1.5 * drop} ${x - 3} ${y + 0.7 * drop}Z`, THROAT, {
        width: 1.3,
        shade: 0,
        inside: () => pen.fill(oval(middle + 2, y + drop, 7, 0.45 * drop), TONGUE),
      }),
    );
  return {
    smile: muzzle((pen) => pen.line(lips(3), 1.6)),
    flat: muzzle((pen) => pen.line(lips(0.6), 1.6)),
    frown: muzzle((pen) => pen.line(lips(-2), 1.6)),
    grin: open(8),
    oh: open(5),
  };
}

const headSize = (growth: number) => mix(1.55, 1.1, growth);
const [root, trunk, neck, head, limb, nearHip, nearShoulder] = Array.from(
  { length: 7 },
  () => new Joint(),
);

export function beast(anatomy: Anatomy): Body {
  const { legs, shoulder, hip, rump, withers, earRoot, carriage, neckLength } = anatomy;
  const plumpness = (build: Build) => mix(0.76, 1.3, build.girth);

  function trunkHeight(build: Build, posture: Posture): number {
    const standing = legs.length(build.legs) + shoulder[1] * plumpness(build);
    const lying = anatomy.depth * plumpness(build) - 2;
    return mix(mix(standing, lying, posture.crouch), lying - 8, posture.sink);
  }

  return {
    moves: BEAST_MOVES,
    stature: 0.92,
    footprint: 62,

    top(build, posture, growth) {
      const neckRise = neckLength * Math.cos(carriage[0]) - withers[1];
      return trunkHeight(build, posture) + neckRise + anatomy.crown * headSize(growth);
    },

    draw(sink, build, posture, growth) {
      const { coat, shaded, pale } = build;
      const { lean, stretch, stoop, droop } = posture;
      const big = headSize(growth);
      const long = mix(0.82, 1, growth) * mix(0.96, 1.05, build.girth) * (1 - stretch);
      const scruff = 90;
      root.on(GROUND, posture.lunge - 6, -scruff - posture.lift, posture.swing);
      const middle = scruff - trunkHeight(build, posture);
      trunk.on(root, 0, middle, lean, long, plumpness(build) * (1 + stretch));
      const bend = mix(carriage[0], carriage[1], stoop);
      // Long legs need a long neck to reach the ground.
      const reach = mix(0.85, 1.15, build.legs);
      neck.on(trunk, withers[0], withers[1] + 10 * stoop, bend, mix(0.9, 1.15, build.girth), reach);
      head.on(neck, 0, -neckLength, posture.nod + 0.65 * stoop - bend, big);

      const fore = legs.fore(build.legs);
      const hind = legs.hind(build.legs);
      const thick = mix(0.88, 1.15, build.girth);
      // Folded legs are short, and lie along the ground.
      const fold = 1 - 0.15 * posture.crouch;
      const low = posture.crouch * (anatomy.depth - shoulder[1] - 6);
      const foreY = shoulder[1] + low;
      const hindY = hip[1] + low;
      const wading = posture.sink < 0.5;
      const tucked = anatomy.woolly || posture.crouch > 0.7;
      nearHip.on(trunk, hip[0], hindY, -lean - posture.nearLeg, thick, fold);
      nearShoulder.on(trunk, shoulder[0], foreY, -lean - posture.nearArm, thick, fold);
      if (wading) {
        limb.on(trunk, hip[0] + 10, hindY - 2, -lean - posture.farLeg, thick, fold);
        sink.put(hind, shaded, limb);
        limb.on(trunk, shoulder[0] + 9, foreY - 2, -lean - posture.farArm, thick, fold);
        sink.put(fore, shaded, limb);
      }
      if (wading && tucked) {
        sink.put(hind, coat, nearHip);
        sink.put(fore, coat, nearShoulder);
      }
      sink.put(anatomy.tail, coat, limb.on(trunk, rump[0], rump[1], posture.tail));
      sink.put(anatomy.trunk(build.stripes), coat, trunk);
      sink.put(anatomy.belly(build.spots), pale, trunk);
      if (wading && !tucked) {
        sink.put(hind, coat, nearHip);
        sink.put(fore, coat, nearShoulder);
      }
      sink.put(anatomy.neck, build[anatomy.neckTint], neck);

      const earWidth = big * mix(0.75, 1.2, build.ears);
      const earLength = big * mix(0.55, 1.45, build.ears);
      const tilt = -anatomy.earTilt - droop;
      limb.on(head, earRoot[0] + 11, earRoot[1] - 3, tilt + 0.55, earWidth, 0.92 * earLength);
      sink.put(anatomy.ear, shaded, limb);
      if (anatomy.antlers) sink.put(anatomy.antlers, WHITE, limb.on(head, 5, -23, 0, big * growth));
      sink.put(anatomy.head(build.stripes), coat, head);
      sink.put(anatomy.ear, coat, limb.on(head, earRoot[0], earRoot[1], tilt, earWidth, earLength));
      sink.put(anatomy.muzzles[posture.mouth], WHITE, head);
      anatomy.face.draw(sink, build, posture.eyes, head);
    },
  };
}

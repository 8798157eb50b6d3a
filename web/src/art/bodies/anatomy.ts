/** What a build makes of the one body that all beasts share: its measurements, parts and tints. */

import { clamp, mix, ramp } from "../../maths";
import type { Build } from "../build";
import { blend, CREAM, HONEY, multiply } from "../colour";
import * as head from "./head";
import * as limbs from "./limbs";
import { DARK_FUR } from "./markings";
import * as trunk from "./trunk";

/** Less of a feature than this is not drawn. Blends leave a trace of everything. */
const TRACE = 0.08;
/** Where the legs join, below the trunk's middle. */
export const LEG_ROOT = 10;
/** The height of the neck's top when the mouth is at the ground. */
const FEEDING_HEIGHT = 24;

/** The size of a part that most beasts lack. It is 0 for a trace, and grows quickly at first. */
const sprouted = (amount: number) => clamp((amount - TRACE) / (1 - TRACE)) ** 0.7;
const unlessTrace = <Drawing>(amount: number, drawing: Drawing) =>
  amount > TRACE ? drawing : undefined;

function measure(build: Build) {
  const { girth, fins, wings, hooves } = build;
  const long = mix(0.62, 1.3, build.length) * mix(0.96, 1.05, girth);
  const deep = mix(0.74, 1.45, girth);
  const tilt = -0.5 * build.slope;
  const clearance = mix(mix(3, 52, build.legs), 9, ramp(fins, 0.1, 0.9));
  const height = clearance + trunk.HALF_DEPTH * deep + 7 * build.slope;
  /** The height above the ground of a place on the trunk. */
  const above = (x: number, y: number) =>
    height - x * long * Math.sin(tilt) - y * deep * Math.cos(tilt);
  const thick =
    (mix(0.85, 1.15, girth) + 0.6 * girth ** 4) * mix(1.05, 0.85, build.legs) * mix(1, 0.55, wings);
  const shoulder = Math.min(23, 30 - (9 * thick) / long);
  // A bird stands over its hind legs.
  const hip = mix(-shoulder - 3, -5, ramp(wings, 0.1, 0.8));
  const neckWidth = mix(0.8, 1.3, girth) * mix(1, 0.85, wings);
  // An upright neck stands back from the chest, so that its root is within the trunk.
  const inset = mix(11, 19 * neckWidth, build.carriage) / long;
  const withers = [trunk.HALF_LENGTH - inset, mix(-4, 5, fins)] as const;
  const neckLength = trunk.neckLength(build.neck);
  const drop = above(...withers) - FEEDING_HEIGHT;
  const legged = 1 - ramp(fins, 0.5, 0.95);
  return {
    long,
    deep,
    tilt,
    height,
    shoulder,
    hip,
    withers,
    withersHeight: above(...withers),
    neckLength,
    /** Radians forward of upright, at rest and when feeding. */
    carriage: mix(1.5, 0.25, build.carriage),
    feeding: Math.acos(clamp(-drop / neckLength, -0.8, 0)),
    /** How far it tips forward to feed, if its neck alone won't reach. */
    dip: clamp((drop - 0.8 * neckLength) / (55 * long), 0.05, 0.4) - tilt * wings,
    fore: limbs.legOf(above(shoulder, LEG_ROOT), hooves, false),
    hind: limbs.legOf(Math.max(6, above(hip, LEG_ROOT)), hooves, true),
    /** The sizes of the hind legs and the forelegs, which give way to fins and wings. */
    legged,
    armed: legged * (1 - ramp(wings, 0.15, 0.9)),
    thick,
    neckWidth,
    headSize: mix(0.72, 1.36, build.head),
  };
}

function headOf(build: Build) {
  const beaked = ramp(build.beak, 0.2, 0.9);
  const [snout, jaw] = [build.snout * (1 - beaked), mix(build.jaw, 0.6, beaked)];
  const { tip, half } = head.muzzleOf(snout, jaw);
  const lip = tip - 0.45 * half - 1.5;
  return {
    skull: head.skull(snout, jaw),
    muzzle: head.muzzle(snout, jaw),
    face: head.faceOf(build.brow),
    ear: head.ear(build.ears, build.ear_tips),
    earTilt: mix(0.3, 1.05, build.hooves) + 0.5 * build.horns,
    horn: unlessTrace(build.horns, head.horn(build.horns)),
    antler: unlessTrace(build.antlers, head.antler(build.antlers)),
    tip,
    nose: [tip - 2.5, 1 - 0.55 * half] as const,
    lip: [lip, 1 + 0.5 * half] as const,
    mouthLength: clamp((0.7 * (lip - 10)) / head.MOUTH_LENGTH, 0.7, 1.5),
    // Small fangs are hidden by the lips, so that only a killer shows them from afar.
    fangs: build.fangs < 0.25 ? 0 : 1.35 * Math.tanh(2.6 * (build.fangs - 0.2)),
    beaked,
    furry: 1 - ramp(build.scales, 0.2, 0.9),
  };
}

function coveringOf(build: Build) {
  const { coat, tail, brush } = build;
  const darkened = (amount: number) => blend(coat, multiply(coat, DARK_FUR), amount);
  const plated = clamp((build.armour - 0.12) / 0.88);
  return {
    trunk: trunk.trunk(ramp(build.fur, 0.12, 0.8), build.hooves),
    ruff: build.fur > 0.35 ? trunk.ruff(build.hooves) : undefined,
    ruffSize: mix(0.75, 1.05, ramp(build.fur, 0.35, 0.8)),
    shell: plated > 0 ? trunk.shell(plated) : undefined,
    spines: unlessTrace(build.spines, trunk.spines(build.spines)),
    stripes: unlessTrace(build.stripes, trunk.stripes(build.stripes)),
    spots: unlessTrace(build.spots, trunk.spots(build.spots)),
    tail: limbs.tail(tail, brush),
    tailTip: brush > 0.5 ? limbs.tailTip(tail, brush) : undefined,
    tailSize: ramp(tail, 0, 0.08) * (1 - ramp(Math.max(build.wings, build.fins), 0.2, 0.8)),
    // A short tail is cocked, and a hoofed beast's long one hangs.
    tailTurn: 1.1 * (1 - tail) ** 4 - 0.9 * build.hooves * tail,
    haunches: build.haunches < 0.3 ? 0 : mix(0.55, 1, build.haunches),
    wings: sprouted(build.wings),
    fins: sprouted(build.fins),
    // These marks are drawn in white, and fade in by their tint.
    stripeTint: unlessTrace(build.stripes - 0.3, darkened(0.75 * build.stripes)),
    patchTint: unlessTrace(build.patches, darkened(0.7 * build.patches)),
    saddleTint: unlessTrace(build.mask, darkened(0.75 * ramp(build.mask, 0, 0.7))),
    maskTint: unlessTrace(build.mask - 0.4, darkened(0.85 * ramp(build.mask, 0.4, 0.9))),
    bellyTint: blend(coat, CREAM, 0.85 * build.belly),
    shellTint: blend(coat, 0xd2b07c, mix(0.35, 0.75, plated ** 2)),
    finTint: blend(coat, CREAM, 0.25),
    beakTint: blend(coat, HONEY, mix(0.12, 1, build.belly)),
  };
}

const workOut = (build: Build) => ({
  body: measure(build),
  head: headOf(build),
  coat: coveringOf(build),
});

export type Anatomy = ReturnType<typeof workOut>;

const known = new WeakMap<Build, Anatomy>();

/** It is worked out once for a build, so that a frame has only joints to turn. */
export function anatomyOf(build: Build): Anatomy {
  const anatomy = known.get(build) ?? workOut(build);
  known.set(build, anatomy);
  return anatomy;
}

/** What a creature does in a moment, whatever its pose. */

import { clamp, mix, ramp, TURN } from "../maths";
import type { Posture } from "./rig";

export type Reaction = "delight" | "refuse" | "hatch" | "attack" | "hit" | "die";

const SECONDS: Partial<Record<Reaction, number>> = { attack: 0.6, hit: 0.6, die: 1.8 };

export const secondsOf = (reaction: Reaction) => SECONDS[reaction] ?? 1.2;

/** Each is laid over the pose, as `share` runs from 0 to 1. */
export const REACTIONS: Record<Reaction, (it: Posture, share: number) => void> = {
  delight(it, share) {
    const hop = Math.abs(Math.sin(TURN * share));
    it.lift += 24 * hop;
    it.stretch += 0.12 * hop;
    it.nearArm = mix(it.nearArm, -1.3, hop);
    it.farArm = mix(it.farArm, 1.3, hop);
    it.droop -= 0.3 * hop;
    it.tail += 0.5 * Math.sin(4 * TURN * share);
    it.eyes = "happy";
    it.mouth = "grin";
  },
  refuse(it, share) {
    const swell = Math.sin(Math.PI * share);
    it.lean -= 0.14 * swell;
    it.nod += 0.26 * swell * Math.sin(3.5 * TURN * share);
    it.droop += 0.6 * swell;
    it.eyes = "shut";
    it.mouth = "frown";
  },
  hatch(it, share) {
    const spring = Math.sin(Math.PI * clamp(2 * share));
    it.lift += 34 * spring;
    it.stretch += 0.35 * (1 - share) * Math.sin(2 * TURN * share - 1);
    it.droop += 1 - share;
    it.eyes = share < 0.5 ? "shut" : "open";
    it.mouth = share < 0.7 ? "oh" : "grin";
  },
  attack(it, share) {
    const coil = ramp(share, 0, 0.2) - ramp(share, 0.2, 0.35);
    const leap = ramp(share, 0.15, 0.45) - ramp(share, 0.55, 1);
    it.crouch += 0.25 * coil;
    it.lunge += 26 * leap - 9 * coil;
    it.lift += 14 * leap;
    it.lean = mix(it.lean, -0.2, leap);
    it.stoop = mix(it.stoop, 0.3, leap);
    it.nod = mix(it.nod, -0.45, leap);
    it.nearArm = mix(it.nearArm, 1.3, leap);
    it.farArm = mix(it.farArm, 1, leap);
    it.nearLeg = mix(it.nearLeg, -0.7, leap);
    it.farLeg = mix(it.farLeg, -0.5, leap);
    it.gape = ramp(share, 0, 0.3) - ramp(share, 0.55, 0.7);
    it.droop += 0.6 * leap;
    it.eyes = "fierce";
    it.mouth = "flat";
  },
  hit(it, share) {
    const shock = ramp(share, 0, 0.2) - ramp(share, 0.3, 1);
    it.lunge -= 14 * shock;
    it.lift += 8 * shock;
    it.lean = mix(it.lean, -0.3, shock);
    it.stretch += 0.18 * shock;
    it.stoop = mix(it.stoop, -0.2, shock);
    it.nearArm = mix(it.nearArm, 0.8, shock);
    it.farArm = mix(it.farArm, 0.5, shock);
    it.droop += 0.9 * shock;
    it.tail -= 0.6 * shock;
    it.eyes = share < 0.45 ? "shut" : "wide";
    it.mouth = "oh";
  },
  die(it, share) {
    const [buckle, fall] = [ramp(share, 0, 0.25), ramp(share, 0.1, 0.45)];
    it.lift *= 1 - buckle;
    it.crouch = mix(it.crouch, 1, fall);
    it.lean = 0.3 * (buckle - fall);
    it.stretch = -0.12 * fall;
    it.stoop = mix(it.stoop, 1, ramp(share, 0.2, 0.6));
    it.nod = -0.5 * fall;
    it.nearArm = mix(it.nearArm, 1.4, fall);
    it.farArm = mix(it.farArm, 1.55, fall);
    it.nearLeg = mix(it.nearLeg, -1.4, fall);
    it.farLeg = mix(it.farLeg, -1.55, fall);
    it.droop += buckle;
    it.tail = mix(it.tail, -0.5, fall);
    it.eyes = share < 0.15 ? "wide" : "shut";
    it.mouth = share < 0.3 ? "oh" : "frown";
  },
};

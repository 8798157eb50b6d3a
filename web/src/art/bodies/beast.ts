/** The one jointed body of every creature but an Orphib: how its parts are put together. */

import { mix } from "../../maths";
import type { Build } from "../build";
import { WHITE } from "../colour";
import { type Body, GROUND, Joint, type PartSink, type Posture } from "../rig";
import { type Anatomy, anatomyOf, LEG_ROOT } from "./anatomy";
import { BEAST_MOVES } from "./beastMoves";
import * as heads from "./head";
import * as limbs from "./limbs";
import * as trunks from "./trunk";

/** The height of the place by which the hand holds it. */
const SCRUFF = 90;
/** From the top of the neck to the top of a head of size 1. */
const CROWN = 36;

const [root, trunk, neck, head, limb, end] = Array.from({ length: 6 }, () => new Joint());

/** The young have large heads. */
const headSize = ({ body }: Anatomy, growth: number) => body.headSize * mix(1.4, 1.06, growth);

function trunkHeight({ body }: Anatomy, posture: Posture): number {
  const lying = trunks.HALF_DEPTH * body.deep - 2;
  return mix(mix(body.height, lying, posture.crouch), lying - 8, posture.sink);
}

/** Sets the joints of the trunk, the neck and the head. Returns how far the shoulders have sunk. */
function pose(anatomy: Anatomy, posture: Posture, growth: number): number {
  const { body } = anatomy;
  const { stoop, stretch, crouch } = posture;
  const long = mix(0.82, 1, growth) * body.long * (1 - stretch);
  // It tips about its hips.
  const dip = body.dip * Math.max(0, stoop) * (1 - crouch);
  const middle = SCRUFF - trunkHeight(anatomy, posture) - body.hip * long * Math.sin(dip);
  const lean = posture.lean + dip + body.tilt * (1 - 0.8 * crouch);
  root.on(GROUND, posture.lunge - 6, -SCRUFF - posture.lift, posture.swing);
  trunk.on(root, 0, middle, lean, long, body.deep * (1 + stretch));
  // Lying down, it rests its chin on the ground.
  const lowest = mix(body.feeding, 1.65, crouch);
  const bend = Math.max(0.05, mix(body.carriage, lowest, stoop)) - (lean - posture.lean);
  neck.on(trunk, body.withers[0], body.withers[1] + 9 * stoop, bend, body.neckWidth, 1);
  const nod = posture.nod + 0.65 * stoop + posture.lean + posture.swing - neck.turn;
  head.on(neck, 0, -body.neckLength, nod, headSize(anatomy, growth));
  return (body.shoulder - body.hip) * long * Math.sin(dip);
}

/** One side's legs. */
function drawLegs(
  sink: PartSink,
  { body, coat }: Anatomy,
  posture: Posture,
  sunk: number,
  isNear: boolean,
  tint: number,
): void {
  const { fore, hind, thick, legged, armed } = body;
  const [ahead, up] = isNear ? [0, 0] : [9, 1.5];
  // Folded legs are short, and lie along the ground.
  const fold = mix(1, Math.min(0.85, 34 / hind.length), posture.crouch);
  const y = LEG_ROOT + 6 * posture.crouch - up;
  const upright = root.turn - trunk.turn;
  if (legged > 0) {
    const swing = upright - (isNear ? posture.nearLeg : posture.farLeg);
    const length = legged * fold;
    limb.on(trunk, body.hip + ahead, y, swing, thick * legged, hind.stretch * length);
    sink.put(hind.part, tint, limb);
    if (coat.haunches) {
      end.on(limb, 0, hind.length / hind.stretch, 0, coat.haunches * legged, legged);
      sink.put(limbs.foot, tint, end);
    }
    if (coat.haunches && isNear) {
      end.on(trunk, body.hip + 2, y - 3, 0.4 * swing, coat.haunches * legged * body.deep);
      sink.put(limbs.haunch, tint, end);
    }
  }
  if (armed > 0) {
    const swing = upright - (isNear ? posture.nearArm : posture.farArm);
    const length = armed * fold * Math.max(0.3, 1 - sunk / fore.length);
    limb.on(
      trunk,
      body.shoulder + ahead,
      y,
      swing,
      thick * mix(0.4, 1, armed),
      fore.stretch * length,
    );
    sink.put(fore.part, tint, limb);
  }
}

function drawTail(sink: PartSink, { body, coat }: Anatomy, build: Build, wag: number): void {
  if (coat.wings) {
    limb.on(trunk, -34, -2, 0.5 * wag + 0.15, coat.wings * mix(0.4, 1.2, build.tail), coat.wings);
    sink.put(limbs.tailFeathers, build.shaded, limb);
  }
  if (coat.fins) {
    limb.on(trunk, -38, 0, wag, coat.fins * mix(0.6, 1.25, build.tail), coat.fins * body.deep);
    sink.put(limbs.fluke, coat.finTint, limb);
  }
  if (!coat.tailSize) return;
  limb.on(trunk, -39, -7, coat.tailTurn + wag - body.tilt, coat.tailSize);
  sink.put(coat.tail, build.coat, limb);
  if (coat.tailTip) sink.put(coat.tailTip, coat.bellyTint, limb);
}

function drawTrunk(sink: PartSink, { coat }: Anatomy, build: Build): void {
  if (coat.fins) sink.put(limbs.backFin, coat.finTint, limb.on(trunk, 0, -20, 0, coat.fins));
  if (coat.spines) sink.put(coat.spines, build.pale, trunk);
  sink.put(coat.trunk, build.coat, trunk);
  sink.put(trunks.belly, coat.bellyTint, trunk);
  if (coat.saddleTint !== undefined) sink.put(trunks.saddle, coat.saddleTint, trunk);
  if (coat.patchTint !== undefined) sink.put(trunks.patches, coat.patchTint, trunk);
  if (coat.stripes) sink.put(coat.stripes, build.coat, trunk);
  if (coat.spots) sink.put(coat.spots, build.pale, trunk);
}

/** The neck, and what lies over the flank. */
function drawShoulders(sink: PartSink, { body, coat }: Anatomy, build: Build, it: Posture): void {
  sink.put(trunks.neck(build.neck), build.coat, neck);
  if (coat.patchTint !== undefined) sink.put(trunks.neckPatches(build.neck), coat.patchTint, neck);
  if (coat.stripeTint !== undefined)
    sink.put(trunks.neckStripes(build.neck), coat.stripeTint, neck);
  // A wing or a fin moves as the foreleg would.
  const beat = it.nearArm * (1 - it.crouch);
  if (coat.wings && it.spread < 0.5) {
    const size = coat.wings * Math.max(0.8, body.long);
    limb.on(trunk, 20, -5, 0.8 * Math.max(0, beat - 0.45), size, coat.wings * body.deep);
    sink.put(limbs.wing, build.shaded, limb);
  }
  if (coat.shell) sink.put(coat.shell, coat.shellTint, trunk);
  if (coat.fins) sink.put(limbs.sideFin, coat.finTint, limb.on(trunk, 12, 6, -beat, coat.fins));
  if (coat.ruff) {
    limb.on(head, -5, 1, 0, head.scaleX * coat.ruffSize);
    sink.put(coat.ruff, build.coat, limb);
  }
}

/** A wing is seen edge-on half-way through its beat. Whatever flies has a pair while it does. */
function drawOpenWing(sink: PartSink, it: Posture, isNear: boolean, tint: number): void {
  if (it.spread < 0.5) return;
  const raised = 0.15 + 0.85 * it.beat;
  const height = Math.sign(raised) * Math.max(0.2, Math.abs(raised)) * it.spread;
  const [x, turn, size] = isNear ? [4, -0.15, 1.25] : [14, 0.2, 1.1];
  limb.on(trunk, x, -8, root.turn - trunk.turn + turn * height, size, size * height);
  sink.put(limbs.openWing, tint, limb);
}

function drawHead(
  sink: PartSink,
  { head: it, coat }: Anatomy,
  build: Build,
  posture: Posture,
  growth: number,
): void {
  const size = head.scaleX;
  const [ears, grown] = [size * it.furry, size * growth];
  const tilt = -it.earTilt - posture.droop;
  if (ears) sink.put(it.ear, build.shaded, limb.on(head, 5, -19, tilt + 0.5, 0.92 * ears));
  if (it.antler) sink.put(it.antler, 0xe0d4c4, limb.on(head, 8, -20, 0.55, 0.9 * grown));
  if (it.horn) sink.put(it.horn, 0xe0d4c4, limb.on(head, 9, -19, 0.25, 0.9 * grown));
  if (it.antler) sink.put(it.antler, WHITE, limb.on(head, 0, -20, 0, grown));
  if (posture.gape > 0) {
    const length = (it.tip - 8) / heads.JAW_LENGTH;
    limb.on(head, 4, 4, 0.65 * posture.gape, size * length, size);
    sink.put(heads.throat, WHITE, limb);
    sink.put(heads.lowerJaw, coat.bellyTint, limb);
  }
  sink.put(it.skull, build.coat, head);
  if (coat.maskTint !== undefined) sink.put(heads.mask, coat.maskTint, head);
  sink.put(it.muzzle, coat.bellyTint, head);
  if (ears) sink.put(it.ear, build.coat, limb.on(head, -7, -16, tilt, ears));
  if (it.horn) sink.put(it.horn, WHITE, limb.on(head, 1, -19, 0, grown));
  if (it.beaked < 1) {
    limb.on(head, it.lip[0], it.lip[1], 0, size * it.mouthLength, size);
    sink.put(heads.mouths[posture.mouth], WHITE, limb);
  }
  if (it.furry) sink.put(heads.nose, WHITE, limb.on(head, it.nose[0], it.nose[1], 0, ears));
  if (it.beaked) {
    const length = it.beaked * mix(0.5, 1.5, build.snout);
    limb.on(head, it.tip - 7, 0, 0, size * length, size * Math.sqrt(it.beaked));
    sink.put(heads.beak, coat.beakTint, limb);
  }
  if (it.fangs) {
    limb.on(head, it.lip[0] - 4, it.lip[1] + 1, 0, size * Math.sqrt(it.fangs), size * it.fangs);
    sink.put(heads.fangs, WHITE, limb);
  }
  it.face.draw(sink, build, posture.eyes, head);
}

export const beast: Body = {
  moves: BEAST_MOVES,
  stature: 0.92,
  footprint: 58,

  top(build, posture, growth) {
    const anatomy = anatomyOf(build);
    const { height, withersHeight, neckLength, carriage } = anatomy.body;
    const rise = withersHeight - height + neckLength * Math.cos(carriage);
    return trunkHeight(anatomy, posture) + rise + CROWN * headSize(anatomy, growth);
  },

  draw(sink, build, posture, growth) {
    const anatomy = anatomyOf(build);
    const sunk = pose(anatomy, posture, growth);
    const wading = posture.sink < 0.5;
    // Folded legs lie under the trunk.
    const tucked = posture.crouch > 0.7;
    drawOpenWing(sink, posture, false, build.shaded);
    if (wading) drawLegs(sink, anatomy, posture, sunk, false, build.shaded);
    if (wading && tucked) drawLegs(sink, anatomy, posture, sunk, true, build.coat);
    drawTail(sink, anatomy, build, posture.tail);
    drawTrunk(sink, anatomy, build);
    if (wading && !tucked) drawLegs(sink, anatomy, posture, sunk, true, build.coat);
    drawShoulders(sink, anatomy, build, posture);
    drawHead(sink, anatomy, build, posture, growth);
    drawOpenWing(sink, posture, true, build.coat);
  },
};

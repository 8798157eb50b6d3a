/** An Orphib, seen three-quarters on: a big head on a pear of a body, and a bobbing antenna. */

import { mix } from "../../maths";
import type { Build } from "../build";
import { WHITE } from "../colour";
import { leaf, oval } from "../paths";
import { COAT_LINE, type Pen } from "../pen";
import { type Body, GROUND, Joint, type Mouth, type Posture } from "../rig";
import { type Part, Sheet } from "../sheet";
import { Face, THROAT, TONGUE } from "./face";
import { drawSpots, drawStripes, GRADES, type Spot, type Stripe } from "./markings";
import { UPRIGHT_MOVES } from "./uprightMoves";

const sheet = new Sheet(4);

const SKULL = "M0-66C24-66 39-52 43-33C49-9 28 4 1 4C-28 4-49-9-43-33C-39-52-24-66 0-66Z";
const TRUNK = "M0-50C15-50 22-38 26-22C31-4 18 6 0 6C-18 6-31-4-26-22C-22-38-15-50 0-50Z";

// biome-ignore format: tables of places
const [HEAD_STRIPES, TRUNK_STRIPES]: Stripe[][] = [
  [[3, -67, 6, -44], [-10, -66, -5, -49], [16, -64, 15, -50], [-46, -29, -25, -27], [46, -28, 35, -26],
    [-42, -42, -25, -36], [-45, -16, -30, -18], [-25, -61, -17, -50]],
  [[-30, -15, -8, -11], [30, -15, 17, -12], [-26, -28, -7, -24], [27, -27, 17, -24], [-26, -2, -9, -2]],
];
// biome-ignore format: tables of places
const [HEAD_SPOTS, TRUNK_SPOTS]: Spot[][] = [
  [[-24, -51, 6.5], [-34, -37, 4.6], [25, -53, 4.6], [-11, -58, 4], [-37, -25, 3], [35, -42, 3],
    [13, -59, 3.2], [4, -50, 3], [-33, -11, 3]],
  [[-19, -10, 4.6], [-15, -22, 3.6], [-11, -1, 3.2], [23, -18, 2.8], [-10, -33, 3]],
];

const skull = sheet.graded(GRADES, [-48, -70, 48, 8], (pen, stripes) =>
  pen.fur(SKULL, { shade: 5, inside: () => drawStripes(pen, HEAD_STRIPES, stripes) }),
);
const cheeks = sheet.graded(GRADES, [-45, -67, 45, 5], (pen, spots) =>
  pen.within(SKULL, () => {
    pen.glow(-8, -53, 26, 13, WHITE, 0.3);
    pen.glow(8, -12, 31, 17, WHITE, 0.8);
    drawSpots(pen, HEAD_SPOTS, spots);
    pen.glow(-22, -13, 10, 6.5, 0xff7f86, 0.6);
    pen.glow(35, -14, 8, 6, 0xff7f86, 0.6);
  }),
);
const trunk = sheet.graded(GRADES, [-31, -54, 31, 10], (pen, stripes) =>
  pen.fur(TRUNK, {
    inside: () => {
      drawStripes(pen, TRUNK_STRIPES, stripes);
      pen.glow(0, -43, 32, 14, 0x8a4a3c, 0.3);
    },
  }),
);
const tummy = sheet.graded(GRADES, [-28, -40, 28, 7], (pen, spots) =>
  pen.within(TRUNK, () => {
    pen.fill(oval(6, -14, 14.5, 16), WHITE, 0.85);
    drawSpots(pen, TRUNK_SPOTS, spots);
  }),
);

const earLength = (ears: number) => mix(17, 56, ears);
const ear = sheet.graded(
  12,
  (ears) => [-18, -earLength(ears) - 4, 18, 11],
  (pen, ears) => {
    const [long, wide, point] = [earLength(ears), mix(15, 18, ears), mix(13, 4, ears)];
    const side = `${-0.35 * long}`;
    const outline = `M-7 7C${-wide - 3} ${side} ${-point} ${-long} 0 ${-long}
      C${point} ${-long} ${wide + 3} ${side} 7 7Z`;
    const hollow = leaf(0, 8, 0, 6 - long, 12);
    pen.fur(outline, { shade: 3, inside: () => pen.fill(hollow, 0xf59a9a, 0.7) });
  },
);
const antenna = sheet.part([-6, -34, 20, 4], (pen) => {
  pen.line("M0 2C-3-8-1-17 7-21", 2.4, COAT_LINE);
  pen.fur(oval(9, -23, 6.5), { shade: 2.5, width: 1.7 });
});
const arm = sheet.part([-10, -6, 11, 28], (pen) =>
  pen.fur("M-5.5-3C-7 6-7.5 13-6.5 18C-5 26 6 26 7 18C7.5 12 6 5 5.5-3Z", {
    shade: 2.5,
    width: 2,
    fade: [-3, 3],
  }),
);

const legLength = (legs: number) => mix(14, 36, legs);

const leg = sheet.graded(
  12,
  (legs) => [-12, -9, 20, legLength(legs) + 3],
  (pen, legs) => {
    const sole = legLength(legs);
    const outline = `M-8-7L-6 ${sole - 9}C-9 ${sole - 3}-7 ${sole}-2 ${sole}H10
      C18 ${sole} 17 ${sole - 11} 6 ${sole - 10.5}L8-7Z`;
    pen.fur(outline, { shade: 2.5, fade: [-5, 2] });
    pen.line(`M6 ${sole}v-3M10.5 ${sole}v-3`, 1.2, COAT_LINE);
  },
);

const face = new Face(sheet, [
  { x: -10, y: -29, rx: 11, ry: 12.5, inward: 1 },
  { x: 24, y: -29, rx: 10, ry: 12.2, inward: -1 },
]);

function mouth(draw: (pen: Pen) => void): Part {
  return sheet.part([-3, -22, 20, 1], (pen) => {
    pen.fill(oval(8.5, -19, 2.3, 1.5), 0x8a5548);
    draw(pen);
  });
}
function gape(path: string): Part {
  return mouth((pen) =>
    pen.shape(path, THROAT, {
      width: 1.2,
      inside: () => pen.fill(oval(8.5, -3, 5.5, 4.5), TONGUE),
    }),
  );
}
const mouths: Record<Mouth, Part> = {
  smile: mouth((pen) => pen.line("M1.5-13.5q3.5 5.5 7 0.6q3.5 4.9 7-0.6", 1.8)),
  flat: mouth((pen) => pen.line("M4.5-11.5q4 1.2 8 0", 1.8)),
  frown: mouth((pen) => pen.line("M3-9q5.5-6 11 0", 1.8)),
  grin: gape("M1-13.5Q8.5-12 16-13.5C16 1 1 1 1-13.5Z"),
  oh: gape(oval(8.5, -9, 3.6, 4.4)),
};

const headSize = (growth: number) => mix(1.32, 1, growth);
const trunkSize = (growth: number) => mix(0.86, 1, growth);
/** The young have short legs. */
const legsAt = (build: Build, growth: number) => build.legs * mix(0.55, 1, growth);

function hipHeight(build: Build, posture: Posture, growth: number): number {
  const standing = legLength(legsAt(build, growth)) + 2;
  return mix(standing, 5, posture.crouch) - posture.sink * (standing + 3);
}

const [root, hips, head, limb] = [new Joint(), new Joint(), new Joint(), new Joint()];

export const orphib: Body = {
  moves: UPRIGHT_MOVES,
  stature: 1.04,
  footprint: 40,

  top: (build, posture, growth) =>
    hipHeight(build, posture, growth) + 43 * trunkSize(growth) + 84 * headSize(growth),

  draw(sink, build, posture, growth) {
    const { coat, shaded, pale } = build;
    const { stretch, droop, crouch, stoop } = posture;
    const small = trunkSize(growth);
    const big = headSize(growth);
    const wide = small * mix(0.78, 1.48, build.girth) * (1 - 0.6 * stretch);
    const scruff = 120;
    root.on(GROUND, 0, -scruff - posture.lift, posture.swing);
    const hipY = scruff - hipHeight(build, posture, growth);
    hips.on(root, 0, hipY, posture.lean, wide, small * (1 + stretch));
    const jowls = mix(0.93, 1.1, build.girth) * (1 - 0.3 * stretch);
    head.on(hips, 1 + 5 * stoop, -42 + 9 * stoop, posture.nod, big * jowls, big);

    const legs = leg(legsAt(build, growth));
    const apart = 12.5 * wide;
    const wading = posture.sink < 0.5;
    limb.on(root, apart + 8 * crouch, hipY - 1 - 5 * crouch, -posture.farLeg);
    if (wading) sink.put(legs, shaded, limb);
    // It sits with its near leg across its tummy.
    const sitting = crouch > 0.8;
    limb.on(root, -apart, hipY, -posture.nearLeg);
    if (wading && !sitting) sink.put(legs, coat, limb);
    sink.put(trunk(build.stripes), coat, hips);
    sink.put(tummy(build.spots), pale, hips);
    if (wading && sitting) sink.put(legs, coat, limb);

    // Long ears hang wider.
    const splay = mix(0.6, 0.8, build.ears) + droop;
    const ears = ear(build.ears);
    sink.put(ears, coat, limb.on(head, -27, -51, -splay, big));
    sink.put(ears, shaded, limb.on(head, 25, -53, splay - 0.1, 0.92 * big));
    sink.put(antenna, build.eye, limb.on(head, 0, -66, -posture.tail, 0.9 * big));
    sink.put(skull(build.stripes), coat, head);
    sink.put(cheeks(build.spots), pale, head);
    face.draw(sink, build, posture.eyes, head);
    sink.put(mouths[posture.mouth], WHITE, head);

    sink.put(arm, coat, limb.on(hips, 20, -32, -0.5 - posture.farArm, 0.95 * small));
    sink.put(arm, coat, limb.on(hips, -19, -32, 0.5 - posture.nearArm, small));
  },
};

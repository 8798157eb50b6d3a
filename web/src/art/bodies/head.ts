/** A beast's head and what grows on it, drawn about the top of the neck. */

import { clamp, mix } from "../../maths";
import { INK, WHITE } from "../colour";
import { leaf, oval, ribbon } from "../paths";
import { COAT_LINE, type Pen } from "../pen";
import type { Mouth } from "../rig";
import { type Box, type Part, Sheet } from "../sheet";
import { Face, PUPIL, THROAT, TONGUE } from "./face";
import { BEAST_DENSITY } from "./trunk";

const sheet = new Sheet(BEAST_DENSITY);

const SKULLS = [8, 4] as const;
const IVORY = 0xf6e6c2;
/** As the mouths and the lower jaw are drawn. */
export const MOUTH_LENGTH = 14;
export const JAW_LENGTH = 30;

/** Where the muzzle ends, and half its depth there, for the nearest skull that is drawn. */
export function muzzleOf(snout: number, jaw: number): { tip: number; half: number } {
  const nearest = (amount: number, steps: number) => Math.round(amount * (steps - 1)) / (steps - 1);
  return {
    tip: mix(23, 50, nearest(snout, SKULLS[0])),
    half: mix(3.2, 9.5, nearest(jaw, SKULLS[1])),
  };
}

function skullOf(snout: number, jaw: number): string {
  const { tip, half } = muzzleOf(snout, jaw);
  const [end, top, chin] = [tip - half, 1 - half, 1 + half];
  return `M-15-5C-15-18-5-24 5-23C${mix(14, 17, snout)}-22 ${mix(15, end, 0.3)} ${top - 3} ${end} ${top}
    C${tip + 0.35 * half} ${top + 1} ${tip + 0.35 * half} ${chin - 0.5} ${end} ${chin}
    C${mix(12, end, 0.5)} ${chin + 2} 12 13 0 12C-9 11-15 4-15-5Z`;
}

const skullBox = (snout: number): Box => [-19, -27, muzzleOf(snout, 0).tip + 4, 17];

/** By snout and jaw, as is the pale muzzle. */
export const skull = sheet.gradedTwice(SKULLS, skullBox, (pen, snout, jaw) =>
  pen.fur(skullOf(snout, jaw), { shade: 3.5 }),
);

export const muzzle = sheet.gradedTwice(SKULLS, skullBox, (pen, snout, jaw) => {
  const { tip } = muzzleOf(snout, jaw);
  pen.within(skullOf(snout, jaw), () => {
    pen.glow(tip - 6, 5, 0.5 * tip, 13, WHITE, 0.9);
    pen.glow(8, 11, 22, 11, WHITE, 0.75);
  });
});

export const mask = sheet.part([-13, -20, 22, 6], (pen) =>
  pen.fill("M-11-4C-7-18 12-22 19-6C15 4-3 4-11-4Z", WHITE),
);

export const nose = sheet.part([-6, -5, 6, 5], (pen) => {
  pen.fill(oval(0, 0, 4.2, 3.5), PUPIL);
  pen.fill(oval(-0.8, -1.4, 1.5, 0.8), WHITE, 0.6);
});

const lips = (curl: number) => `M0 0Q${-MOUTH_LENGTH / 2} ${1 + curl} ${-MOUTH_LENGTH} ${1 - curl}`;
const mouth = (draw: (pen: Pen) => void) => sheet.part([-18, -6, 4, 14], draw);
const open = (drop: number) =>
  mouth((pen) =>
    pen.shape(`${lips(1)}Q-9 ${1.5 * drop} -3 ${0.7 * drop}Z`, THROAT, {
      width: 1.3,
      shade: 0,
      inside: () => pen.fill(oval(-5, drop, 7, 0.45 * drop), TONGUE),
    }),
  );

/** Each runs back from the lips. */
export const mouths: Record<Mouth, Part> = {
  smile: mouth((pen) => pen.line(lips(2.5), 1.6)),
  flat: mouth((pen) => pen.line(lips(0.4), 1.6)),
  frown: mouth((pen) => pen.line(lips(-2), 1.6)),
  grin: open(8),
  oh: open(5),
};

export const fangs = sheet.part([-11, -3, 6, 20], (pen) => {
  pen.shape("M3.5 0q1.5 6-1 12q-2.5-4-3-11.5Z", 0xeee2cc, { width: 1.1, shade: 0 });
  pen.shape("M-1 0q1 9-4 17q-3-8-2.5-17Z", WHITE, { width: 1.2, shade: 1 });
});

/** These two show only while the jaws gape, and turn on their hinge. */
export const lowerJaw = sheet.part([-8, -6, 35, 12], (pen) =>
  pen.fur(`M-4-2H${JAW_LENGTH}q2 6-5 7L2 8Q-5 7-4-2Z`, { shade: 2 }),
);
export const throat = sheet.part([-2, -20, 32, 2], (pen) => {
  pen.fill("M0 0L19-18Q17-7 26 0Z", THROAT);
  pen.fill(oval(15, -2, 9, 3), TONGUE);
  pen.shape("M25-1l2.5-7l2 7Z", WHITE, { width: 1, shade: 0 });
});

export const beak = sheet.part([-7, -13, 32, 12], (pen) =>
  pen.fur("M0-9C11-10 22-5 28 2C18 6 8 8-1 8Q-5 0 0-9Z", {
    shade: 2.5,
    width: 1.8,
    inside: () => pen.line("M-3 1.5Q12 0 28 2", 1.3, COAT_LINE),
  }),
);

const HOODS = [0, 0.35, 0.7, 1];
const FACES = HOODS.map(
  (hood) => new Face(sheet, [{ x: 8, y: -8, rx: 6.2, ry: mix(7, 5.8, hood), inward: 1, hood }]),
);
export const faceOf = (brow: number) => FACES[Math.round(brow * (FACES.length - 1))];

/** Ears are round, then like leaves, and then pointed. */
function earOf(ears: number, tips: number) {
  const [round, pointed] = [clamp(1 - 2 * tips), clamp(2 * tips - 1)];
  const length = mix(14, 34, ears) + 18 * ears ** 4 * (1 - round) - 3 * round;
  const half = mix(mix(6.5 + 0.1 * length, 0.72 * length, round), 4 + 0.14 * length, pointed);
  const root = mix(3.5, half + 1, pointed);
  const crown = mix(mix(0.6, 1, round), 0.5, pointed) * half;
  const [low, high] = [-0.3 * length, -length * mix(mix(0.85, 1, round), 0.7, pointed)];
  const flank = mix(1.25, 1, pointed) * half;
  const path = `M${-root} 4C${-flank} ${low} ${-crown} ${high} 0 ${-length}
    C${crown} ${high} ${flank} ${low} ${root} 4Z`;
  return { path, length, half, round };
}

/** By ears and ear_tips. */
export const ear = sheet.gradedTwice(
  [8, 5],
  (ears, tips) => {
    const { length, half } = earOf(ears, tips);
    return [-half - 5, -length - 4, half + 5, 7];
  },
  (pen, ears, tips) => {
    const { path, length, half, round } = earOf(ears, tips);
    const hollow =
      round > 0.7
        ? oval(0, -0.48 * length, 0.5 * half, 0.34 * length)
        : leaf(0, 0, 0, -0.8 * length, 0.85 * half);
    pen.fur(path, {
      shade: 2,
      width: 2,
      fade: [4, -2],
      inside: () => pen.fill(hollow, tips > 0.8 ? 0x8a5a50 : 0xf59a9a, 0.75),
    });
  },
);

const hornOf = (size: number) =>
  ribbon(
    mix(3, 74, size),
    (along) => -1.7 - 0.6 * size - 4.9 * size ** 3 * along ** 1.25,
    (along) => mix(1.6, 7, size) * (1 - Math.min(0.85, 1.3 * size) * along),
  );

export const horn = sheet.graded(
  9,
  (size) => hornOf(size).box,
  (pen, size) => {
    const { path, rungs, tip } = hornOf(size);
    const rings = rungs.filter((_, step) => step % 3 === 2).join("");
    pen.shape(path, IVORY, {
      width: 1.7,
      shade: 2,
      inside: () => pen.line(rings, 1, INK, 0.5 * size ** 2),
    });
    // A stub ends in a knob.
    if (size < 0.3) pen.shape(oval(tip[0] + 1.6, tip[1], 3.2), 0x8a6248, { width: 1.3, shade: 0 });
  },
);

export const antler = sheet.graded(
  8,
  (size) => [-8 - 24 * size, -14 - 44 * size, 10 + 10 * size, 5],
  (pen, size) => {
    const tall = mix(8, 50, size);
    const tines = [0.3, 0.55, 0.78].map((up, tine) => {
      const [x, long] = [-0.42 * tall * up ** 0.9, 15 * clamp(2.2 * size - 0.42 * tine)];
      return `M${x} ${-up * tall}q${0.7 * long} ${-0.15 * long} ${(0.9 - 0.2 * tine) * long} ${-0.8 * long}`;
    });
    const beam = `M0 0Q${-0.42 * tall} ${-0.65 * tall} ${-0.36 * tall} ${-tall}`;
    pen.rod(beam + tines.join(""), 3.2, IVORY, INK, 1.6);
  },
);

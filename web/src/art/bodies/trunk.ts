/** A beast's trunk and neck, and what covers them. The trunk is drawn about its middle. */

import { mix, ramp, TURN } from "../../maths";
import { WHITE } from "../colour";
import { cloud, leaf, shag } from "../paths";
import { COAT_LINE } from "../pen";
import { type Box, Sheet } from "../sheet";
import { DARK_FUR, drawSpots, drawStripes, GRADES, type Spot, type Stripe } from "./markings";

export const BEAST_DENSITY = 3;
/** From the trunk's middle to its ends, and to its underside. */
export const [HALF_LENGTH, HALF_DEPTH] = [42, 22];

const sheet = new Sheet(BEAST_DENSITY);
const TUFTS = 15;
const SQUARENESS = 0.88; // 1 is an oval

/** A place on the trunk's edge, or `out` units beyond it. */
function edge(angle: number, out = 0): [x: number, y: number] {
  const squared = (share: number) => Math.sign(share) * Math.abs(share) ** SQUARENESS;
  const [cos, sin] = [squared(Math.cos(angle)), squared(Math.sin(angle))];
  return [(HALF_LENGTH + out) * cos, (HALF_DEPTH + out) * sin];
}

/** The edge in tufts so long, which are swept points, or round curls if `woolly` is 1. */
function tufted(length: number, woolly: number): string {
  const at = (step: number, out: number, swept = 0) => {
    const [x, y] = edge((TURN * step) / TUFTS, out);
    return `${x - swept} ${y + 0.3 * swept}`;
  };
  const swept = (1 - woolly) * 1.3 * length;
  const [near, belly] = [
    mix(0.25, 0.06, woolly * Math.min(length, 1)),
    mix(0.45, 1, woolly) * length,
  ];
  let path = `M${at(0, 0)}`;
  for (let tuft = 0; tuft < TUFTS; tuft++) {
    path += `Q${at(tuft + near, belly + 0.25)} ${at(tuft + 0.5, length, swept)}`;
    path += `Q${at(tuft + 1 - near, belly + 0.25)} ${at(tuft + 1, 0)}`;
  }
  return `${path}Z`;
}

const SLEEK = tufted(0, 0);
const SKIN: Box = [-43, -23, 43, 23];

/** By fur and hooves. */
export const trunk = sheet.gradedTwice(
  [6, 3],
  (fur) => [-46 - 14 * fur, -26 - 7 * fur, 46 + 7 * fur, 26 + 9 * fur],
  (pen, fur, woolly) => {
    const locks = woolly > 0.5 ? "q3 5 8 2" : "q-2 4-7 5";
    const marks = ["-26-4", "0 5", "-9-12", "14-8", "-16 8"].map((at) => `M${at}${locks}`);
    pen.fur(tufted(6.5 * fur, woolly), {
      shade: 5,
      inside: () => pen.line(marks.join(""), 1.2, COAT_LINE, 0.35 * fur),
    });
  },
);

export const belly = sheet.part(SKIN, (pen) =>
  pen.within(SLEEK, () => {
    pen.glow(-8, -15, 30, 9, WHITE, 0.2);
    pen.glow(6, 21, 38, 14, WHITE, 0.85);
  }),
);

/** A dark back. */
export const saddle = sheet.part(SKIN, (pen) =>
  pen.within(SLEEK, () =>
    pen.fill("M-44-24H30L24-8l-6-4l-4 12l-7-7l-6 11l-6-9l-8 9l-4-9l-9 6l-2-8l-10 4L-44-9Z", WHITE),
  ),
);

// biome-ignore format: a table of places
const STRIPES: Stripe[] = [
  [-6, -23, -4, 15], [7, -23, 8, 15], [-19, -22, -16, 12], [20, -22, 18, 8], [-31, -18, -27, 6],
  [-41, -10, -36, 4],
];
// biome-ignore format: a table of places
const SPOTS: Spot[] = [
  [-15, -11, 4.4], [0, -14, 4], [-28, -7, 4], [-3, -3, 3.8], [12, -9, 3.6], [-16, 1, 3.2],
  [-35, 1, 2.6], [-26, -15, 2.4], [10, 2, 2.8], [20, -15, 2.4],
];

export const stripes = sheet.graded(GRADES, SKIN, (pen, amount) =>
  pen.within(SLEEK, () => drawStripes(pen, STRIPES, amount)),
);
export const spots = sheet.graded(GRADES, SKIN, (pen, amount) => drawSpots(pen, SPOTS, amount));

/** A five-sided patch, turned by its place so that no two are alike. */
function patch(x: number, y: number, size: number): string {
  const corners = [0, 1, 2, 3, 4].map((corner) => {
    const angle = (TURN * corner) / 5 + 0.7 * x + 0.4 * y;
    return [x + size * Math.cos(angle), y + 0.9 * size * Math.sin(angle)];
  });
  return `M${corners.join("L")}Z`;
}

export const patches = sheet.part(SKIN, (pen) =>
  pen.within(SLEEK, () => {
    for (let row = 0; row < 3; row++) {
      for (let x = -36 + 7.5 * (row % 2); x < 30; x += 15) {
        pen.fill(patch(x, 12 * row - 16, 6.6), WHITE);
      }
    }
  }),
);

/** Six-sided plates, in rows that bow over the back. */
function scutes(top: number, rim: number): string[] {
  const rows = Math.max(1, Math.round((rim - top) / 19));
  const [half, tall] = [9.5, (rim - top) / rows];
  return Array.from({ length: 7 * (rows + 1) }, (_, index) => {
    const row = Math.floor(index / 7);
    const x = 2 * half * ((index % 7) - 3 + (row % 2) / 2);
    const [y, peak] = [rim - (row + 0.3) * tall, 0.16 * tall];
    const [left, right, high, low] = [x - half, x + half, y - tall / 2, y + tall / 2];
    return `M${left} ${high + peak}L${x} ${high - peak}L${right} ${high + peak}
      V${low - peak}L${x} ${low + peak}L${left} ${low - peak}Z`;
  });
}

/** Plates along the spine, which spread down the flanks and then swell into a dome. */
export const shell = sheet.graded(
  10,
  (armour) => [-52, -31 - 16 * armour, 52, -4 + 26 * armour],
  (pen, armour) => {
    const dome = ramp(armour, 0.55, 1);
    const [wide, top] = [mix(24, 47, Math.sqrt(armour)), mix(-26, -30, armour) - 13 * dome];
    const rim = mix(-17, 12, armour ** 1.15);
    const [flank, lobes] = [mix(rim, top, 0.7), 5];
    let path = `M${-wide} ${rim}C${-wide} ${flank} ${-0.55 * wide} ${top} 0 ${top}`;
    path += `C${0.55 * wide} ${top} ${wide} ${flank} ${wide} ${rim}`;
    path += `q${-wide / lobes} ${mix(9, 6, dome)} ${(-2 * wide) / lobes} 0`.repeat(lobes);
    pen.fur(`${path}Z`, {
      shade: 4,
      inside() {
        pen.fill(path, DARK_FUR, 0.14);
        pen.glow(-8, mix(top, rim, 0.3), 0.8 * wide, 0.4 * (rim - top), WHITE, 0.9);
        const hem = rim - 4 * dome;
        pen.within(`M-60-60H60V${hem + 9 * (1 - dome)}H-60Z`, () =>
          pen.line(scutes(top, hem).join(""), 1.6, COAT_LINE, 0.75),
        );
        pen.line(`M-50 ${hem}H50`, 1.7, COAT_LINE, 0.85 * dome ** 4);
      },
    });
  },
);

const QUILLS = 13;

/** They stand behind the trunk, from the rump to the shoulders. */
export const spines = sheet.graded(
  6,
  (amount) => [-50 - 26 * amount, -30 - 26 * amount, 42, 14],
  (pen, amount) => {
    const at = (step: number, out: number) =>
      edge(mix(mix(3.7, 2.9, amount), 5.5, step / QUILLS), out);
    for (const [reach, offset, colour] of [
      [1, 0, 0x9a7c6a],
      [0.6, 0.5, 0xe8d8c4],
    ] as const) {
      const quills = Array.from({ length: QUILLS }, (_, quill) => {
        const [x, y] = at(quill + offset + 0.3, (3 + 24 * amount) * reach);
        return `L${x - 5 * amount} ${y}L${at(quill + offset + 1, -1)}`;
      });
      const path = `M${at(offset, -1)}${quills.join("")}L0 0Z`;
      pen.shape(path, colour, { line: COAT_LINE, width: 1.8, shade: 0 });
    }
  },
);

export const neckLength = (neck: number) => mix(6, 92, neck);

const NECKS = 12;
const neckBox = (neck: number): Box => [-20, -neckLength(neck) - 10, 20, 12];

function neckOutline(neck: number): string {
  const [top, half] = [-neckLength(neck) - 4, mix(11.5, 6.5, neck)];
  return `M-16 10Q${-half - 1} ${0.3 * top} ${-half} ${top}H${half}Q${half + 1} ${0.3 * top} 16 10Z`;
}

/** It points up from the withers. */
export const neck = sheet.graded(NECKS, neckBox, (pen, neck) =>
  pen.fur(neckOutline(neck), { shade: 3, fade: [3, -12] }),
);

function neckMarks(mark: (y: number, side: number) => string) {
  return sheet.graded(NECKS, neckBox, (pen, neck) =>
    pen.within(neckOutline(neck), () => {
      for (let y = -9, side = 1; y > -neckLength(neck); y -= 10, side = -side) {
        pen.fill(mark(y, side), WHITE);
      }
    }),
  );
}

export const neckStripes = neckMarks((y) => leaf(-30, y - 3, 10, y + 1, 5.5));
export const neckPatches = neckMarks((y, side) => patch(3.5 * side, y, 5.6));

/** Long fur behind the head, by hooves. */
export const ruff = sheet.graded(2, [-30, -27, 30, 27], (pen, woolly) =>
  pen.fur(woolly ? cloud(0, 0, 20, 18, 10) : shag(0, 0, 25, 22, 11)),
);

/** An egg in a wisp of nest, marked like the creature inside, and the burst when it hatches. */

import { clamp } from "../../maths";
import type { Build } from "../build";
import { INK, WHITE } from "../colour";
import { leaf } from "../paths";
import { COAT_LINE } from "../pen";
import { type Body, GROUND, Joint, type PartSink } from "../rig";
import { Sheet } from "../sheet";
import { drawSpots, drawStripes, type Spot, type Stripe } from "./markings";

const sheet = new Sheet(3.25, 1024);

const SHELL = "M0-62C14-62 25-40 25-23C25-8 14 0 0 0C-14 0-25-8-25-23C-25-40-14-62 0-62Z";
const CRACKS = ["M23-35l-7 4l-5-7l-6 6", "l-6-7l-6 8", "l-6-6l-5 5l-5-3M-7-31l1 7l-3 3M11-38l1-7"];
/** The growth at which the first crack shows. */
const CRACKING = 0.6;

// biome-ignore format: a table of places
const STRIPES: Stripe[] = [
  [-26, -25, 6, -19], [25, -33, -4, -29], [-21, -44, 6, -39], [24, -14, -4, -9], [16, -52, -4, -49],
];
// biome-ignore format: a table of places
const SPOTS: Spot[] = [
  [9, -42, 5], [-12, -31, 5.5], [11, -20, 5.5], [-6, -13, 4], [-3, -52, 3.4], [1, -30, 3], [20, -30, 3],
];

const shell = sheet.graded(6, [-29, -66, 29, 4], (pen, stripes) =>
  pen.fur(SHELL, { shade: 6, inside: () => drawStripes(pen, STRIPES, 0.8 * stripes) }),
);
const speckles = sheet.graded(6, [-26, -63, 26, 1], (pen, spots) =>
  pen.within(SHELL, () => {
    pen.glow(-7, -42, 20, 26, WHITE, 0.5);
    drawSpots(pen, SPOTS, 0.15 + 0.85 * spots);
    pen.line("M-15-39q2-10 8-15", 3, WHITE, 0.9);
  }),
);
const cracks = sheet.graded(CRACKS.length, [-26, -48, 27, -16], (pen, amount) =>
  pen.line(CRACKS.slice(0, 1 + amount * (CRACKS.length - 1)).join(""), 1.7, INK),
);
const nest = sheet.part([-38, -20, 38, 11], (pen) => {
  const straws = [
    leaf(-10, 2, -34, -15, 7),
    leaf(10, 2, 34, -14, 7),
    leaf(-35, -5, 2, 4, 8),
    leaf(35, -4, -2, 4, 8),
    leaf(-17, 1, 18, 2, 9),
  ];
  straws.forEach((straw, index) => {
    pen.shape(straw, index < 2 ? 0x8fb865 : 0xe6c47a, { width: 1.4, shade: 1.5 });
  });
});
const shard = sheet.part([-17, -13, 17, 12], (pen) =>
  pen.shape("M-13 5C-12-12 11-13 13 4l-6-3l-4 7l-5-7l-5 6Z", WHITE, { line: COAT_LINE, shade: 2 }),
);

const at = new Joint();

export const egg: Body = {
  moves: {
    egg(it, { time, growth }) {
      // It stirs in fits, which run together as hatching nears.
      const fit = clamp(Math.sin(1.7 * time) + 1.8 * growth - 0.7);
      it.lean = fit * (0.04 + 0.2 * growth ** 2) * Math.sin(13 * time);
      it.stretch = fit * 0.05 * growth * Math.sin(9 * time);
    },
  },
  stature: 1,
  footprint: 36,
  top: () => 66,

  draw(sink, build, posture, growth) {
    at.on(GROUND, 0, -posture.lift, posture.lean, 1 - posture.stretch, 1 + posture.stretch);
    sink.put(shell(build.stripes), build.coat, at);
    sink.put(speckles(build.spots), build.pale, at);
    if (growth > CRACKING) sink.put(cracks(clamp((growth - CRACKING) / 0.35)), WHITE, at);
    sink.put(nest, WHITE, GROUND);
  },
};

const SHARDS = 8;

/** Shell flies out and shrinks away as `share` runs from 0 to 1. */
export function drawBurst(sink: PartSink, build: Build, share: number): void {
  const flown = 1 - (1 - share) ** 2;
  for (let index = 0; index < SHARDS; index++) {
    const side = (2 * index) / (SHARDS - 1) - 1;
    const leap = (index % 2 ? 520 : 760) * (1 - 0.6 * Math.abs(side));
    const y = -50 * (1 - share) - leap * share * (1 - share);
    const size = (index % 2 ? 1.2 : 1.8) * clamp(5 * (1 - share));
    at.on(GROUND, side * (40 + 130 * flown), y, index + 7 * side * flown, size);
    sink.put(shard, index % 2 ? build.pale : build.coat, at);
  }
}

/** A beast's legs, tail, wings and fins, each drawn about the joint that it turns on. */

import { clamp, mix } from "../../maths";
import { WHITE } from "../colour";
import { leaf, ribbon } from "../paths";
import { COAT_LINE, type Pen } from "../pen";
import { type Part, Sheet } from "../sheet";
import { DARK_FUR } from "./markings";
import { BEAST_DENSITY } from "./trunk";

const sheet = new Sheet(BEAST_DENSITY);

const [SHORTEST, LONGEST, LENGTHS] = [12, 84, 9];
const soleOf = (amount: number) => mix(SHORTEST, LONGEST, amount);

function drawLeg(pen: Pen, sole: number, hooves: number, isHind: boolean): void {
  const knee = 0.56 * sole;
  const bend = clamp(sole / 45);
  const [thigh, hock] = isHind ? [mix(8, 12, bend), -5 * bend] : [8, 0.5 * bend];
  const [shin, toe] = [mix(5, 3.6, hooves), mix(11, 5.5, hooves)];
  const ankle = sole - 7;
  const outline = `M${-thigh}-11Q${-thigh} ${0.5 * knee} ${hock - shin} ${knee}
    L${-shin} ${sole - 3}Q${-shin} ${sole} ${2 - shin} ${sole}H${toe - 2}
    C${toe + 2} ${sole} ${toe} ${ankle} ${shin - 0.5} ${ankle}
    L${hock + shin} ${knee}Q${thigh + 1} ${0.35 * knee} ${thigh}-11Z`;
  pen.fur(outline, {
    shade: 3,
    fade: [-4, Math.min(9, 0.4 * sole)],
    inside() {
      pen.glow(0, sole, 30, 0.5 * sole, DARK_FUR, 0.4 * (1 - hooves));
      pen.fill(`M-9 ${sole - 6}h24v8h-24Z`, DARK_FUR, hooves);
    },
  });
  pen.line(`M${toe - 8} ${sole}v-3M${toe - 4} ${sole}v-3`, 1.1, COAT_LINE, 1 - hooves);
}

const [FORE, HIND] = [false, true].map((isHind) =>
  sheet.gradedTwice(
    [LENGTHS, 3],
    (amount) => [-16, -12, 16, soleOf(amount) + 4],
    (pen, amount, hooves) => drawLeg(pen, soleOf(amount), hooves, isHind),
  ),
);

export interface Leg {
  part: Part;
  /** What makes the drawing exactly as long as the leg. */
  stretch: number;
  length: number;
}

export function legOf(length: number, hooves: number, isHind: boolean): Leg {
  const step = Math.round(clamp((length - SHORTEST) / (LONGEST - SHORTEST)) * (LENGTHS - 1));
  const amount = step / (LENGTHS - 1);
  return { part: (isHind ? HIND : FORE)(amount, hooves), stretch: length / soleOf(amount), length };
}

export const haunch = sheet.part([-22, -24, 22, 18], (pen) =>
  pen.fur("M-17-8C-15-26 16-24 17-4C18 8 8 14-1 14C-12 14-19 4-17-8Z", { fade: [-20, -2] }),
);

/** A long hind foot, from its heel. */
export const foot = sheet.part([-10, -12, 28, 4], (pen) => {
  pen.fur("M-3-8C6-7 12-9 18-8C26-7 26 0 20 0H-3C-8 0-8-8-3-8Z", { shade: 2 });
  pen.line("M16 0v-3M20 0v-3", 1.1, COAT_LINE);
});

function tailOf(tail: number, brush: number) {
  const fullness = brush * mix(7, 14, tail);
  return ribbon(
    mix(6, 64, tail) + 10 * brush,
    (along) => Math.PI - 0.7 + mix(1.9, 1.2, brush) * tail * along ** 1.5,
    (along) => {
      // A long tail is fullest near its end, and a thin one only tapers.
      const swell = Math.abs(Math.sin(Math.PI * along ** mix(1, 1.5 + 2 * (1 - brush), tail)));
      return 2.4 * (1 - 0.7 * along) + fullness * swell ** mix(0.5, 1, tail);
    },
  );
}

const TAILS = [7, 5] as const;
const tailBox = (tail: number, brush: number) => tailOf(tail, brush).box;

/** By tail and brush. */
export const tail = sheet.gradedTwice(TAILS, tailBox, (pen, length, brush) =>
  pen.fur(tailOf(length, brush).path, { shade: 2.5, width: 2 }),
);

export const tailTip = sheet.gradedTwice(TAILS, tailBox, (pen, length, brush) => {
  const { path, tip } = tailOf(length, brush);
  const reach = 26 * brush;
  pen.within(path, () => {
    for (let coat = 0; coat < 2; coat++) pen.glow(...tip, reach + 1, reach + 1, WHITE, brush);
  });
});

function drawFeathers(pen: Pen, tips: (readonly [x: number, y: number])[], width: number): void {
  for (const [x, y] of tips) pen.fur(leaf(0, 0, x, y, width), { shade: 2, width: 1.7 });
}

// biome-ignore format: a table of places
export const tailFeathers = sheet.part([-56, -14, 5, 20], (pen) =>
  drawFeathers(pen, [[-44, -8], [-44, 13], [-51, 3]], 11),
);

/** Folded along the flank. */
export const wing = sheet.part([-76, -17, 14, 26], (pen) => {
  // biome-ignore format: a table of places
  drawFeathers(pen, [[-72, 4], [-64, 13], [-52, 20]], 17);
  pen.fur("M9 2C9-10-6-14-18-11L-44-3q2 5 8 4q-5 5 3 8q0 6 9 5C-10 20 9 16 9 2Z", { width: 1.7 });
});

/** Open, and raised from the shoulder. */
export const openWing = sheet.part([-62, -96, 26, 12], (pen) => {
  // biome-ignore format: a table of places
  drawFeathers(pen, [[-56, -34], [-52, -56], [-40, -74], [-23, -86], [-3, -91]], 21);
  pen.fur("M14 4C24-18 18-44 4-62q-6 3-9 9q-9-2-11 8q-10 0-9 11q-10 3-6 13C-30-6-20 6 14 4Z", {
    width: 1.7,
  });
});

function drawFin(pen: Pen, outline: string, rays: string): void {
  pen.fur(outline, { shade: 2, width: 2, inside: () => pen.line(rays, 1.2, COAT_LINE, 0.45) });
}

export const fluke = sheet.part([-46, -30, 16, 30], (pen) =>
  drawFin(
    pen,
    "M12-15Q-2-5-12-6C-20-12-28-24-41-26C-40-14-34-6-29 0C-34 6-40 14-41 26C-28 24-20 12-12 6Q-2 5 12 15Z",
    "M-15-3L-37-20M-16-1L-33-9M-16 1L-33 9M-15 3L-37 20",
  ),
);

export const backFin = sheet.part([-30, -24, 22, 12], (pen) =>
  drawFin(
    pen,
    "M17 6C12-10 0-20-12-20C-12-12-16-6-26-3L-22 8Z",
    "M8 2L-6-17M0 2L-12-10M-9 2L-18-5",
  ),
);

export const sideFin = sheet.part([-26, -8, 7, 20], (pen) =>
  drawFin(pen, "M2-3C-6-5-16-2-22 4C-20 11-14 15-9 16C-2 12 4 4 2-3Z", "M0 0L-19 6M0 1L-12 13"),
);

/** Pictures for balloons and panels. Each has a silhouette of its own, to read at 18 pixels. */

import type { Texture } from "pixi.js";
import type { Brief } from "../net/protocol";
import { canvasOf, contextOf } from "./canvas";
import { BERRY, CREAM, HONEY, INK, LEAF, SKY, WHITE } from "./colour";
import { leaf, oval, twinkle } from "./paths";
import { Pen } from "./pen";

import { Sheet } from "./sheet";
import { textureOf } from "./textures";

export type IconName = Brief["pose"] | "meal" | "heart" | "sparkle" | "no" | "sad" | "sick";

const REACH = 24;
const PIXELS = 96;
const sheet = new Sheet(PIXELS / (2 * REACH), 1024);

const BOLD = { width: 2.6, shade: 3 };
const WATER = 0x5aaee0;

const icon = (draw: (pen: Pen) => void) => sheet.part([-REACH, -REACH, REACH, REACH], draw);
const solid = (path: string, colour: number) => icon((pen) => pen.shape(path, colour, BOLD));
const stroked = (path: string, colour: number, width = 5) =>
  icon((pen) => pen.rod(path, width, colour, INK, 2.3));

const ICONS = {
  idle: solid(oval(-16, 0, 4.2) + oval(0, 0, 4.2) + oval(16, 0, 4.2), LEAF),
  walk: icon((pen) => {
    for (const [x, y] of [
      [-10, 4],
      [10, -6],
    ]) {
      pen.fill(oval(x, y - 5, 7.5, 10.5) + oval(x, y + 13, 5.5, 5), 0x7d5a3c);
    }
  }),
  eat: icon((pen) => {
    const skin =
      "M0-10C9-17 20-11 19 2C18 14 11 22 4 20Q0 19-4 20C-11 22-18 14-19 2C-20-11-9-17 0-10Z";
    pen.shape(skin, 0xe2503f, BOLD);
    pen.line("M0-9q0-7-4-11", 3.5);
    pen.shape(leaf(1, -15, 15, -20, 8), LEAF, { width: 1.6, shade: 0 });
    pen.line("M-12 0q0-5 5-6", 3, WHITE, 0.8);
  }),
  meal: icon((pen) => {
    pen.rod("M-10-19V20M-17-19V-9Q-17-2-10-2Q-3-2-3-9V-19", 3, HONEY, INK, 1.8);
    pen.shape("M18-21V21H11V5H6Q6-15 18-21Z", 0xe4f2f6, { width: 2, shade: 0 });
  }),
  drink: icon((pen) => {
    pen.shape("M0-20C5-10 15-3 15 7A15 14 0 0 1-15 7C-15-3-5-10 0-20Z", WATER, BOLD);
    pen.line("M-8 6q0 6 5 8", 3, WHITE, 0.85);
  }),
  sleep: icon((pen) => pen.line("M-20-3h18l-18 22h19M7-19h13l-13 15h14", 5.5, 0x55569e)),
  play: icon((pen) =>
    pen.shape(oval(0, 0, 20), CREAM, {
      ...BOLD,
      inside: () => {
        pen.fill("M-5-11Q-20-3-18 20H-24V-16Z", WATER);
        pen.fill("M-5-11Q-12 6-5 22H12Q11 0-5-11Z", BERRY);
        pen.fill("M-5-11Q13-8 22 7V-22H4Z", HONEY);
      },
    }),
  ),
  talk: icon((pen) => {
    pen.shape(
      "M-11-17H11Q21-17 21-7V0Q21 10 11 10H0L-13 20L-11 10Q-21 10-21 0V-7Q-21-17-11-17Z",
      0xbfe3c4,
      BOLD,
    );
    pen.fill(oval(-10, -3.5, 3.2) + oval(0, -3.5, 3.2) + oval(10, -3.5, 3.2), INK);
  }),
  dance: solid("M-8-14L19-20V10A8 7 0 1 1 14 3.5V-9L-3-5V14A8 7 0 1 1-8 7.5Z", 0xe07aa8),
  flee: solid(`M-6-20H6L3.5 5H-3.5Z${oval(0, 16, 4.6)}`, 0xf08a3c),
  chase: solid(
    leaf(-6, -19, -20, 13, 7) + leaf(8, -20, -7, 20, 8) + leaf(20, -13, 7, 19, 7),
    BERRY,
  ),
  wait: icon((pen) => {
    pen.shape("M-12-17H12Q12-5 3 0Q12 5 12 17H-12Q-12 5-3 0Q-12-5-12-17Z", 0xe4f2f6, {
      ...BOLD,
      inside: () => pen.fill("M-12-8H12L0 2ZM-13 18L0 6L13 18Z", HONEY),
    });
    pen.line("M-15-19h30M-15 19h30", 5);
  }),
  swim: stroked("M-18-7q5-8 12-1t12 0t12-1M-18 10q5-8 12-1t12 0t12-1", WATER),
  fly: stroked("M-19-4Q-8-14 0 4Q8-14 19-4", WATER),
  held: icon((pen) => {
    const fingers = "M-7 4L-10-13M0 2L-1-18M6 3L8-15M10 7L16-7M-6 13L-17 4";
    pen.rod(fingers + oval(1, 9, 8), 6, 0xf8d8b0, INK, 2.2);
    pen.fill(oval(1, 8, 9), 0xf8d8b0);
  }),
  egg: icon((pen) => {
    pen.shape(
      "M0-20C9-20 16-6 16 5C16 15 9 20 0 20C-9 20-16 15-16 5C-16-6-9-20 0-20Z",
      CREAM,
      BOLD,
    );
    pen.fill(oval(5, -5, 3.6) + oval(-6, 4, 4) + oval(6, 10, 3), SKY);
  }),
  heart: icon((pen) => {
    pen.shape(
      "M0-9C6-23 23-17 20-3C18 7 7 13 0 20C-7 13-18 7-20-3C-23-17-6-23 0-9Z",
      0xf0627c,
      BOLD,
    );
    pen.line("M-14-5q0-5 5-6", 3, WHITE, 0.8);
  }),
  sparkle: icon((pen) =>
    pen.shape(twinkle(-3, 3, 18) + twinkle(14, -14, 7), 0xffd75e, { width: 2, shade: 0 }),
  ),
  no: stroked("M-14-14L14 14M14-14L-14 14", BERRY, 7),
  sad: icon((pen) => {
    pen.shape(oval(0, 0, 20), 0xb8d4ec, BOLD);
    pen.fill(oval(-7, -5, 3, 3.6) + oval(7, -5, 3, 3.6), INK);
    pen.line("M-8 11q8-9 16 0", 3.4);
  }),
  sick: icon((pen) => {
    pen.shape(oval(0, 0, 20), 0xb5d46a, BOLD);
    pen.line("M-12-9l7 4-7 4M12-9l-7 4 7 4M-11 10q3.5-5 7.3 0t7.3 0t7.3 0", 3);
  }),
} satisfies Record<IconName, unknown>;

/** Square and in full colour. */
export function iconTexture(name: IconName): Texture {
  return textureOf(ICONS[name]);
}

const urls = new Map<IconName, string>();

export function iconUrl(name: IconName): string {
  let url = urls.get(name);
  if (!url) {
    const canvas = canvasOf(PIXELS);
    const context = contextOf(canvas);
    context.setTransform(sheet.density, 0, 0, sheet.density, PIXELS / 2, PIXELS / 2);
    ICONS[name].draw(new Pen(context));
    url = canvas.toDataURL();
    urls.set(name, url);
  }
  return url;
}

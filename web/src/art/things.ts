/** Food and objects, each drawn about the place where it touches the ground. */

import type { Texture } from "pixi.js";
import type { ThingInfo } from "../net/protocol";
import { BERRY, CREAM, HONEY, INK, LEAF, SKY, WHITE } from "./colour";
import { cloud, leaf, oval, TURN, twinkle } from "./paths";
import type { Pen } from "./pen";
import { type Part, Sheet, UNITS_PER_TILE } from "./sheet";

const sheet = new Sheet(3.5);

const FRESH_LEAF = 0x86bb58;
const WOOD = 0xc08f58;

/** `reach` is to either side. It is given a shadow. */
function thing(reach: number, height: number, draw: (pen: Pen) => void, depth = 9): Part {
  return sheet.part([-reach, -height, reach, depth], (pen) => {
    pen.glow(0, 0, reach, depth, 0x2f3a24, 0.3);
    draw(pen);
  });
}

const apple = thing(25, 50, (pen) => {
  const skin = "M0-32C9-39 21-33 20-19C19-6 11 2 4 0Q0-1-4 0C-11 2-19-6-20-19C-21-33-9-39 0-32Z";
  pen.shape(skin, 0xe2503f, { inside: () => pen.glow(-8, -25, 15, 15, 0xffa062, 0.6) });
  pen.line("M-14-22q1-6 6-7", 2.8, WHITE, 0.8);
  pen.line("M0-30q0-8-4-12", 3);
  pen.shape(leaf(0, -37, 16, -45, 9), FRESH_LEAF, { width: 1.7, shade: 1.5 });
});

const ball = thing(30, 54, (pen) => {
  pen.shape(oval(0, -25, 25), CREAM, {
    shade: 5,
    inside: () => {
      pen.fill("M-7-40Q-24-30-22 0H-30V-44Z", SKY);
      pen.fill("M-7-40Q-14-18-6 2H14Q12-26-7-40Z", BERRY);
      pen.fill("M-7-40Q16-36 27-16V-50H6Z", HONEY);
      pen.shape(oval(-7, -40, 4.5, 3.6), WHITE, { width: 1, shade: 0 });
    },
  });
});

const berry = thing(25, 44, (pen) => {
  pen.shape(leaf(0, -25, -19, -37, 11), LEAF, { width: 1.7, shade: 1.5 });
  pen.shape(leaf(0, -25, 16, -40, 11), FRESH_LEAF, { width: 1.7, shade: 1.5 });
  for (const [x, y] of [
    [0, -22],
    [-10, -9],
    [10, -9],
  ]) {
    pen.shape(oval(x, y, 9.5), 0x7a62c4, { width: 2, shade: 3 });
    pen.fill(oval(x - 3, y - 3.5, 2.4), WHITE, 0.75);
  }
});

const melon = thing(38, 58, (pen) => {
  const ribs = "M-31-22Q0-58 31-22Q0-36-31-22Q0-8 31-22Q0 14-31-22";
  pen.line("M0-43q0-9 7-10q6 0 4 5", 2.6);
  pen.shape(oval(0, -22, 31, 22), 0xa6d06c, {
    shade: 5,
    inside: () => pen.line(ribs, 4.5, 0x4f8f45),
  });
  pen.line("M-21-31q4-6 12-8", 2.6, WHITE, 0.7);
});

const grain = thing(30, 62, (pen) => {
  for (const side of [-1, 1, 0]) {
    const [x, y] = [14 * side, -27 - 5 * (1 - Math.abs(side))];
    pen.rod(`M${-6 * side} 0Q0-16 ${x} ${y}`, 2, HONEY, INK, 1.4);
    for (const rise of [12, 6, 0]) {
      const [rootX, rootY] = [x + 0.3 * side * rise, y + 2 - rise];
      for (const splay of rise === 12 ? [0, -7, 7] : [-8, 8]) {
        const seed = leaf(rootX, rootY, rootX + splay + 2 * side, rootY - (splay ? 9 : 16), 6);
        pen.shape(seed, 0xf6cf68, { width: 1.1, shade: 0 });
      }
    }
  }
  pen.rod("M-4-12h8", 3, BERRY, INK, 1.3);
});

const greens = thing(27, 46, (pen) => {
  for (const [x, y] of [
    [-19, -35],
    [19, -35],
    [0, -42],
  ]) {
    pen.shape(leaf(0, -16, x, y, 14), FRESH_LEAF, { width: 1.7, shade: 2 });
  }
  pen.shape("M0-24C20-24 20-2 0 1C-20-2-20-24 0-24Z", 0xf2a65a);
  pen.line("M-9-14q1-4 5-5", 2.4, WHITE, 0.7);
});

const bones = thing(48, 38, (pen) => {
  const ribs = "M-29-22q-6 9-2 19M-18-27q-6 12-1 25M-7-28q-5 13 0 26M4-24q-4 11 0 21";
  pen.rod(`${ribs}M-41-9Q-18-42 17-17`, 4, CREAM, INK, 1.8);
  pen.shape("M13-14C13-28 31-28 35-17L42-10Q45-1 36-1H23Q13-2 13-14Z", CREAM, {
    width: 1.8,
    shade: 3,
  });
  pen.fill(oval(26, -14, 3.8, 4.2) + oval(38.5, -7, 1.2), INK, 0.8);
});

const bed = thing(
  72,
  40,
  (pen) => {
    const LEAVES = 18;
    for (let index = 0; index < LEAVES; index++) {
      const angle = (TURN * index) / LEAVES;
      const [x, y] = [Math.cos(angle + 0.25), Math.sin(angle + 0.25)];
      const blade = leaf(32 * Math.cos(angle), 13 * Math.sin(angle) - 4, 68 * x, 31 * y - 5, 17);
      pen.shape(blade, index % 2 ? LEAF : FRESH_LEAF, { width: 1.6, shade: 2 });
    }
    pen.shape(cloud(0, -5, 46, 19, 16), 0xdcb066, { width: 1.8, shade: 3 });
    pen.line("M-42-2q6 9 20 11M-12 12q14 2 26-1M24 9q12-3 18-11M-36-16q10-6 22-6", 1.3, INK, 0.35);
    pen.shape(oval(0, -7, 35, 12), 0xf8e6b4, {
      width: 1.2,
      line: 0xa87c44,
      shade: 0,
      inside: () => pen.glow(0, -20, 44, 13, 0xa87c44, 0.45),
    });
    pen.shape(cloud(-45, 5, 5, 4.5, 5), WHITE, { width: 1.2, shade: 0 });
    pen.fill(oval(-45, 5, 2.6), HONEY);
  },
  31,
);

const drum = thing(35, 68, (pen) => {
  pen.shape("M-26-37V-7C-26 4 26 4 26-7V-37Z", BERRY, {
    inside: () => {
      pen.line("M-26-30l8 23l9-19l9 22l9-22l9 19l8-23", 2, CREAM);
      pen.rod("M-28-8C-24 3 24 3 28-8", 5, HONEY, INK, 1.2);
    },
  });
  pen.shape(oval(0, -36, 27, 11), HONEY, { shade: 0 });
  pen.shape(oval(0, -37.5, 22.5, 7.5), CREAM, { width: 1.1, shade: 0 });
  pen.rod("M8-42L27-62", 2.6, WOOD, INK, 1.5);
  pen.shape(oval(6, -41, 4.6), SKY, { width: 1.5, shade: 1.5 });
});

const top = thing(30, 62, (pen) => {
  pen.rod("M2-40L4-55", 5.5, WOOD);
  pen.shape("M-24-30C-20-48 24-45 26-26C22-14 7-11 0 0C-5-12-21-17-24-30Z", SKY, {
    inside: () => {
      pen.line("M-27-32Q0-16 29-28", 7, CREAM);
      pen.line("M-27-32Q0-16 29-28", 2.4, BERRY);
      pen.fill(oval(0, -3, 14, 8) + oval(2, -42, 10, 5), HONEY);
    },
  });
});

const block = thing(31, 52, (pen) => {
  pen.shape("M-22-36l10-11h35l-10 11Z", 0xf6d88a, { shade: 0 });
  pen.shape("M13 0l10-11v-36l-10 11Z", 0xc98f3a, { shade: 0 });
  pen.shape("M-22 0v-36h35v36Z", HONEY, { shade: 2 });
  pen.fill(twinkle(-4.5, -18, 13), CREAM);
});

const bowlOf = (filling: number) =>
  thing(38, 36, (pen) => {
    pen.shape("M-32-22C-30 8 30 8 32-22Z", WOOD);
    pen.shape(oval(0, -22, 32, 10), 0xe0b57c, { shade: 0 });
    pen.shape(oval(0, -21.5, 26, 6.5), filling, { width: 1.1, shade: 0 });
    pen.line("M-15-22q6-3 13-2", 1.8, WHITE, 0.8);
  });

const cairn = thing(33, 52, (pen) => {
  pen.shape(oval(0, -11, 26, 12), 0xb4aca0);
  pen.shape(oval(2, -28, 18, 9), 0xcfc6b6, { shade: 3 });
  pen.shape(oval(-1, -41, 10, 7), 0xe2dacb, { shade: 2 });
});

const BY_NAME = Object.entries({ apple, berr: berry, melon, grain, ball, drum });
const BY_OFFER: Partial<Record<NonNullable<ThingInfo["offers"]>, Part>> = {
  sleep: bed,
  play: block,
  dance: drum,
  drink: bowlOf(SKY),
  eat: bowlOf(0xf2a65a),
};

/** Scenarios name their own things, so a "crab_apple" is an apple and the rest go by their use. */
function partOf({ name, nature, offers }: ThingInfo): Part {
  if (nature === "carrion") return bones;
  if (/(^|[_ ])top$/.test(name)) return top;
  const named = BY_NAME.find(([word]) => name.includes(word));
  if (named) return named[1];
  return nature === "plants" ? greens : ((offers && BY_OFFER[offers]) ?? cairn);
}

/** `width` is in tiles. The texture is centred from side to side, and has its own shadow. */
export function thingArt(info: ThingInfo): { texture: Texture; width: number; anchorY: number } {
  const { texture, width, height, box } = partOf(info);
  return { texture, width: width / UNITS_PER_TILE, anchorY: -box[1] / height };
}

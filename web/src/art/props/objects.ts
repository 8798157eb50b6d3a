import { TURN } from "../../maths";
import { BERRY, CREAM, HONEY, INK, LEAF, SKY, WHITE } from "../colour";
import { cloud, leaf, oval, twinkle } from "../paths";
import { FRESH_LEAF, prop } from "./prop";

const WOOD = 0xc08f58;

export const ball = prop(30, 54, (pen) => {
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

export const bed = prop(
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

export const drum = prop(35, 68, (pen) => {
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

export const top = prop(30, 62, (pen) => {
  pen.rod("M2-40L4-55", 5.5, WOOD);
  pen.shape("M-24-30C-20-48 24-45 26-26C22-14 7-11 0 0C-5-12-21-17-24-30Z", SKY, {
    inside: () => {
      pen.line("M-27-32Q0-16 29-28", 7, CREAM);
      pen.line("M-27-32Q0-16 29-28", 2.4, BERRY);
      pen.fill(oval(0, -3, 14, 8) + oval(2, -42, 10, 5), HONEY);
    },
  });
});

export const block = prop(31, 52, (pen) => {
  pen.shape("M-22-36l10-11h35l-10 11Z", 0xf6d88a, { shade: 0 });
  pen.shape("M13 0l10-11v-36l-10 11Z", 0xc98f3a, { shade: 0 });
  pen.shape("M-22 0v-36h35v36Z", HONEY, { shade: 2 });
  pen.fill(twinkle(-4.5, -18, 13), CREAM);
});

export const bowlOf = (filling: number) =>
  prop(38, 36, (pen) => {
    pen.shape("M-32-22C-30 8 30 8 32-22Z", WOOD);
    pen.shape(oval(0, -22, 32, 10), 0xe0b57c, { shade: 0 });
    pen.shape(oval(0, -21.5, 26, 6.5), filling, { width: 1.1, shade: 0 });
    pen.line("M-15-22q6-3 13-2", 1.8, WHITE, 0.8);
  });

export const cairn = prop(33, 52, (pen) => {
  pen.shape(oval(0, -11, 26, 12), 0xb4aca0);
  pen.shape(oval(2, -28, 18, 9), 0xcfc6b6, { shade: 3 });
  pen.shape(oval(-1, -41, 10, 7), 0xe2dacb, { shade: 2 });
});

import { BERRY, CREAM, HONEY, INK, LEAF, WHITE } from "../colour";
import { leaf, oval } from "../paths";
import { FRESH_LEAF, prop } from "./prop";

export const apple = prop(25, 50, (pen) => {
  const skin = "M0-32C9-39 21-33 20-19C19-6 11 2 4 0Q0-1-4 0C-11 2-19-6-20-19C-21-33-9-39 0-32Z";
  pen.shape(skin, 0xe2503f, { inside: () => pen.glow(-8, -25, 15, 15, 0xffa062, 0.6) });
  pen.line("M-14-22q1-6 6-7", 2.8, WHITE, 0.8);
  pen.line("M0-30q0-8-4-12", 3);
  pen.shape(leaf(0, -37, 16, -45, 9), FRESH_LEAF, { width: 1.7, shade: 1.5 });
});

export const berry = prop(25, 44, (pen) => {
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

export const melon = prop(38, 58, (pen) => {
  const ribs = "M-31-22Q0-58 31-22Q0-36-31-22Q0-8 31-22Q0 14-31-22";
  pen.line("M0-43q0-9 7-10q6 0 4 5", 2.6);
  pen.shape(oval(0, -22, 31, 22), 0xa6d06c, {
    shade: 5,
    inside: () => pen.line(ribs, 4.5, 0x4f8f45),
  });
  pen.line("M-21-31q4-6 12-8", 2.6, WHITE, 0.7);
});

export const grain = prop(30, 62, (pen) => {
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

export const greens = prop(27, 46, (pen) => {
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

export const bones = prop(44, 44, (pen) => {
  pen.rod("M-2-7Q-14-22-3-36M11-7Q1-21 11-33M23-7Q16-18 23-27M-8-7H32", 4.5, 0xf0e2c6, INK, 1.9);
  const knuckles = oval(-33, -19, 2.6) + oval(-36, -10, 2.6) + oval(7, -7, 2.6) + oval(4, 1, 2.6);
  pen.rod(`M-33-14L4-3${knuckles}`, 7, CREAM, INK, 1.9);
});

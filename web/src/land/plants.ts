/** Sketches of what stands tall: the food plants, and firs. */

import {
  blade,
  blossom,
  type Clump,
  clipped,
  foliage,
  GREYS,
  INK,
  leaf,
  oval,
  type Pen,
  puff,
  type Sketch,
  shape,
  stroke,
  type Tones,
} from "./pen";
import type { Random } from "./random";

const ORCHARD: Tones = { line: "#3d4a28", dark: "#4c8548", mid: "#74ab50", light: "#a9d06c" };
const BERRY: Tones = { line: "#2c3f33", dark: "#437a62", mid: "#65a078", light: "#9bcb92" };
const OLIVE: Tones = { line: "#4d4826", dark: "#7f8f3c", mid: "#a9b54c", light: "#d8d878" };
const STRAW: Tones = { line: "#5a4426", dark: "#ab8440", mid: "#cfaa55", light: "#ead07f" };
const BARK = "#96683f";

function trunk(pen: Pen): void {
  const outline =
    "M-.36 .03Q-.17 -.08 -.15 -.5Q-.14 -.95 -.55 -1.45L-.4 -1.55Q-.15 -1.3 -.02 -1.08Q.1 -1.35 .36 -1.6" +
    "L.5 -1.48Q.15 -1 .16 -.5Q.18 -.1 .38 .03Q.22 .08 .12 .02Q0 .13 -.12 .02Q-.22 .08 -.36 .03Z";
  shape(pen, outline, BARK, INK, 0.03);
  clipped(pen, outline, () => {
    stroke(pen, "M.24 .1Q.08 -.3 .13 -.8L.4 -1.4", "#7a5233", 0.15);
    oval(pen, "#5c3f2a77", 0, -1.3, 0.7, 0.36);
    stroke(pen, "M-.07 -.14Q-.04 -.3 -.06 -.44M.01 -.52Q.02 -.66 -.03 -.8", "#6d492e", 0.022);
  });
}

function appleTree(clumps: Clump[], apples: [number, number][]): Sketch {
  return {
    box: [2.9, 3.2, 0.16],
    draw(pen, random) {
      trunk(pen);
      foliage(pen, random, ORCHARD, clumps, 0.032);
      // Smaller than a windfall and without its outline, as the Orphibs can't reach these.
      for (const [x, y] of apples) {
        oval(pen, "#3d6b3c", x + 0.015, y + 0.025, 0.092);
        oval(pen, "#dc5f4a", x, y, 0.09, 0.085);
        oval(pen, "#f7ab8b", x - 0.03, y - 0.03, 0.024);
        shape(pen, leaf(x, y - 0.07, 0.11, random(-1.2, 1.2)), ORCHARD.light);
      }
    },
  };
}

/** Bare boughs, with a few dry clumps left on them. */
function witheredTree(clumps: Clump[]): Sketch {
  return {
    box: [2.9, 3.2, 0.16],
    draw(pen, random) {
      const boughs = clumps.map(([x, y]) => {
        const fork = x < 0 ? -0.45 : 0.41;
        return `M${fork} -1.48Q${fork} ${(y - 1.48) / 2} ${x} ${y}`;
      });
      const twigs = "M-.45 -1.5L-.75 -2.35L-.95 -2.5M.41 -1.5L.8 -2.3L.75 -2.6M.8 -2.3L1.05 -2.42";
      stroke(pen, boughs.join("") + twigs, INK, 0.13);
      stroke(pen, boughs.join("") + twigs, BARK, 0.08);
      trunk(pen);
      foliage(pen, random, STRAW, clumps, 0.032);
    },
  };
}

function ripples(pen: Pen, wide: number): void {
  oval(pen, "#2a5a7a33", 0, 0.02, wide * 0.75, wide * 0.22);
  for (const [reach, colour] of [
    [0.6, "#ffffffcc"],
    [1, "#ffffff66"],
  ] as const) {
    const ring = new Path2D();
    ring.ellipse(0, 0, wide * reach, wide * reach * 0.3, 0, -1, Math.PI + 1);
    stroke(pen, ring, colour, 0.035);
  }
}

function deadWood(pen: Pen, limbs: [path: string, weight: number][]): void {
  for (const [path, weight] of limbs) stroke(pen, path, INK, weight + 0.05);
  for (const [path, weight] of limbs) stroke(pen, path, "#9a8469", weight);
}

function shrub(pen: Pen, random: Random, tones: Tones): void {
  pen.translate(0, 0.16);
  const clumps: Clump[] = [
    [0, -0.88, 0.52, 0.46],
    [-0.36, -0.54, 0.42, 0.36],
    [0.36, -0.52, 0.42, 0.36],
  ];
  foliage(pen, random, tones, clumps, 0.026);
}

const SHRUB_SPOTS = [
  [-0.2, -1.02],
  [0.22, -0.95],
  [-0.5, -0.56],
  [-0.14, -0.52],
  [0.24, -0.42],
  [0.54, -0.6],
];

export const PLANTS = {
  roundTree: appleTree(
    [
      [0.02, -2.42, 0.86, 0.66],
      [-0.68, -1.86, 0.66, 0.58],
      [0.7, -1.88, 0.64, 0.58],
      [0.02, -1.68, 0.72, 0.52],
    ],
    [
      [-0.3, -2.5],
      [0.42, -2.55],
      [-0.92, -1.82],
      [0.92, -1.92],
      [-0.3, -1.55],
      [0.3, -1.78],
    ],
  ),
  leaningTree: appleTree(
    [
      [-0.3, -2.42, 0.72, 0.62],
      [0.52, -2.2, 0.68, 0.6],
      [-0.66, -1.72, 0.66, 0.52],
      [0.4, -1.62, 0.78, 0.48],
    ],
    [
      [-0.48, -2.42],
      [0.1, -2.62],
      [0.72, -2.22],
      [-0.8, -1.62],
      [0.08, -1.6],
      [0.72, -1.52],
    ],
  ),
  drownedTree: {
    box: [1.9, 2, 0.3],
    draw(pen) {
      ripples(pen, 0.7);
      deadWood(pen, [
        ["M0 -.08Q-.03 -.4 .02 -.7", 0.24],
        ["M0 -.6Q-.4 -.85 -.5 -1.35M.02 -.65Q.35 -.9 .42 -1.45M.02 -.7Q-.06 -1.2 .02 -1.6", 0.11],
        [
          "M-.4 -1.05Q-.7 -1.1 -.8 -1.35M-.5 -1.35L-.42 -1.62M.34 -1.1Q.68 -1.15 .78 -1.42M.42 -1.45L.55 -1.72M.02 -1.6L-.12 -1.86",
          0.05,
        ],
      ]);
      for (const [x, y] of [
        [-0.8, -1.33],
        [0.55, -1.7],
        [0.76, -1.38],
      ]) {
        shape(pen, leaf(x, y, 0.22, Math.PI - x * 0.3), "#c2a052", INK, 0.012);
      }
    },
  },
  drownedShrub: {
    box: [1.2, 0.8, 0.2],
    draw(pen) {
      ripples(pen, 0.5);
      deadWood(pen, [
        [
          "M-.05 0Q-.1 -.3 -.32 -.45M0 0Q.05 -.4 -.03 -.68M.06 0Q.15 -.25 .36 -.36M.02 -.4L.18 -.56",
          0.035,
        ],
      ]);
    },
  },
  sapling: {
    box: [1.1, 1.5, 0.12],
    draw(pen, random) {
      oval(pen, "#1f3a3030", 0.04, 0, 0.32, 0.1);
      deadWood(pen, [["M0 0Q-.04 -.4 .02 -.8", 0.06]]);
      const clumps: Clump[] = [
        [0, -1.12, 0.33, 0.28],
        [-0.18, -0.88, 0.27, 0.22],
        [0.19, -0.86, 0.27, 0.22],
      ];
      foliage(pen, random, ORCHARD, clumps, 0.018);
    },
  },
  berryBush: {
    box: [1.75, 1.3, 0.1],
    draw(pen, random) {
      shrub(pen, random, BERRY);
      for (const [x, y] of SHRUB_SPOTS) {
        for (const [across, down] of [
          [-0.04, 0],
          [0.04, 0],
          [0, 0.06],
        ]) {
          oval(pen, "#6d4aa0", x + across, y + down, 0.045);
          oval(pen, "#c9b3ec", x + across - 0.012, y + down - 0.014, 0.013);
        }
      }
    },
  },
  floweringShrub: {
    box: [1.75, 1.3, 0.1],
    draw(pen, random) {
      shrub(pen, random, OLIVE);
      for (const [x, y] of SHRUB_SPOTS) blossom(pen, x, y, 0.09, "#fde6e0", "#e0815f");
    },
  },
  melonVine: {
    box: [2, 0.95, 0.3],
    draw(pen, random) {
      const runners =
        "M0 0Q-.4 .2 -.75 .02C-.98 -.12 -.8 -.3 -.76 -.14M0 0Q.4 .22 .74 .06C1 -.06 .86 -.28 .78 -.12";
      stroke(pen, runners, "#587c39", 0.035);
      for (const [x, y, size] of [
        [0.02, -0.6, 0.27],
        [-0.32, -0.4, 0.25],
        [0.34, -0.38, 0.26],
        [-0.52, -0.08, 0.2],
        [0.52, -0.04, 0.19],
        [0, -0.17, 0.27],
      ]) {
        stroke(pen, `M0 0Q${x * 0.3} ${y} ${x} ${y}`, "#587c39", 0.035);
        shape(
          pen,
          puff(random, x, y, size, size * 0.85, 5),
          y < -0.3 ? "#679b4c" : "#86b75a",
          ORCHARD.line,
          0.018,
        );
        const veins = [-1, 0, 1].map(
          (side) => `M${x} ${y + size * 0.5}l${side * size * 0.55} ${-size * (side ? 0.6 : 1)}`,
        );
        stroke(pen, veins.join(""), "#bfdc8c", 0.018);
      }
      blossom(pen, -0.24, -0.62, 0.1, "#f8d057", "#d98a32");
      blossom(pen, 0.3, -0.14, 0.1, "#f8d057", "#d98a32");
    },
  },
  duneGrass: {
    box: [1.6, 1.5, 0.08],
    draw(pen, random) {
      for (const lean of [-0.42, -0.14, 0.16, 0.44]) {
        const tall = random(0.95, 1.1) - Math.abs(lean) * 0.3;
        stroke(
          pen,
          `M${lean * 0.2} 0Q${lean * 0.3} ${-tall * 0.6} ${lean} ${-tall}`,
          "#9a8440",
          0.025,
        );
        shape(pen, leaf(lean, -tall, 0.36, lean * 1.4, 0.3), "#e9c565", "#94702f", 0.014);
      }
      for (const spread of [-1, 1, -0.7, 0.72, -0.42, 0.4, -0.12, 0.14]) {
        const outline = blade(
          spread * 0.17,
          random(0.7, 0.85) - Math.abs(spread) * 0.35,
          spread * 0.52,
          0.045,
        );
        shape(pen, outline, spread > 0 ? "#93a955" : "#b3c068", "#5d6635", 0.012);
      }
    },
  },
  fir: {
    box: [1.5, 2.25, 0.08],
    draw(pen) {
      shape(pen, "M-.09 .02L-.07 -.5H.07L.09 .02Z", "#b09580", "#55493f");
      for (const [foot, wide, tall] of [
        [-0.36, 0.66, 1],
        [-0.88, 0.52, 0.9],
        [-1.38, 0.36, 0.8],
      ]) {
        const hem = `q${-wide / 4} .15 ${-wide * 0.6} .05q${-wide * 0.4} .16 ${-wide * 0.8} 0Q${-wide * 0.75} ${foot + 0.15} ${-wide} ${foot}`;
        const tier = `M0 ${foot - tall}Q${wide * 0.4} ${foot - tall * 0.35} ${wide} ${foot}${hem}Q${-wide * 0.4} ${foot - tall * 0.35} 0 ${foot - tall}Z`;
        shape(pen, tier, GREYS.mid, "#4d574f", 0.025);
        clipped(pen, tier, () => {
          shape(pen, `M0 ${foot - tall}L${wide * 0.3} ${foot + 0.2}H1V${foot - tall}Z`, GREYS.dark);
          stroke(
            pen,
            `M-.05 ${foot - tall * 0.6}L${-wide * 0.6} ${foot - 0.08}`,
            GREYS.light,
            0.05,
          );
        });
      }
    },
  },
  shade: {
    box: [2.4, 0.45, 0.45],
    draw: (pen, random) => shape(pen, puff(random, 0.08, 0, 1.05, 0.36, 16), "#1f3a3030"),
  },
  witheredTree: witheredTree([
    [-0.04, -2.5, 0.5, 0.36],
    [-0.88, -1.8, 0.4, 0.3],
    [0.88, -1.82, 0.38, 0.28],
  ]),
  witheredLeaningTree: witheredTree([
    [0.2, -2.42, 0.44, 0.33],
    [-0.8, -1.92, 0.46, 0.33],
  ]),
} satisfies Record<string, Sketch>;

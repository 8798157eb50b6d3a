/** Sketches of low scenery. The small ones have no outline, so that they don't look like food. */

import { TURN } from "../maths";
import {
  blade,
  blossom,
  type Clump,
  clipped,
  foliage,
  GREYS,
  leaf,
  oval,
  type Sketch,
  shadow,
  shape,
  stroke,
} from "./pen";

function bush(clumps: Clump[]): Sketch {
  return {
    box: [1.6, 0.95, 0.25],
    draw(pen, random) {
      shadow(pen, 0.7, 0.2);
      foliage(pen, random, GREYS, clumps, 0.018);
    },
  };
}

function tuft(leans: number[]): Sketch {
  return {
    box: [0.6, 0.38, 0.04],
    draw(pen, random) {
      leans.forEach((lean, index) => {
        const outline = blade(
          lean * 0.09,
          random(0.27, 0.35) - Math.abs(lean) * 0.13,
          lean * 0.16,
          0.024,
        );
        shape(pen, outline, index % 2 ? "#b4c0b2" : "#9aab9e");
      });
    },
  };
}

function flowers(petal: string, heart: string): Sketch {
  return {
    box: [0.6, 0.46, 0.06],
    draw(pen, random) {
      for (const [x, tall] of [
        [-0.17, 0.2],
        [0.01, 0.34],
        [0.18, 0.17],
      ]) {
        stroke(pen, `M${x * 0.5} 0Q${x * 0.6} ${-tall / 2} ${x} ${-tall}`, "#6c9a4e", 0.018);
        shape(pen, leaf(x * 0.5, 0, 0.14, x * 6 + 0.3), "#78a655");
        blossom(pen, x, -tall, random(0.065, 0.085), petal, heart);
      }
    },
  };
}

function boulder(outline: string, top: string, side: string): Sketch {
  return {
    box: [1.4, 0.8, 0.22],
    draw(pen) {
      shadow(pen, 0.6, 0.17);
      shape(pen, outline, "#d2d0cc", "#75695f", 0.018);
      clipped(pen, outline, () => {
        shape(pen, side, "#a7a6ae");
        shape(pen, top, "#f5f0e2");
      });
    },
  };
}

export const UNDERGROWTH = {
  wideBush: bush([
    [0.02, -0.48, 0.42, 0.36],
    [-0.36, -0.22, 0.34, 0.27],
    [0.33, -0.2, 0.38, 0.28],
  ]),
  roundBush: bush([
    [-0.1, -0.38, 0.48, 0.42],
    [0.3, -0.16, 0.3, 0.23],
  ]),
  briar: {
    box: [1.4, 0.75, 0.2],
    draw(pen, random) {
      shadow(pen, 0.58, 0.15);
      for (const reach of [-0.56, 0.58, -0.34, 0.3]) {
        const tall = 0.95 - Math.abs(reach) * 0.7;
        stroke(
          pen,
          `M${-reach * 0.2} 0C0 ${-tall} ${reach} ${-tall} ${reach} -.05`,
          "#b5988c",
          0.032,
        );
      }
      for (let count = 0; count < 18; count++) {
        const x = random(-0.48, 0.48);
        const outline = leaf(x, random(-0.45, 0), 0.19, x * 3 + random(-0.8, 0.8), 0.5);
        shape(pen, outline, count % 3 ? GREYS.dark : GREYS.mid, GREYS.line, 0.008);
      }
    },
  },
  fern: {
    box: [1, 0.6, 0.14],
    draw(pen) {
      for (const angle of [-1.15, 1.15, -0.58, 0.6, 0]) {
        const colour = Math.abs(angle) > 1 ? GREYS.dark : GREYS.mid;
        for (let along = 0.08; along < 0.46; along += 0.065) {
          const heading = angle * (0.7 + along);
          const [x, y] = [Math.sin(heading) * along, -Math.cos(heading) * along];
          for (const side of [-1, 1])
            shape(pen, leaf(x, y, 0.15 - along * 0.2, heading + side), colour);
        }
      }
    },
  },
  crag: boulder(
    "M-.5 0L-.42 -.38L-.14 -.7L.2 -.62L.46 -.28L.52 .02Q0 .16 -.5 0Z",
    "M-.46 -.36L-.14 -.75L.22 -.64L.08 -.42L-.2 -.32Z",
    "M.2 -.64L.08 -.42L.18 -.16L.08 .2H.6V-.6Z",
  ),
  slab: boulder(
    "M-.55 0Q-.56 -.3 -.3 -.42L.08 -.44Q.26 -.36 .28 -.2Q.52 -.26 .56 .03Q0 .15 -.55 0Z",
    "M-.55 -.24L-.3 -.5H.1L.16 -.36Q-.1 -.2 -.55 -.24Z",
    "M.16 -.4Q.1 -.1 -.05 .15H.6V-.1L.26 -.04L.32 -.3Z",
  ),
  drift: {
    box: [1.7, 0.26, 0.16],
    draw(pen) {
      shape(pen, "M-.8 0Q-.3 -.2 .1 -.16Q.45 -.12 .8 .03Q0 .18 -.8 0Z", "#bccbe266");
      shape(
        pen,
        "M-.8 0Q-.4 -.1 -.15 -.2Q.2 -.27 .5 -.1Q.1 -.14 -.1 -.02Q-.4 .07 -.8 0Z",
        "#ffffff",
      );
    },
  },
  windRipples: {
    box: [1.4, 0.3, 0.3],
    draw(pen) {
      const ridges =
        "M-.6 -.12q.2 -.12 .42 -.03t.44 -.03M-.35 .04q.22 -.11 .45 -.02t.48 -.03M-.3 .2q.18 -.08 .4 -.01";
      stroke(pen, ridges, "#8a6c3a2c", 0.035);
    },
  },
  tuft: tuft([-1, 1, -0.35, 0.4]),
  sprig: tuft([-0.7, 0.8, 0.1]),
  clover: {
    box: [0.7, 0.26, 0.2],
    draw(pen, random) {
      for (const [x, y] of [
        [-0.19, 0.02],
        [0.02, -0.11],
        [0.19, 0.05],
      ]) {
        const start = random(0, TURN);
        const colour = x > 0.1 ? "#b9c8b4" : "#9db3a2";
        for (const third of [0, 1, 2]) {
          const angle = start + (third * TURN) / 3;
          oval(pen, colour, x + Math.cos(angle) * 0.054, y + Math.sin(angle) * 0.046, 0.048, 0.042);
        }
      }
    },
  },
  daisies: flowers("#fffdf2", "#eebc4a"),
  buttercups: flowers("#fbe07a", "#e0a03c"),
  campion: flowers("#f4b3c2", "#fff3d0"),
  harebells: flowers("#b4b6ee", "#fff3d0"),
  pebbles: {
    box: [0.6, 0.18, 0.14],
    draw(pen) {
      for (const [x, y, size] of [
        [-0.1, -0.03, 0.085],
        [0.09, 0.04, 0.055],
        [0.17, -0.06, 0.035],
      ]) {
        oval(pen, "#5a4a3a38", x + 0.012, y + size * 0.35, size * 1.1, size * 0.6);
        oval(pen, "#bdb7b2", x, y, size, size * 0.68);
        oval(pen, "#e6e1d8", x - size * 0.2, y - size * 0.2, size * 0.6, size * 0.35);
      }
    },
  },
  reeds: {
    box: [0.8, 1, 0.1],
    draw(pen, random) {
      oval(pen, "#2f5a5026", 0, 0, 0.24, 0.07);
      for (const lean of [-1, 0.9, -0.45, 0.4, 0]) {
        const outline = blade(
          lean * 0.12,
          random(0.5, 0.72) - Math.abs(lean) * 0.15,
          lean * 0.22,
          0.028,
        );
        shape(pen, outline, lean > 0 ? "#5f9050" : "#7fa95a");
      }
      for (const [x, tall] of [
        [-0.1, 0.74],
        [0.12, 0.86],
      ]) {
        stroke(pen, `M${x * 0.4} 0L${x * 1.1} ${-tall - 0.09}`, "#6a8d4a", 0.016);
        stroke(pen, `M${x * 0.88} ${0.15 - tall}L${x} ${-tall}`, "#8a613f", 0.06);
      }
    },
  },
  thistle: {
    box: [0.7, 0.7, 0.08],
    draw(pen, random) {
      for (const [x, tall] of [
        [-0.16, 0.36],
        [0.1, 0.52],
      ]) {
        stroke(pen, `M${x * 0.3} 0L${x} ${-tall}`, "#6f9480", 0.025);
        for (const side of [-1, 1]) {
          shape(pen, leaf(x * 0.5, -0.3 * tall, 0.2, side * random(0.9, 1.3), 0.2), "#7fa58e");
          shape(pen, leaf(x, -tall, 0.13, side * 0.4, 0.3), "#a873c4");
        }
        shape(pen, leaf(x, -tall, 0.15, 0, 0.3), "#bd8ad6");
        oval(pen, "#6f9480", x, -tall, 0.045);
      }
    },
  },
  lilyPads: {
    box: [1, 0.3, 0.3],
    draw(pen, random) {
      for (const [x, y, size] of [
        [-0.16, -0.04, 0.26],
        [0.26, 0.12, 0.16],
      ]) {
        const notch = random(0, TURN);
        const pad = new Path2D(`M${x} ${y}`);
        pad.ellipse(x, y, size, size * 0.6, 0, notch, notch + TURN - 0.55);
        pad.closePath();
        oval(pen, "#2a5a7a26", x + 0.015, y + 0.03, size, size * 0.6);
        shape(pen, pad, "#83b868", "#5a9260", 0.01);
      }
    },
  },
  waterLily: {
    box: [0.7, 0.3, 0.22],
    draw(pen) {
      shape(pen, "M0 0L.2 .1A.26 .15 0 1 1 .25 .02Z", "#83b868", "#5a9260", 0.01);
      for (const angle of [-1.3, 1.3, -0.7, 0.7, 0]) {
        shape(pen, leaf(0, 0, 0.18, angle, 0.45), angle ? "#fbd9e0" : "#fff4f2", "#e5a3b4", 0.005);
      }
    },
  },
} satisfies Record<string, Sketch>;

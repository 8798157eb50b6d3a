/** Eyes for any head. The iris takes the eye's tint, and shows through a hole in the rest. */

import { clamp, mix } from "../../maths";
import type { Build } from "../build";
import { INK, WHITE } from "../colour";
import { leaf, oval } from "../paths";
import type { Pen } from "../pen";
import { type Eyes, Joint, type PartSink } from "../rig";
import type { Box, Part, Sheet } from "../sheet";

export const PUPIL = 0x33221c;
export const THROAT = 0x7c3430;
export const TONGUE = 0xf08c88;
/** The fade at which brows begin to whiten. */
const ELDERLY = 0.12;

export interface Eye {
  x: number;
  y: number;
  rx: number;
  ry: number;
  /** 1 if the nose is to its right, and -1 if to its left. */
  inward: 1 | -1;
  /** From 0 to 1: how far a hunter's lid cuts off the top, at a slant. */
  hood?: number;
}

const irisOf = ({ x, y, rx, ry }: Eye) => oval(x + 0.11 * rx, y, 0.86 * rx, 0.92 * ry);

/** From behind the eye, down across it. */
function lidOf({ x, y, rx, ry, hood = 0 }: Eye, reach: number): string {
  const [level, slant] = [y - mix(1.05, 0.55, hood) * ry, 0.3 * hood * reach * ry];
  return `M${x - reach * rx} ${level - slant}l${2 * reach * rx} ${2 * slant}`;
}

/** Draws only below the lid. */
function unlidded(pen: Pen, eye: Eye, draw: () => void): void {
  if (eye.hood) pen.within(`${lidOf(eye, 2)}v30h${-4 * eye.rx}Z`, draw);
  else draw();
}

function drawOpen(pen: Pen, eye: Eye, pupil: number): void {
  const { x, y, rx, ry, hood = 0 } = eye;
  const white = oval(x, y, rx, ry);
  unlidded(pen, eye, () => {
    pen.within(white + irisOf(eye), () => pen.fill(white, 0xfffdf6));
    pen.line(irisOf(eye), 0.07 * rx, PUPIL, 0.7);
    pen.fill(oval(x + 0.14 * rx, y - 0.07 * ry, pupil * rx * mix(1, 0.6, hood), pupil * ry), PUPIL);
    pen.line(white, 0.9);
    pen.line(`M${x - rx} ${y - 0.1 * ry}a${rx} ${ry} 0 0 1 ${2 * rx} 0`, 0.22 * rx);
    pen.fill(oval(x - 0.14 * rx, y - mix(0.36, 0.15, hood) * ry, 0.3 * rx), WHITE);
    pen.fill(oval(x + 0.46 * rx, y + 0.36 * ry, 0.13 * rx), WHITE, 0.9);
  });
  if (hood) pen.line(lidOf(eye, mix(0.7, 1.2, hood)), mix(1.4, 2.4, hood));
}

function drawLid(pen: Pen, { x, y, rx, ry }: Eye, bow: number): void {
  const level = y + (0.2 - 0.2 * bow) * ry;
  pen.line(`M${x - 0.85 * rx} ${level}q${0.85 * rx} ${bow * ry} ${1.7 * rx} 0`, 1.2 + 0.15 * rx);
}

/** `worry` raises the inner end. */
function drawBrow(pen: Pen, { x, y, rx, ry, inward }: Eye, worry: number): void {
  const level = y - 1.32 * ry;
  const [outer, inner] = [x - 0.8 * rx * inward, x + 0.6 * rx * inward];
  pen.line(`M${outer} ${level + worry * ry}Q${x} ${level} ${inner} ${level - worry * ry}`, 2);
}

const EXPRESSIONS: Record<Eyes, (pen: Pen, eye: Eye) => void> = {
  open: (pen, eye) => drawOpen(pen, eye, 0.58),
  shut: (pen, eye) => drawLid(pen, eye, 0.75),
  happy: (pen, eye) => drawLid(pen, eye, -1),
  wide: (pen, eye) => {
    drawOpen(pen, eye, 0.3);
    drawBrow(pen, { ...eye, y: eye.y - 1.5 }, 0.12);
  },
  sad: (pen, eye) => {
    drawOpen(pen, eye, 0.66);
    drawBrow(pen, eye, 0.24);
  },
  fierce: (pen, eye) => {
    drawOpen(pen, eye, 0.36);
    if (!eye.hood) drawBrow(pen, { ...eye, y: eye.y + 2.5 }, -0.26);
  },
};

const hidden = Object.assign(new Joint(), { scaleX: 0, scaleY: 0 });

export class Face {
  private readonly irises: Part;
  private readonly expressions = {} as Record<Eyes, Part>;
  private readonly whiteBrows: (age: number) => Part;

  constructor(sheet: Sheet, eyes: Eye[]) {
    const box: Box = [
      Math.min(...eyes.map(({ x, rx }) => x - 1.5 * rx - 3)),
      Math.min(...eyes.map(({ y, ry }) => y - 1.7 * ry - 4)),
      Math.max(...eyes.map(({ x, rx }) => x + 1.5 * rx + 3)),
      Math.max(...eyes.map(({ y, ry }) => y + ry + 2)),
    ];
    const each = (draw: (pen: Pen, eye: Eye) => void) =>
      sheet.part(box, (pen) => {
        for (const eye of eyes) draw(pen, eye);
      });
    this.irises = each((pen, eye) =>
      unlidded(pen, eye, () => {
        const { x, y, rx, ry } = eye;
        pen.fill(oval(x, y, rx, ry), 0x857a7a);
        pen.within(irisOf(eye), () => pen.glow(x, y + 0.6 * ry, 1.5 * rx, 1.3 * ry, WHITE, 1));
      }),
    );
    for (const name of Object.keys(EXPRESSIONS) as Eyes[]) {
      this.expressions[name] = each(EXPRESSIONS[name]);
    }
    this.whiteBrows = sheet.graded(3, box, (pen, age) => {
      for (const { x, y, rx, ry, inward } of eyes) {
        const [inner, outer] = [x + 0.5 * rx * inward, x - (0.8 + 0.5 * age) * rx * inward];
        const brow = leaf(inner, y - 1.45 * ry, outer, y - 1.1 * ry, (0.35 + 0.3 * age) * rx);
        pen.shape(brow, WHITE, { line: INK, width: 0.6, shade: 0 });
      }
    });
  }

  draw(sink: PartSink, build: Build, eyes: Eyes, head: Joint): void {
    // Shrunk and not left out, so that a blink doesn't make Pixi rebuild its batches.
    sink.put(this.irises, build.eye, eyes === "shut" || eyes === "happy" ? hidden : head);
    sink.put(this.expressions[eyes], WHITE, head);
    if (build.fade > ELDERLY) sink.put(this.whiteBrows(clamp(2 * build.fade)), WHITE, head);
  }
}

/** The house style: flat colour, a warm shade toward the lower right, and a brown outline. */

import { css, INK, multiply, WHITE } from "./colour";

/** Lighter than ink, because a coat's tint darkens it. */
export const COAT_LINE = 0x674536;
const SHADE = 0x8a4a3c;

export interface Finish {
  line?: number;
  width?: number;
  /** How far the shade reaches in from the edge. */
  shade?: number;
  /** Paints markings, which are kept inside the shape. */
  inside?: () => void;
  /** The shape fades in between these heights, so that a limb grows out of what is behind it. */
  fade?: readonly [from: number, to: number];
}

export class Pen {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly tint = WHITE,
  ) {}

  fill(path: string, colour: number, alpha = 1): void {
    this.context.fillStyle = this.paint(colour, alpha);
    this.context.fill(new Path2D(path));
  }

  line(path: string, width: number, colour = INK, alpha = 1): void {
    this.stroke(new Path2D(path), width, this.paint(colour, alpha));
  }

  /** A stroke with an outline of its own: a stalk, a bone or an antler. */
  rod(path: string, width: number, colour: number, line = INK, edge = 2): void {
    this.line(path, width + 2 * edge, line);
    this.line(path, width, colour);
  }

  /** An oval of colour that fades to nothing at its edge. */
  glow(x: number, y: number, rx: number, ry: number, colour: number, alpha: number): void {
    const { context } = this;
    const gradient = context.createRadialGradient(0, 0, 0, 0, 0, 1);
    gradient.addColorStop(0.35, this.paint(colour, alpha));
    gradient.addColorStop(0.7, this.paint(colour, alpha * 0.5));
    gradient.addColorStop(1, this.paint(colour, 0));
    context.save();
    context.transform(rx, 0, 0, ry, x, y);
    context.fillStyle = gradient;
    context.fillRect(-1, -1, 2, 2);
    context.restore();
  }

  /** Draws a part of something larger, in its own place and tint. */
  placed({ a, b, c, d, e, f }: DOMMatrix, tint: number, draw: (pen: Pen) => void): void {
    this.context.save();
    this.context.transform(a, b, c, d, e, f);
    draw(new Pen(this.context, tint));
    this.context.restore();
  }

  within(path: string, draw: () => void): void {
    this.context.save();
    this.context.clip(new Path2D(path), "evenodd");
    draw();
    this.context.restore();
  }

  /** A filled, shaded and outlined shape. The outline lies outside it. */
  shape(path: string, colour: number, finish: Finish = {}): void {
    const { line = INK, width = 2.2, shade = 4, inside, fade } = finish;
    const { context } = this;
    const edge = new Path2D(path);
    const outside = new Path2D(`M-300-300h600v600h-600Z${path}`);
    context.save();
    context.clip(outside, "evenodd");
    this.stroke(edge, 2 * width, this.paint(line, 1, fade));
    context.restore();
    context.fillStyle = this.paint(colour, 1, fade);
    context.fill(edge);
    // Closes the hairline between the outline and the fill.
    this.stroke(edge, 0.6, this.paint(line, 1, fade));
    context.save();
    context.clip(edge);
    inside?.();
    context.fillStyle = this.paint(SHADE, 0.085, fade);
    for (const step of shade > 0 ? [0.55, 0.45, 0.5] : []) {
      context.translate(-0.5 * step * shade, -step * shade);
      context.fill(outside, "evenodd");
    }
    context.restore();
  }

  /** A shape in white, to be tinted with a creature's coat. */
  fur(path: string, finish: Finish = {}): void {
    this.shape(path, WHITE, { line: COAT_LINE, ...finish });
  }

  private stroke(path: Path2D, width: number, paint: string | CanvasGradient): void {
    const { context } = this;
    context.lineWidth = width;
    context.lineCap = context.lineJoin = "round";
    context.strokeStyle = paint;
    context.stroke(path);
  }

  private paint(colour: number, alpha: number): string;
  private paint(colour: number, alpha: number, fade: Finish["fade"]): string | CanvasGradient;
  private paint(colour: number, alpha: number, fade?: Finish["fade"]) {
    const tinted = multiply(colour, this.tint);
    if (!fade) return css(tinted, alpha);
    const gradient = this.context.createLinearGradient(0, fade[0], 0, fade[1]);
    gradient.addColorStop(0, css(tinted, 0));
    gradient.addColorStop(1, css(tinted, alpha));
    return gradient;
  }
}

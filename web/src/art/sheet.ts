/** Drawings, gathered in sheets that each become one texture. */

import type { Pen } from "./pen";

/** Drawings are measured in hundredths of a tile. */
export const UNITS_PER_TILE = 100;

/** What a drawing covers, about the point on which it turns. */
export type Box = readonly [left: number, top: number, right: number, bottom: number];

export class Part {
  constructor(
    readonly sheet: Sheet,
    readonly box: Box,
    readonly draw: (pen: Pen) => void,
  ) {}

  get width(): number {
    return this.box[2] - this.box[0];
  }

  get height(): number {
    return this.box[3] - this.box[1];
  }
}

export class Sheet {
  readonly parts: Part[] = [];

  /** `density` is pixels to a unit, and `width` is in pixels. */
  constructor(
    readonly density: number,
    readonly width = 2048,
  ) {}

  part(box: Box, draw: (pen: Pen) => void): Part {
    const part = new Part(this, box, draw);
    this.parts.push(part);
    return part;
  }

  /** One drawing at even steps of an amount from 0 to 1. Returns what picks the nearest. */
  graded(
    steps: number,
    box: Box | ((amount: number) => Box),
    draw: (pen: Pen, amount: number) => void,
  ): (amount: number) => Part {
    const parts = Array.from({ length: steps }, (_, step) => {
      const amount = step / (steps - 1);
      return this.part(typeof box === "function" ? box(amount) : box, (pen) => draw(pen, amount));
    });
    return (amount) => parts[Math.round(amount * (steps - 1))];
  }

  /** Likewise for two amounts, with so many steps of each. */
  gradedTwice(
    [steps, otherSteps]: readonly [number, number],
    box: (amount: number, other: number) => Box,
    draw: (pen: Pen, amount: number, other: number) => void,
  ): (amount: number, other: number) => Part {
    const rows = Array.from({ length: otherSteps }, (_, step) => {
      const other = step / (otherSteps - 1);
      return this.graded(
        steps,
        (amount) => box(amount, other),
        (pen, amount) => draw(pen, amount, other),
      );
    });
    return (amount, other) => rows[Math.round(other * (otherSteps - 1))](amount);
  }
}

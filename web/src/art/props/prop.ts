/** Food and objects share a sheet. Each is drawn about the place where it touches the ground. */

import type { Pen } from "../pen";
import { type Part, Sheet } from "../sheet";

const sheet = new Sheet(3.5);

export const FRESH_LEAF = 0x86bb58;

/** `reach` is to either side. It is given a shadow. */
export function prop(reach: number, height: number, draw: (pen: Pen) => void, depth = 9): Part {
  return sheet.part([-reach, -height, reach, depth], (pen) => {
    pen.glow(0, 0, reach, depth, 0x2f3a24, 0.3);
    draw(pen);
  });
}

/** A mushroom wears its genes: toxin as red and warts, nourishment as girth, spread as height. */

import { blend, CREAM, WHITE } from "../../art/colour";
import { oval } from "../../art/paths";
import type { Pen } from "../../art/pen";
import { type Part, Sheet } from "../../art/sheet";
import { mix } from "../../maths";

/** Each from 0 to 1. */
export interface MushroomGenes {
  spread: number;
  nourishment: number;
  toxin: number;
}

// Its own sheet, so that a world with no fungi never bakes them.
const sheet = new Sheet(2);

const MILD = 0xcfa46a;
const HOT = 0xe8452f;
const DEADLY = 0x9c2a78;
const GILLS = 0xe3c9a0;
const SHAPE_STEPS = 3;
/** Across and up the cap, as shares of it, in the order in which they appear. */
const WARTS = [
  [-0.2, 0.62],
  [0.48, 0.4],
  [-0.64, 0.28],
  [0.26, 0.8],
  [0.06, 0.24],
  [0.8, 0.14],
];

function draw(pen: Pen, { spread, nourishment, toxin }: MushroomGenes): void {
  const [stalk, foot] = [mix(15, 36, spread), mix(4.5, 11, nourishment)];
  const [reach, dome] = [mix(19, 32, nourishment), mix(19, 29, nourishment)];
  const [neck, top] = [0.7 * foot, -stalk - dome];
  const colour =
    toxin < 0.6 ? blend(MILD, HOT, toxin / 0.6) : blend(HOT, DEADLY, toxin * 2.5 - 1.5);
  pen.glow(0, 0, reach * 0.8, 8, 0x2f3a24, 0.3);
  pen.shape(oval(0, -stalk, reach - 2, 5), GILLS, { width: 2, shade: 0 });
  pen.shape(`M${-neck} ${-stalk}Q${-1.5 * foot} 2 0 2Q${1.5 * foot} 2 ${neck} ${-stalk}Z`, CREAM);
  const cap =
    `M${-reach} ${-stalk - 2}Q${-reach * 0.85} ${top} 0 ${top}` +
    `Q${reach * 0.85} ${top} ${reach} ${-stalk - 2}Q0 ${3 - stalk} ${-reach} ${-stalk - 2}Z`;
  pen.shape(cap, colour, {
    inside: () => {
      pen.glow(-0.35 * reach, top + 0.3 * dome, 0.5 * reach, 0.4 * dome, WHITE, 0.25);
      for (const [across, up] of WARTS.slice(0, Math.round(toxin * WARTS.length))) {
        pen.fill(oval(across * reach, -stalk - up * dome, reach / 6, dome / 7), CREAM);
      }
    },
  });
}

/** As `Sheet.graded` does, for a gene within a gene. */
function stepped<T>(make: (amount: number) => T): (amount: number) => T {
  const made = Array.from({ length: SHAPE_STEPS }, (_, step) => make(step / (SHAPE_STEPS - 1)));
  return (amount) => made[Math.round(amount * (SHAPE_STEPS - 1))];
}

const PARTS = stepped((spread) =>
  stepped((nourishment) =>
    sheet.graded(WARTS.length + 1, [-36, -70, 36, 9], (pen, toxin) =>
      draw(pen, { spread, nourishment, toxin }),
    ),
  ),
);

export function mushroom({ spread, nourishment, toxin }: MushroomGenes): Part {
  return PARTS(spread)(nourishment)(toxin);
}

/** A small world's plants and creatures, as marks over the minimap. */

import { CREAM, coatColour, css, INK } from "../art/colour";
import { peek, poll } from "../game";
import { TURN } from "../maths";
import type { Cast } from "./cast";
import { add } from "./dom";
import { EGG, lookOf } from "./rows";
import type { Scenery } from "./scenery";

const MAX_TILES = 64 * 64;
const LOOK_MS = 1000;
const CROWN = 0x3f7a40;
const PIXELS = { plant: 4, creature: 2.8, egg: 1.8 }; // radii

/** `map` is the minimap's canvas. The marks are kept fresh until `signal` aborts. */
export function markOverview(
  map: HTMLCanvasElement,
  cast: Cast,
  scenery: Scenery,
  signal: AbortSignal,
): void {
  const { width, height } = cast.setting();
  if (width * height > MAX_TILES || !map.parentElement) return;
  const canvas = add(map.parentElement, "canvas", "stage-minimap-marks");
  Object.assign(canvas, { width: map.width, height: map.height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.strokeStyle = css(INK);
  context.lineWidth = devicePixelRatio;

  const mark = (x: number, y: number, radius: number, colour: number) => {
    const scale = canvas.width / width;
    context.beginPath();
    context.arc(x * scale, y * scale, radius * devicePixelRatio, 0, TURN);
    context.fillStyle = css(colour);
    context.fill();
  };
  const stop = poll(LOOK_MS, async () => {
    const frame = await peek("frame", {});
    if (!frame || signal.aborted) return;
    context.clearRect(0, 0, canvas.width, canvas.height);
    const plants = scenery.land?.spawners;
    for (let row = 0; plants && row < plants.count; row++) {
      mark(plants.x[row], plants.y[row], PIXELS.plant, CROWN);
    }
    const { creatures } = frame;
    for (let row = 0; row < creatures.count; row++) {
      const isEgg = creatures.pose[row] === EGG;
      const colour = isEgg ? CREAM : coatColour(lookOf(cast.setting(), creatures, row));
      mark(creatures.x[row], creatures.y[row], isEgg ? PIXELS.egg : PIXELS.creature, colour);
      context.stroke();
    }
  });
  signal.addEventListener("abort", stop);
}

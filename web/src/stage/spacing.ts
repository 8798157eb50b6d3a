/** Nudges creatures apart on the screen, so that a herd doesn't stand inside itself. */

import { easing, ramp } from "../maths";

/** Half the ground that a body takes up, for each tile of its height. It is seen from the side. */
const ROOM = { across: 0.85, down: 0.42 };
/** In tiles. It is never drawn farther than this from where it really is. */
export const FARTHEST_NUDGE = 1.5;
const PARTING_SECONDS = 0.25;
const RETURNING_SECONDS = 2.5;
/** One that overlaps another by this share stops going back, or a pack would squeeze its middle. */
const BLOCKING_OVERLAP = 0.05;

export interface Standing {
  id: number;
  x: number;
  y: number;
  height: number;
}

export class Spacing {
  private nudges = new Map<number, { x: number; y: number }>();

  /** Moves each from its true place to where it should be drawn. */
  spread(herd: Standing[], elapsed: number): void {
    const returning = easing(elapsed, RETURNING_SECONDS);
    const before = this.nudges;
    this.nudges = new Map();
    const bodies = herd.map((it) => {
      const nudge = before.get(it.id) ?? { x: 0, y: 0 };
      this.nudges.set(it.id, nudge);
      return { it, nudge, x: it.x + nudge.x, y: it.y + nudge.y, overlap: 0 };
    });
    bodies.sort((one, other) => one.y - other.y);
    const tallest = herd.reduce((most, { height }) => Math.max(most, height), 0);
    const rate = easing(elapsed, PARTING_SECONDS);
    bodies.forEach((one, index) => {
      const southmost = one.y + ROOM.down * (one.it.height + tallest);
      for (let next = index + 1; next < bodies.length && bodies[next].y < southmost; next++) {
        const other = bodies[next];
        const heights = one.it.height + other.it.height;
        const across = (other.x - one.x) / (ROOM.across * heights);
        if (Math.abs(across) >= 1) continue;
        // Two on one spot still need a way to part.
        const down = Math.max((other.y - one.y) / (ROOM.down * heights), 0.01);
        const apart = Math.sqrt(across * across + down * down);
        if (apart >= 1) continue;
        one.overlap = Math.max(one.overlap, 1 - apart);
        other.overlap = Math.max(other.overlap, 1 - apart);
        const push = (rate * heights * (1 - apart)) / apart;
        const [x, y] = [push * across * ROOM.across, push * down * ROOM.down];
        one.nudge.x -= x / 2;
        one.nudge.y -= y / 2;
        other.nudge.x += x / 2;
        other.nudge.y += y / 2;
      }
    });
    for (const { it, nudge, overlap } of bodies) {
      const kept = 1 - returning * (1 - ramp(overlap, 0, BLOCKING_OVERLAP));
      const share = Math.min(kept, FARTHEST_NUDGE / Math.hypot(nudge.x, nudge.y));
      nudge.x *= share;
      nudge.y *= share;
      it.x += nudge.x;
      it.y += nudge.y;
    }
  }
}

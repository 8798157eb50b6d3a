/**
 * Smooth motion from frames that come a few times a second. The latest frame says who is there.
 * Each creature glides from where it was last drawn to its place in that frame, on a clock that
 * runs steadily a little behind the world's.
 */

import type { Point } from "../geometry";
import type { Frame } from "../net/protocol";

const SLACK = 1.6; // the clock trails by this many gaps between frames, so a late one is not felt
const LONGEST_GAP = 0.7; // seconds; more is a pause, and says nothing about the next gap
const SMOOTHING = 0.25; // the share of a small change of rate that is taken up at each frame
const SMALL_CHANGE = 0.45;
const FASTEST_PACE = 12; // tiles a simulated second; a faster creature was teleported
const LONGEST_STEP = 2; // tiles that may be glided in no time at all

/** A copy of `values`, in the memory of `old` if that has room. */
function refilled(old: Float32Array, values: Float32Array): Float32Array<ArrayBuffer> {
  const roomy = old.buffer.byteLength >= values.byteLength;
  const buffer = roomy ? (old.buffer as ArrayBuffer) : new ArrayBuffer(2 * values.byteLength);
  const copy = new Float32Array(buffer, 0, values.length);
  copy.set(values);
  return copy;
}

export class Playback {
  /** Where each is drawn. A change to these lasts until the next `advance`. */
  x = new Float32Array();
  y = new Float32Array();
  private glidedX = new Float32Array();
  private glidedY = new Float32Array();
  private fromX = new Float32Array();
  private fromY = new Float32Array();
  private clock: number;
  private fromTick: number;
  private ticksASecond = 0;
  private gap: number;
  private tickedAt = Number.NEGATIVE_INFINITY;

  constructor(
    public frame: Frame,
    private readonly tickSeconds: number,
  ) {
    this.gap = tickSeconds;
    this.clock = this.fromTick = frame.moment.tick[0];
    this.show(frame, 0);
  }

  get creatures(): Frame["creatures"] {
    return this.frame.creatures;
  }

  private get tick(): number {
    return this.frame.moment.tick[0];
  }

  /** `now` is in real seconds. */
  show(frame: Frame, now: number): void {
    const before = this.frame;
    const ticks = frame.moment.tick[0] - this.tick;
    this.frame = frame;
    this.fromX = refilled(this.fromX, frame.creatures.x);
    this.fromY = refilled(this.fromY, frame.creatures.y);
    if (ticks < 0 || frame.moment.era[0] !== before.moment.era[0]) this.clock = this.tick;
    else if (ticks > 0) this.retime(now);
    this.fromTick = this.clock;
    if (this.clock < this.tick) this.carryOver(before.creatures.id);
    this.glidedX = refilled(this.glidedX, this.fromX);
    this.glidedY = refilled(this.glidedY, this.fromY);
    this.x = refilled(this.x, this.fromX);
    this.y = refilled(this.y, this.fromY);
  }

  advance(elapsed: number): void {
    if (this.clock < this.tick) this.glide(elapsed);
    this.x.set(this.glidedX);
    this.y.set(this.glidedY);
  }

  /** Puts one where the hand has it, from where it will glide on. */
  hold(row: number, { x, y }: Point): void {
    this.x[row] = this.glidedX[row] = x;
    this.y[row] = this.glidedY[row] = y;
  }

  private glide(elapsed: number): void {
    this.clock = Math.min(this.clock + this.ticksASecond * elapsed, this.tick);
    const share = (this.clock - this.fromTick) / (this.tick - this.fromTick);
    const { glidedX: x, glidedY: y, fromX, fromY } = this;
    const { x: toX, y: toY, count } = this.creatures;
    for (let row = 0; row < count; row++) {
      x[row] = fromX[row] + (toX[row] - fromX[row]) * share;
      y[row] = fromY[row] + (toY[row] - fromY[row]) * share;
    }
  }

  /** In tiles a real second. */
  pace(row: number): number {
    if (this.tick === this.fromTick) return 0;
    const across = this.creatures.x[row] - this.fromX[row];
    const down = this.creatures.y[row] - this.fromY[row];
    const seconds = (this.tick - this.fromTick) / this.ticksASecond;
    return Math.sqrt(across * across + down * down) / seconds;
  }

  at(row: number): Point {
    return { x: this.x[row], y: this.y[row] };
  }

  rowOf(id: number | null | undefined): number | undefined {
    if (id == null) return;
    const ids = this.creatures.id;
    let [low, high] = [0, ids.length];
    while (low < high) {
      const row = (low + high) >> 1;
      if (ids[row] < id) low = row + 1;
      else high = row;
    }
    return ids[low] === id ? low : undefined;
  }

  private retime(now: number): void {
    const gap = now - this.tickedAt;
    this.tickedAt = now;
    if (gap < LONGEST_GAP) this.gap += (gap - this.gap) * SMOOTHING;
    const wanted = (this.tick - this.clock) / (SLACK * this.gap);
    const change = wanted - this.ticksASecond;
    this.ticksASecond += Math.abs(change) < SMALL_CHANGE * wanted ? change * SMOOTHING : change;
  }

  /** Start each from where it was drawn. Both frames are in order of id, so one pass matches them. */
  private carryOver(oldIds: Float64Array): void {
    const { glidedX: x, glidedY: y, fromX, fromY } = this;
    const { id, count } = this.creatures;
    const reach = LONGEST_STEP + FASTEST_PACE * (this.tick - this.clock) * this.tickSeconds;
    for (let row = 0, old = 0; row < count; row++) {
      while (old < oldIds.length && oldIds[old] < id[row]) old++;
      if (old === oldIds.length) return;
      if (oldIds[old] !== id[row]) continue;
      if (Math.abs(x[old] - fromX[row]) + Math.abs(y[old] - fromY[row]) > reach) continue;
      fromX[row] = x[old];
      fromY[row] = y[old];
    }
  }
}

import { expect, test } from "vitest";
import type { Frame } from "../net/protocol";
import { Playback } from "./playback";

const TICK = 0.2;

/** `east` holds each creature's x, by id. */
function frame(tick: number, east: Record<number, number>, era = 0): Frame {
  const x = Float32Array.from(Object.values(east));
  const id = Float64Array.from(Object.keys(east), Number);
  return {
    moment: { tick: Float64Array.of(tick), era: Uint32Array.of(era) },
    creatures: { count: id.length, id, x, y: new Float32Array(id.length) },
  } as Frame;
}

test("a steady walk is drawn at a steady pace, though its ticks are heard of unevenly", () => {
  const playback = new Playback(frame(0, { 1: 0 }), TICK);
  const paces = [];
  for (let drawn = 1; drawn <= 600; drawn++) {
    const now = drawn / 60;
    const tick = Math.floor(now / TICK);
    if (drawn % 5 === 0) playback.show(frame(tick, { 1: tick * TICK }), now);
    const before = playback.x[0];
    playback.advance(1 / 60);
    if (now > 3) paces.push((playback.x[0] - before) * 60);
  }
  expect(Math.min(...paces)).toBeGreaterThan(0.9);
  expect(Math.max(...paces)).toBeLessThan(1.1);
});

test("creatures are matched by id as others come and go", () => {
  const playback = new Playback(frame(0, { 1: 10, 4: 40 }), TICK);
  playback.show(frame(1, { 2: 20, 4: 41, 7: 70 }), 0);
  expect([...playback.x]).toEqual([20, 40, 70]);
  playback.advance(10);
  expect([...playback.x]).toEqual([20, 41, 70]);
  expect([playback.rowOf(4), playback.rowOf(1), playback.rowOf(8)]).toEqual([
    1,
    undefined,
    undefined,
  ]);
});

test.each([
  ["a jump in time", frame(6, { 1: 1 }, 1)],
  ["a change while paused", frame(5, { 1: 1 })],
  ["a leap that no legs could make", frame(6, { 1: 30 })],
])("%s shows at once", (_, next) => {
  const playback = new Playback(frame(5, { 1: 0 }), TICK);
  playback.show(next, 0);
  expect(playback.x[0]).toBe(next.creatures.x[0]);
});

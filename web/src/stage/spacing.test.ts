import { expect, test } from "vitest";
import { FARTHEST_NUDGE, Spacing } from "./spacing";

/** Where creatures that keep to these places are drawn after some seconds. */
function drawn(spacing: Spacing, places: number[][], seconds: number) {
  const herd = () => places.map(([x, y], id) => ({ id, x, y, height: 1 }));
  for (let frame = 0; frame < 60 * seconds; frame++) spacing.spread(herd(), 1 / 60);
  const last = herd();
  spacing.spread(last, 1 / 60);
  return last;
}

test("two on one spot are drawn apart, and go back when there is room", () => {
  const spacing = new Spacing();
  // biome-ignore format: a table of places
  const [one, other, alone] = drawn(spacing, [[5, 5], [5, 5], [9, 5]], 2);
  expect(Math.hypot(one.x - other.x, one.y - other.y)).toBeGreaterThan(0.5);
  expect(alone).toMatchObject({ x: 9, y: 5 });
  expect(drawn(spacing, [[5, 5]], 15)[0].y).toBeCloseTo(5);
});

test("nobody in a crush is drawn far from where it is", () => {
  const crush = Array.from({ length: 60 }, (_, index) => [index / 400, 0]);
  const strays = drawn(new Spacing(), crush, 3).map(({ x, y }, at) =>
    Math.hypot(x - crush[at][0], y),
  );
  expect(Math.max(...strays)).toBeCloseTo(FARTHEST_NUDGE);
});

test("the members of a tight pack each get their room", () => {
  const pack = Array.from({ length: 7 }, (_, at) => [0.4 * Math.cos(at), 0.4 * Math.sin(at)]);
  const places = drawn(new Spacing(), pack, 3);
  const gaps = places.flatMap((one, at) =>
    places.slice(0, at).map(({ x, y }) => Math.hypot((x - one.x) / 1.7, (y - one.y) / 0.84)),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(0.94);
});

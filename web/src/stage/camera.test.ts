import { expect, test } from "vitest";
import { middle } from "../geometry";
import { Camera } from "./camera";

const UNCOVERED = { left: 0, top: 0, right: 0, bottom: 0 };

function camera(covered = UNCOVERED): Camera {
  const made = new Camera({ width: 200, height: 100 });
  made.resize(1000, 600, covered);
  made.jump({ x: 100, y: 50, scale: 20 });
  return made;
}

test("what is under the pointer stays there all through a zoom, and the zoom ends", () => {
  const zooming = camera();
  const pointer = { x: 130, y: 470 };
  const spot = zooming.toWorld(pointer);
  zooming.zoom(3, pointer);
  let frames = 0;
  while (zooming.advance(1 / 60) && ++frames < 200) {
    expect(zooming.toScreen(spot).x).toBeCloseTo(pointer.x);
    expect(zooming.toScreen(spot).y).toBeCloseTo(pointer.y);
  }
  expect(frames).toBeLessThan(200);
  expect(zooming.scale).toBe(60);
});

test("a destination comes to the middle of what the panels leave", () => {
  const going = camera({ ...UNCOVERED, right: 300, top: 50 });
  going.goTo({ x: 80, y: 40 }, 25);
  going.jump();
  expect(going.toScreen({ x: 80, y: 40 })).toEqual(middle(going.open));
  expect(going.view.right - going.view.left).toBeCloseTo(25);
});

test("no pan loses the map, and the widest zoom shows all of it", () => {
  const lost = camera();
  lost.pan(-1e6, 1e6);
  expect(lost.view.left).toBeGreaterThan(-3);
  expect(lost.view.bottom).toBeLessThan(103);
  lost.zoom(1e-6);
  lost.jump();
  expect(lost.view.left).toBeLessThan(0);
  expect(lost.view.right).toBeGreaterThan(200);
  expect(lost.view.right - lost.view.left).toBeLessThan(240);
});

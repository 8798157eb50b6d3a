import { expect, test } from "vitest";
import { spread, timeTicks, valueTicks } from "./layout";

test("labels that would overlap part evenly, and others stay", () => {
  expect(spread([20, 50, 50, 50, 90], 10, 0, 100)).toEqual([20, 40, 50, 60, 90]);
});

test("labels stay within the bounds", () => {
  expect(spread([0, 0, 0, 99, 100], 10, 0, 100)).toEqual([0, 10, 20, 90, 100]);
});

test("ticks are round, and span a flat line too", () => {
  expect(valueTicks(0, 730, 4, 1)).toEqual([0, 200, 400, 600, 800]);
  expect(valueTicks(0, 0, 4, 1)).toEqual([0, 1]);
  expect(timeTicks(1320, 8)).toEqual([0, 300, 600, 900, 1200]);
});

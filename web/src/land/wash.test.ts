import { expect, test } from "vitest";
import { Wash } from "./wash";

test("a drought eases in, withers every tree, and lifts", () => {
  const wash = new Wash();
  wash.ease(0.25, false, 0.5);
  expect(wash.drought).toBeGreaterThan(0);
  expect(wash.drought).toBeLessThan(0.5);
  wash.ease(0, false, 10);
  expect(wash.drought).toBe(1);
  expect(wash.isWithered(12.5, 40.2)).toBe(true);
  const straw = wash.parched(0x4c8548);
  expect(straw >> 16).toBeGreaterThan((straw >> 8) & 255);

  wash.ease(3, false, 10);
  expect(wash.isWithered(12.5, 40.2)).toBe(false);
  expect(wash.parched(0x4c8548)).toBe(0x4c8548);
});

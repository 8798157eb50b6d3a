import { expect, test } from "vitest";
import { ColourGrade } from "./colourGrade";

test("a drought eases in, withers every tree, and lifts", () => {
  const grade = new ColourGrade();
  grade.ease(0.25, false, 0.5);
  expect(grade.drought).toBeGreaterThan(0);
  expect(grade.drought).toBeLessThan(0.5);
  grade.ease(0, false, 10);
  expect(grade.drought).toBe(1);
  expect(grade.isWithered(12.5, 40.2)).toBe(true);
  const straw = grade.weathered(0x4c8548);
  expect(straw >> 16).toBeGreaterThan((straw >> 8) & 255);

  grade.ease(3, false, 10);
  expect(grade.isWithered(12.5, 40.2)).toBe(false);
  expect(grade.weathered(0x4c8548)).toBe(0x4c8548);
});

test("a season turns leaves to its tint and back, and leaves trunks alone", () => {
  const grade = new ColourGrade();
  grade.turn("#e09030", 10);
  const leaf = grade.weathered(0x4c8548);
  expect(leaf >> 16).toBeGreaterThan((leaf >> 8) & 255);
  expect(grade.weathered(0x8a6a48)).toBe(0x8a6a48);
  grade.turn(null, 10);
  expect(grade.weathered(0x4c8548)).toBe(0x4c8548);
});

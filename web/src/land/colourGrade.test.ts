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
  const straw = grade.parched(0x4c8548);
  expect(straw >> 16).toBeGreaterThan((straw >> 8) & 255);

  grade.ease(3, false, 10);
  expect(grade.isWithered(12.5, 40.2)).toBe(false);
  expect(grade.parched(0x4c8548)).toBe(0x4c8548);
});

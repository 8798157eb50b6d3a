import { expect, test } from "vitest";
import { rampColour } from "./ramp";

test("the ramp lightens all the way, so it can be read without its hues", () => {
  const lightness = Array.from({ length: 21 }, (_, step) => {
    const colour = rampColour(step / 20);
    return 0.21 * (colour >> 16) + 0.72 * ((colour >> 8) & 255) + 0.07 * (colour & 255);
  });
  expect(lightness).toEqual(lightness.toSorted((a, b) => a - b));
  expect([rampColour(-1), rampColour(2)]).toEqual([rampColour(0), rampColour(1)]);
});

import { expect, test } from "vitest";
import { viridis } from "./colour";

test("the ramp lightens all the way, so it can be read without its hues", () => {
  const lightness = Array.from({ length: 21 }, (_, step) => {
    const colour = viridis(step / 20);
    return 0.21 * (colour >> 16) + 0.72 * ((colour >> 8) & 255) + 0.07 * (colour & 255);
  });
  expect(lightness).toEqual(lightness.toSorted((a, b) => a - b));
  expect([viridis(-1), viridis(2)]).toEqual([viridis(0), viridis(1)]);
});

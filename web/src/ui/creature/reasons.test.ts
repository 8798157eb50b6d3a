import { expect, test } from "vitest";
import { withoutRepeats } from "./reasons";

test("a second apple is explained only by how it differs from the first", () => {
  expect(
    withoutRepeats([
      { action: "eat", reason: "it is hungry; the apple was near" },
      { action: "eat", reason: "it is hungry; the apple was far" },
      { action: "hunt", reason: "it is hungry" },
    ]),
  ).toEqual(["it is hungry; the apple was near.", "likewise; the apple was far.", "it is hungry."]);
});

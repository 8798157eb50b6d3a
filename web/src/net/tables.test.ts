import { expect, test } from "vitest";
import { readTables } from "./tables";

test("a number's two halves are joined, whatever their signs", () => {
  const layout = { rows: { pack: "i4", pack_upper: "i4" } } as const;
  const [ref, count, lower, upper] = [1, 3, [7, -1, -1], [2, 0, -1]];
  const { rows } = readTables(layout, new Int32Array([ref, count, ...lower, ...upper]).buffer);
  expect([...rows.pack]).toEqual([2 ** 33 + 7, 2 ** 32 - 1, -1]);
});

import { expect, test } from "vitest";
import type { Species } from "../../net/protocol";
import { treeRows } from "./ancestry";

function species(id: number, parent: number | null, appeared: number, extinct: number | null) {
  return { id, parent, appeared, extinct } as Species;
}

const all = [
  species(0, null, 0, null),
  species(1, null, 0, 90),
  species(2, 0, 10, 25),
  species(3, 2, 20, null),
  species(4, 0, 30, null),
];

test("descendants follow their parent, the latest first", () => {
  expect(treeRows(all, 10).map(({ id }) => id)).toEqual([0, 4, 2, 3, 1]);
});

test("a crowded tree drops the briefest of the extinct, but none of the living", () => {
  expect(treeRows(all, 4).map(({ id, parent }) => [id, parent])).toEqual([
    [0, null],
    [4, 0],
    [3, 0],
    [1, null],
  ]);
  expect(treeRows(all, 1)).toHaveLength(3);
});

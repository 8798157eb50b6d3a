import { expect, test } from "vitest";
import type { Line } from "../../net/protocol";
import { csv } from "./csv";

const line: Line = { name: "grazers", key: 0, twin: false, values: [0.6543, 0], spread: null };
const table = (lines: Line[], hidden: number[] = []) =>
  csv({ unit: "", time: [0, 5], lines, changes: [] }, hidden);

test("the table holds what is plotted, rounded, with gaps left empty", () => {
  const lines = [line, { ...line, key: 2 }, { ...line, twin: true, values: [null, 0.6] }];
  expect(table(lines, [2])).toBe("seconds,grazers,twin grazers\n0,0.654,\n5,0,0.6\n");
});

test("a name may hold commas and quotes", () => {
  expect(table([{ ...line, name: 'a, "b"' }])).toContain('seconds,"a, ""b"""\n');
});

test("a name is never a formula", () => {
  expect(table([{ ...line, name: "=1,2" }])).toContain('seconds,"\'=1,2"\n');
});

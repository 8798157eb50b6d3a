import { expect, test } from "vitest";
import type { Chart, Line } from "../../net/protocol";
import { axisEnds, legend, styleOf, traces } from "./series";

const grazer: Line = { name: "grazer", key: 0, twin: false, values: [2, null], spread: [1, null] };
const hunter: Line = { name: "hunter", key: 2, twin: true, values: [5, 6], spread: [1, 1] };
const lines = [grazer, { ...grazer, twin: true }, hunter];
const chart: Chart = { unit: "", time: [0, 1], lines, changes: [] };

test("only this world's lines have a band, and gaps stay gaps", () => {
  expect(traces(chart, [2]).map(({ values }) => values)).toEqual([
    [3, null],
    [1, null],
    [2, null],
    [2, null],
  ]);
});

test("a band stays within the gene's range", () => {
  const edges = (range: number[]) => traces(chart, [2], range).map(({ values }) => values[0]);
  expect(edges([1.5, 2.25])).toEqual([2.25, 1.5, 2, 2]);
  expect(edges([0, 1])).toEqual([2, 1, 2, 2]);
});

test("a gene's axis takes in a limit that the lines come near, and no other", () => {
  const [from, to] = axisEnds(0.9, 1.02, [0.6, 1.1]);
  expect(to).toBeGreaterThan(1.1);
  expect(from).toBeGreaterThan(0.8);
});

test("the legend pairs a line with its twin, and keeps one that only the twin has", () => {
  expect(legend(chart).map(({ name, own, twin }) => [name, !!own, !!twin])).toEqual([
    ["grazer", true, true],
    ["hunter", false, true],
  ]);
});

test("fifty species each get a style of their own", () => {
  const styles = Array.from({ length: 50 }, (_, key) => JSON.stringify(styleOf(key)));
  expect(new Set(styles).size).toBe(50);
});

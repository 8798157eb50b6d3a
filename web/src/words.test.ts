import { expect, test } from "vitest";
import PLURALS from "../../tests/runtime/plurals.json";
import {
  ago,
  clock,
  counted,
  figure,
  geneFigure,
  geneLabel,
  generation,
  isCurveGene,
  isNight,
  shortOf,
  timeOfDay,
  titled,
  whereabouts,
} from "./words";

test("a clock shows hours only when there are some", () => {
  expect([0, 59.9, 260, 3725].map(clock)).toEqual(["0:00", "0:59", "4:20", "1:02:05"]);
});

test("a figure keeps about three digits", () => {
  expect([0.4567, 12.34, 1234.5, null].map(figure)).toEqual(["0.46", "12.3", "1,235", "–"]);
});

test("a number of things has the right plural", () => {
  // The server's tests read the same file, so the two keep to the same rules.
  for (const [noun, plural] of Object.entries(PLURALS))
    expect(counted(2, noun)).toBe(`2 ${plural}`);
  expect(counted(1.001, "point")).toBe("1 point");
});

test("north is up the map", () => {
  const said = [whereabouts(3, -4), whereabouts(-1, 0), whereabouts(0, 9), whereabouts(0.2, 0)];
  expect(said).toEqual(["5 tiles NE", "1 tile W", "9 tiles S", "here"]);
});

test("names and counts read as English", () => {
  expect(titled("flee_range")).toBe("Flee range");
  expect([counted(1, "egg"), counted(2, "child")]).toEqual(["1 egg", "2 children"]);
  expect([ago(5), ago(7300)]).toEqual(["just now", "2 hours ago"]);
});

test("genes read as what they are", () => {
  expect(["hunger_25", "eye_alpha"].map(geneLabel)).toEqual(["Hunger urge at 25%", "Eye opacity"]);
  expect(["life_span", "size"].map((name) => geneFigure(name)(90))).toEqual(["1:30", "90"]);
});

test("a gene that merely ends in a number is not part of a personality", () => {
  expect(["hunger_25", "horn_2"].map(isCurveGene)).toEqual([true, false]);
});

test("dusk is not yet night, and the hour reads as on a clock", () => {
  expect([12, 18.8, 23, 1, 4].map(isNight)).toEqual([false, false, true, true, false]);
  expect([0, 5.5, 23.999].map(timeOfDay)).toEqual(["00:00", "05:30", "23:50"]);
});

test("a creature is not of a generation that the Chronicle has yet to announce", () => {
  expect([2.5, 2.99, 3].map(generation)).toEqual(["2", "2", "3"]);
});

test("a value that misses its mark never reads as the mark", () => {
  expect(shortOf(0.698, 0.7, figure)).toBe("just under 0.7");
  expect(shortOf(0.6, 0.7, figure)).toBe("0.6");
});

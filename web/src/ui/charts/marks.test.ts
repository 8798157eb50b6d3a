import { expect, test } from "vitest";
import { place } from "./marks";

const measure = (text: string) => 6 * text.length;
const mark = (x: number, about: string, major = false) => ({ x, about, major, time: x });

test("a drought and its end keep their words among hundreds of later changes", () => {
  const strokes = Array.from({ length: 400 }, (_, n) => mark(110 + n / 2, "raise land"));
  const climate = [mark(80, "food at 25%", true), mark(100, "food at 100%", true)];
  const placed = place([...climate, ...strokes], 310, measure);
  const words = placed.flatMap(({ words }) => words ?? []).sort((a, b) => a.start - b.start);
  expect(placed).toHaveLength(402);
  expect(placed.filter(({ line }) => line).length).toBeLessThan(8);
  expect(words.slice(0, 2).map(({ text }) => text)).toEqual(["food at 25%", "food at 100%"]);
  for (const [n, next] of words.slice(1).entries())
    expect(next.start).toBeGreaterThan(words[n].end);
});

test("a few changes all have lines, even with no room for words", () => {
  const placed = place([mark(10, "raise land"), mark(30, "lower land")], 40, measure);
  expect(placed.map(({ line, words }) => [line, words])).toEqual([
    [true, undefined],
    [true, undefined],
  ]);
});

test("the words of a drought's end never lie across its beginning", () => {
  const tides = Array.from({ length: 22 }, () => mark(231, "sea level 0.12", true));
  const climate = [mark(55, "food at 25%", true), mark(108, "food at 100%", true)];
  const placed = place([...climate, ...tides], 235, measure);
  const starts = climate.map(({ x }) => placed.find((it) => it.x === x)?.words?.start);
  expect(starts).toEqual([59, 112]);
});

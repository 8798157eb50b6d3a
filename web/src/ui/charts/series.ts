/** How a chart's lines are told apart: by colour and by a shape that is strung along each. */

import type { Chart, Line } from "../../net/protocol";

/** The guilds' colours come first. */
const COLOURS = [
  "#4f8f45",
  "#b9832f",
  "#b8433a",
  "#5f66b5",
  "#c55f9b",
  "#6b5a48",
  "#2f8fb8",
  "#8560a8",
  "#d9742b",
  "#23877a",
  "#84872a",
];

/** About the origin, 8 across. Their number shares no factor with the colours', so pairs repeat late. */
const SHAPES = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-3.5-3.5h7v7h-7z",
  "M0-5l4.5 8.5h-9z",
  "M0-5l5 5-5 5-5-5z",
  "M0 5l4.5-8.5h-9z",
  "M-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
];

export function styleOf(key: number): { colour: string; shape: string } {
  const pick = (list: string[]) => list[Math.abs(key) % list.length];
  return { colour: pick(COLOURS), shape: pick(SHAPES) };
}

export interface Trace {
  line: Line;
  /** Edges bound the band of one standard deviation, which is cut at the gene's range. */
  part: "line" | "upper edge" | "lower edge";
  values: (number | null)[];
}

/** Everything that is drawn of a chart, with each upper edge just before its lower one. */
export function traces(chart: Chart, hidden: number[], range = [-Infinity, Infinity]): Trace[] {
  return chart.lines
    .filter(({ key }) => !hidden.includes(key))
    .flatMap((line): Trace[] => {
      const { values, spread } = line;
      const own: Trace = { line, part: "line", values };
      if (!spread || line.twin) return [own];
      const edge = (side: number) =>
        values.map((value, at) => {
          if (value === null) return null;
          // A mean from before the range was set may lie outside it.
          const room = side > 0 ? range[1] - value : value - range[0];
          return value + side * Math.min(spread[at] ?? 0, Math.max(0, room));
        });
      return [
        { line, part: "upper edge", values: edge(1) },
        { line, part: "lower edge", values: edge(-1) },
        own,
      ];
    });
}

const MARGIN = 0.1; // of what is drawn
const NEAR_LIMIT = 0.35; // of the range

/** The ends of a gene's axis: round what is drawn, and out to any limit that is near. */
export function axisEnds(least: number, most: number, [low, high]: number[]): [number, number] {
  const near = NEAR_LIMIT * (high - low);
  const from = least - low < near ? Math.min(least, low) : least;
  const to = high - most < near ? Math.max(most, high) : most;
  const margin = MARGIN * (to - from || near || 1);
  return [from - margin, to + margin];
}

/** One entry for each key, with the twin's line beside this world's. */
export function legend(chart: Chart): { key: number; name: string; own?: Line; twin?: Line }[] {
  return [...new Set(chart.lines.map(({ key }) => key))].map((key) => {
    const lines = chart.lines.filter((line) => line.key === key);
    const own = lines.find(({ twin }) => !twin);
    return { key, name: (own ?? lines[0]).name, own, twin: lines.find(({ twin }) => twin) };
  });
}

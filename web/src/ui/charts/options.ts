/** Tells uPlot how to draw a chart in the picture book's style. */

import type uPlot from "uplot";
import type { Mark } from "../../net/protocol";
import { clock } from "../../words";
import { place } from "./marks";
import { axisEnds, styleOf, type Trace } from "./series";

const INK = "#76604a";
const CHANGE = "#94640f";
const PAPER = "#fffbf0";
const TIME_STEPS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18000, 36000, 180000,
];
const NOTCH = 6;
const ROW = 12;
const SHAPES_A_LINE = 3;
/** Above the highest line, for the words of a change. */
const HEADROOM = 1.18;

export interface Drawing {
  traces: Trace[];
  /** 1 in the side panel, and more on a classroom's screen. */
  zoom: number;
  fromZero: boolean;
  /** The lowest value and the highest that are possible. */
  range?: number[];
  format(value: number): string;
  changes(): Mark[];
  onPoint(index: number | null): void;
}

function font(pixels: number): string {
  return `${Math.round(pixels)}px ${getComputedStyle(document.body).fontFamily}`;
}

export function options(drawing: Drawing, width: number, height: number): uPlot.Options {
  const { traces, zoom, format, range } = drawing;
  const bandOpacity = traces.filter(({ part }) => part === "upper edge").length > 1 ? "12" : "30";
  const axis = {
    stroke: INK,
    font: font(11 * zoom),
    gap: 4 * zoom,
    ticks: { show: false },
    grid: { stroke: "#e9dcbb", width: 1 },
  };
  return {
    width,
    height,
    padding: [8 * zoom, 14 * zoom, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    scales: {
      x: { time: false },
      y: drawing.fromZero
        ? { range: (_, __, most) => [0, Math.max(1, most * HEADROOM)] }
        : { range: range && ((_, least, most) => axisEnds(least, most, range)) },
    },
    axes: [
      {
        ...axis,
        size: 20 * zoom,
        space: 56 * zoom,
        incrs: TIME_STEPS,
        values: (_, times) => times.map(clock),
      },
      { ...axis, size: 40 * zoom, space: 26 * zoom, values: (_, values) => values.map(format) },
    ],
    series: [
      {},
      ...traces.map(({ line, part }) => ({
        stroke: part === "line" ? styleOf(line.key).colour : "transparent",
        width: (line.twin ? 1.5 : 2) * zoom,
        dash: line.twin ? [5, 4].map((length) => length * zoom * devicePixelRatio) : undefined,
        points: { show: false },
      })),
    ],
    bands: traces.flatMap(({ line, part }, at) =>
      part === "upper edge"
        ? [{ series: [at + 1, at + 2], fill: `${styleOf(line.key).colour}${bandOpacity}` }]
        : [],
    ),
    hooks: {
      draw: [drawLimits, drawChanges, drawShapes].map((draw) => (plot) => draw(plot, drawing)),
      setCursor: [(plot) => drawing.onPoint(plot.cursor.idx ?? null)],
    },
  };
}

function drawLimits(plot: uPlot, { range, zoom, format }: Drawing): void {
  const { ctx, bbox } = plot;
  const scale = zoom * devicePixelRatio;
  ctx.save();
  Object.assign(ctx, { font: font(11 * scale), textAlign: "left", textBaseline: "middle" });
  Object.assign(ctx, { fillStyle: INK, strokeStyle: INK, lineWidth: scale });
  ctx.setLineDash([scale, 2 * scale]);
  range?.forEach((limit, end) => {
    const y = plot.valToPos(limit, "y", true);
    if (!(y >= bbox.top && y <= bbox.top + bbox.height)) return;
    const words = `${end ? "most" : "least"} possible ${format(limit)}`;
    ctx.stroke(new Path2D(`M${bbox.left} ${y}h${bbox.width}`));
    ctx.fillText(words, bbox.left + 3 * scale, y + (end ? -7 : 7) * scale);
  });
  ctx.restore();
}

function drawShapes(plot: uPlot, { traces, zoom }: Drawing): void {
  const { ctx, data } = plot;
  const scale = zoom * devicePixelRatio;
  traces.forEach(({ line, part }, at) => {
    if (part !== "line" || line.twin) return;
    const { colour, shape } = styleOf(line.key);
    const values = data[at + 1];
    const drawn = [...values.keys()].filter((index) => values[index]);
    for (let nth = 1; drawn.length && nth <= SHAPES_A_LINE; nth++) {
      const index = drawn[Math.round(((drawn.length - 1) * nth) / SHAPES_A_LINE)];
      ctx.save();
      ctx.translate(
        plot.valToPos(data[0][index], "x", true),
        plot.valToPos(values[index] ?? 0, "y", true),
      );
      ctx.scale(scale, scale);
      ctx.setLineDash([]);
      Object.assign(ctx, { fillStyle: colour, strokeStyle: PAPER, lineWidth: 2 });
      ctx.stroke(new Path2D(shape));
      ctx.fill(new Path2D(shape));
      ctx.restore();
    }
  });
}

/** Every change gets a notch above the plot, and a line and its words as far as there is room. */
function drawChanges(plot: uPlot, { changes, zoom }: Drawing): void {
  const { ctx, bbox } = plot;
  const scale = zoom * devicePixelRatio;
  const [width, height] = [bbox.width / scale, bbox.height / scale];
  const marks = changes()
    .map((mark) => ({ ...mark, x: Math.min(plot.valToPos(mark.time, "x") / zoom, width) }))
    .filter(({ x }) => x >= 0);
  ctx.save();
  ctx.translate(bbox.left, bbox.top);
  ctx.scale(scale, scale);
  ctx.setLineDash([]);
  Object.assign(ctx, { font: font(11), textAlign: "left", textBaseline: "top" });
  Object.assign(ctx, { strokeStyle: PAPER, lineWidth: 3, lineJoin: "round", fillStyle: "#e9b44c" });
  const placed = place(marks, width, (text) => ctx.measureText(text).width);
  for (const { x, line } of placed)
    ctx.fillRect(x - 0.5, -NOTCH, 1.5, line ? NOTCH + height : NOTCH - 1);
  ctx.fillStyle = CHANGE;
  for (const { text, start, row } of placed.flatMap(({ words }) => words ?? [])) {
    ctx.strokeText(text, start, row * ROW);
    ctx.fillText(text, start, row * ROW);
  }
  ctx.restore();
}

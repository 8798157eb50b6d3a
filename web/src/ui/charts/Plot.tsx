import "uplot/dist/uPlot.min.css";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import type { Details } from "../../net/connection";
import type { Chart } from "../../net/protocol";
import { forked, setting } from "../../state";
import { clock, figure, geneFigure, geneLabel, titled } from "../../words";
import { Icon } from "../kit/Icon";
import { usePolled } from "../kit/polling";
import { csv, download } from "./csv";
import { options } from "./options";
import { legend, styleOf, traces } from "./series";

const CHART_MS = 1000;
const CLASSROOM_ZOOM = 1.6;
const MAX_LETTERS = 40; // of a name in the legend

interface PlotProps {
  query: Details<"chart">;
  large: boolean;
  /** The key of the one line to draw, with its twin. */
  only?: number;
  /** The lowest value and the highest that are possible. */
  range?: number[];
}

export function Plot({ query, large, only, range }: PlotProps) {
  const whole = usePolled("chart", query, CHART_MS);
  const chart = useMemo(
    () => whole && { ...whole, lines: whole.lines.filter(({ key }) => key === (only ?? key)) },
    [whole, only],
  );
  const format = query.gene ? geneFigure(query.gene) : figure;
  const [hidden, setHidden] = useState<number[]>([]);
  const [pointed, setPointed] = useState<number | null>(null);
  if (!chart?.lines.length || chart.time.length < 2) {
    return <p class="plot blank aside">{chart !== undefined && "Nothing to draw yet."}</p>;
  }
  const at = Math.min(pointed ?? Infinity, chart.time.length - 1);
  // The top bar counts a caretaker's eggs apart.
  const hasEggs = setting.value?.role === "caretaker" && chart.unit === "creatures";
  const letters = Math.max(...chart.lines.map(({ name }) => name.length));
  const toggle = (key: number) =>
    setHidden(hidden.includes(key) ? hidden.filter((other) => other !== key) : [...hidden, key]);
  return (
    <figure>
      <figcaption class="row aside">
        <span class="grow">
          {geneLabel(chart.unit)} at {clock(chart.time[at])}
        </span>
        {hasEggs && <span>with eggs</span>}
        {forked.value !== null && <span>dashed: untouched twin</span>}
      </figcaption>
      <Canvas
        chart={chart}
        hidden={hidden}
        range={range}
        zoom={large ? CLASSROOM_ZOOM : 1}
        fromZero={query.chart !== "gene"}
        format={format}
        onPoint={setPointed}
      />
      {chart.time[0] > 0 && (
        <p class="aside">
          Partial: this world's save had no record of this before {clock(chart.time[0])}.
        </p>
      )}
      <ul class="legend" aria-label="Lines" style={{ "--letters": Math.min(letters, MAX_LETTERS) }}>
        {legend(chart).map(({ key, name, own, twin }) => (
          <li key={key}>
            <button
              type="button"
              class={hidden.includes(key) ? "item off" : "item"}
              title={hidden.includes(key) ? "Show this line" : "Hide this line"}
              onClick={() => toggle(key)}
            >
              <svg viewBox="-6 -6 12 12" aria-hidden="true">
                <path d={styleOf(key).shape} fill={styleOf(key).colour} />
              </svg>
              <span>
                {query.chart === "species" ? <bdi>{name}</bdi> : titled(name)}
                <br />
                <b>{format(own?.values[at])}</b>{" "}
                {twin && <small>twin {format(twin.values[at])}</small>}
              </span>
            </button>
          </li>
        ))}
      </ul>
      <button
        type="button"
        class="plain aside plotted"
        title="These lines, for a spreadsheet"
        onClick={() => download(query.gene ?? query.chart, csv(chart, hidden))}
      >
        <Icon name="download" />
        Download CSV
      </button>
    </figure>
  );
}

interface Props {
  chart: Chart;
  hidden: number[];
  range?: number[];
  zoom: number;
  fromZero: boolean;
  format(value: number): string;
  onPoint(index: number | null): void;
}

function Canvas({ chart, hidden, range, ...style }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const changes = useRef(chart.changes);
  changes.current = chart.changes;
  const drawn = traces(chart, hidden, range);
  const data: uPlot.AlignedData = [chart.time, ...drawn.map(({ values }) => values)];

  // uPlot fixes its series when it is made, so it is made again when they change.
  useLayoutEffect(() => {
    const host = box.current;
    if (!host) return;
    const size = () => ({ width: host.clientWidth, height: host.clientHeight });
    const drawing = { ...style, range, traces: drawn, changes: () => changes.current };
    const made = new uPlot(options(drawing, size().width, size().height), data, host);
    const observer = new ResizeObserver(() => made.setSize(size()));
    observer.observe(host);
    plot.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [drawn.map(({ line, part }) => [line.key, line.twin, part]).join(), range?.join()]);
  useLayoutEffect(() => plot.current?.setData(data), [chart]);

  return <div ref={box} class="plot" role="img" aria-label={`${titled(chart.unit)} over time`} />;
}

/** A line for each world, each of which leads to its label. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ComparedWorld } from "../../net/protocol";
import { clock } from "../../words";
import { styleOf } from "../charts/series";
import { spread, timeTicks, valueTicks } from "./layout";

/** In pixels. */
const MARGIN = { left: 46, top: 30, bottom: 24 };
const LEADER = 40;
const LABEL = { width: 200, height: 16, letters: 20 };

type Values = (number | null)[];

interface Props {
  title: string;
  time?: number[];
  worlds: ComparedWorld[];
  twins: boolean;
  fromZero: boolean;
  format(value: number): string;
  pointed: string | null;
  onPoint(game: string | null): void;
}

export function labelOf({ name, owner }: ComparedWorld): string {
  return `${name} (${owner})`;
}

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LABEL.letters ? `${letters.slice(0, LABEL.letters - 1).join("")}…` : name;
}

export function Lines(props: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const { time, worlds } = props;
  const hasLines = worlds.some(({ values }) => values.some((value) => value !== null));
  return (
    <div class="lines" ref={box}>
      {time && hasLines && size.width > 0 && <Drawing {...props} {...size} time={time} />}
      {time && !hasLines && <p class="aside">Nothing to draw yet.</p>}
    </div>
  );
}

function Drawing(props: Props & { time: number[]; width: number; height: number }) {
  const { title, time, twins, fromZero, format, pointed, onPoint, width } = props;
  const lines = props.worlds
    .map((world, at) => {
      const last = world.values.findLastIndex((value) => value !== null);
      const twin = (twins && world.twin) || [];
      return { world, twin, ...styleOf(at), until: time[last], end: world.values[last] ?? 0 };
    })
    .filter(({ until }) => until !== undefined);
  // With more labels than fit, it scrolls.
  const height = Math.max(props.height, (lines.length + 1) * LABEL.height);
  const [right, bottom] = [width - LEADER - LABEL.width, height - MARGIN.bottom];

  const all = lines.flatMap(({ world, twin }) =>
    [...world.values, ...twin].filter((it) => it !== null),
  );
  const low = fromZero ? 0 : all.reduce((a, b) => Math.min(a, b));
  const ticks = valueTicks(
    low,
    all.reduce((a, b) => Math.max(a, b)),
    8,
    fromZero ? 1 : 0.01,
  );
  const [least, most, end] = [ticks[0], ticks[ticks.length - 1], time.at(-1) || 1];
  const x = (seconds: number) => MARGIN.left + ((right - MARGIN.left) * seconds) / end;
  const y = (value: number) => bottom - ((bottom - MARGIN.top) * (value - least)) / (most - least);
  const path = (values: Values) =>
    values
      .map((value, at) => {
        const pen = (values[at - 1] ?? null) === null ? "M" : "L";
        return value === null ? "" : `${pen}${x(time[at]).toFixed(1)} ${y(value).toFixed(1)}`;
      })
      .join("");

  const downward = lines.toSorted((a, b) => b.end - a.end);
  const half = LABEL.height / 2;
  const rows = spread(
    downward.map((line) => y(line.end)),
    LABEL.height,
    half,
    height - half,
  );
  const isPointing = lines.some(({ world }) => world.game === pointed);
  return (
    <svg
      {...{ width, height }}
      class={isPointing ? "pointing" : ""}
      role="img"
      aria-label={`${title}, in each world over time`}
    >
      <text class="title" x={MARGIN.left} y={18}>
        {title}
      </text>
      <g class="axes">
        {ticks.map((value) => (
          <g key={value}>
            <path d={`M${MARGIN.left} ${y(value)}H${right}`} />
            <text x={MARGIN.left - 6} y={y(value) + 4} text-anchor="end">
              {format(value)}
            </text>
          </g>
        ))}
        {timeTicks(end, Math.max(2, (right - MARGIN.left) / 70)).map((seconds) => (
          <g key={`at ${seconds}`}>
            <path d={`M${x(seconds)} ${MARGIN.top}V${bottom}`} />
            <text x={x(seconds)} y={bottom + 16} text-anchor="middle">
              {clock(seconds)}
            </text>
          </g>
        ))}
      </g>
      {lines.map((line) => {
        const { world, twin, colour, shape } = line;
        const [tip, row] = [`${x(line.until)} ${y(line.end)}`, rows[downward.indexOf(line)]];
        return (
          <g
            key={world.game}
            class={world.game === pointed ? "line pointed" : "line"}
            style={{ color: colour }}
            onPointerEnter={() => onPoint(world.game)}
            onPointerLeave={() => onPoint(null)}
          >
            <path class="twin" d={path(twin)} />
            <path class="own" d={path(world.values)} />
            <path class="leader" d={`M${tip}H${right}L${right + LEADER - 14} ${row}`} />
            <path class="shape" d={shape} transform={`translate(${tip})`} />
            <path class="shape" d={shape} transform={`translate(${right + LEADER - 9} ${row})`} />
            <text x={right + LEADER} y={row + 4.5}>
              <tspan>{world.owner}</tspan> {shortened(world.name)}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

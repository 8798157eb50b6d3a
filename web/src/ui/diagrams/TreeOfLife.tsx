import type { Species } from "../../net/protocol";
import { status } from "../../state";
import { capitalised, clock, counted, figure } from "../../words";
import { styleOf } from "../charts/series";
import { allSpecies, founders, summary } from "../species/list";
import { treeRows } from "./ancestry";
import { Diagram } from "./Diagram";
import { clipped, Name, Node, Portrait } from "./parts";
import { INK, SOFT_INK } from "./picture";

const MAX_ROWS = 60;
const ROW = 56;
const PORTRAIT = 52;
const LEAST_WIDTH = 860;
const LABEL = 226; // the column of portraits and names, on the right
const START = PORTRAIT + 10; // where time begins, after the founders' portraits
const AXIS = 22;
const CORNER = 14;
const MAX_TICKS = 7;
const STEPS = [5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

/** Round times from 0 to `end`. */
function ticksTo(end: number): number[] {
  const least = end / MAX_TICKS;
  const step = STEPS.find((it) => it >= least) ?? 3600 * Math.ceil(least / 3600);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, nth) => nth * step);
}

export function TreeOfLife() {
  const all = allSpecies.value;
  const rows = treeRows(all, MAX_ROWS);
  const height = ROW * Math.max(1, rows.length) + AXIS;
  const width = Math.max(LEAST_WIDTH, 1.5 * height);
  const end = width - LABEL;
  // The list and the clock are read at different moments, and time may have jumped between them.
  const now = Math.max(1, status.peek()?.time ?? 0, ...all.map((it) => it.extinct ?? it.appeared));
  const xOf = (time: number) => START + ((end - CORNER - START) * time) / now;
  const yOf = (id: number | null) => {
    const row = rows.findIndex((it) => it.id === id);
    return row < 0 ? undefined : ROW * (row + 0.5);
  };
  const leftOut = all.length - rows.length;
  const caption =
    "Time runs to the right. A cross marks a species that died out, and a dashed line one that " +
    `blended into another.${leftOut ? ` ${counted(leftOut, "short-lived species")} left out.` : ""}`;
  return (
    <Diagram title="Tree of life" caption={caption} width={width} height={height}>
      {ticksTo(now).map((time) => (
        <g key={time}>
          <path d={`M${xOf(time)} 0V${height - AXIS + 4}`} stroke="#efe4c8" />
          <text x={xOf(time)} y={height - 4} text-anchor="middle" font-size="12" fill={SOFT_INK}>
            {clock(time)}
          </text>
        </g>
      ))}
      {/* From the last, so that a parent's branch lies over the start of its offshoots. */}
      {rows.toReversed().map((it) => (
        <Branch key={it.id} species={it} xOf={xOf} yOf={yOf} end={end} />
      ))}
      {founders.value.map(({ id, look }) => {
        const y = yOf(id);
        return (
          y && <Portrait key={id} look={look} x={START - PORTRAIT / 2} y={y} size={PORTRAIT} />
        );
      })}
      {rows.map((it, row) => (
        <Tip key={it.id} species={it} x={end} y={ROW * (row + 0.5)} />
      ))}
    </Diagram>
  );
}

interface BranchProps {
  species: Species;
  xOf(time: number): number;
  yOf(id: number | null): number | undefined;
  end: number;
}

function Branch({ species, xOf, yOf, end }: BranchProps) {
  const { id, parent, appeared, extinct, merged_into } = species;
  const [from, to, y] = [xOf(appeared), extinct === null ? end : xOf(extinct), yOf(id) ?? 0];
  const [above, home] = [yOf(parent), yOf(merged_into)];
  const corner = Math.min(CORNER, to - from);
  const start = above
    ? `M${from} ${above}V${y - corner}q0 ${corner} ${corner} ${corner}`
    : `M${from} ${y}`;
  return (
    <g fill="none" stroke={styleOf(id).colour} stroke-linecap="round">
      {extinct !== null && (
        <path d={`M${to} ${y}H${end}`} stroke="#c9b488" stroke-width="1.5" stroke-dasharray="1 5" />
      )}
      <path d={`${start}H${to}`} stroke-width={extinct === null ? 6 : 3.5} />
      {home && <path d={`M${to} ${y}V${home}`} stroke-width="2.5" stroke-dasharray="4 6" />}
      {extinct !== null && merged_into === null && (
        <path d={`M${to - 6} ${y - 6}l12 12m0-12l-12 12`} stroke={INK} stroke-width="3" />
      )}
    </g>
  );
}

function Tip({ species, x, y }: { species: Species; x: number; y: number }) {
  const { id, name, look, population } = species;
  const about = population ? `${figure(population)} · ${summary(species)}` : summary(species);
  const box = { x: x - 2, y: y - ROW / 2 + 1, width: LABEL, height: ROW - 2 };
  const left = x + PORTRAIT + 8;
  return (
    <Node id={id} label={`${name}, ${about}`} box={box}>
      <Portrait look={look} x={x + PORTRAIT / 2} y={y} size={PORTRAIT} gone={!population} />
      <Name x={left} y={y - 2}>
        {clipped(name, 18)}
      </Name>
      <text x={left} y={y + 15} fill={SOFT_INK}>
        {clipped(capitalised(about), 26)}
      </text>
    </Node>
  );
}

/** For the host: every player's world, as a line on one chart and a row in a list. */

import "./class.css";
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Details } from "../../net/connection";
import type { ComparedWorld, WorldInfo } from "../../net/protocol";
import { genes } from "../../state";
import { clock, counted, figure, geneFigure, geneLabel, plural, titled } from "../../words";
import { Notices } from "../bar/Notices";
import { download, table } from "../charts/csv";
import { coatGene } from "../charts/featured";
import { styleOf } from "../charts/series";
import { Choice } from "../kit/Choice";
import { Dialog } from "../kit/Dialog";
import { Icon } from "../kit/Icon";
import { usePolled } from "../kit/polling";
import { join } from "../navigation";
import { dialog } from "../panels";
import { Lines, labelOf } from "./Lines";

const COMPARE_MS = 2000;
const NATURAL = new Intl.Collator("en", { numeric: true });

/** It lasts while the host looks into one world and another. */
const chosen = signal<Details<"compare"> | null>(null);

/** The list keeps still while the lines move, and a newcomer comes last. */
function inOrder(worlds: ComparedWorld[]): ComparedWorld[] {
  return worlds.toSorted(
    (a, b) => NATURAL.compare(a.owner, b.owner) || NATURAL.compare(a.game, b.game),
  );
}

function csv(time: number[], worlds: ComparedWorld[], twins: boolean): string {
  const columns = worlds.flatMap((world) => [
    { name: labelOf(world), values: world.values },
    ...(twins && world.twin ? [{ name: `twin of ${labelOf(world)}`, values: world.twin }] : []),
  ]);
  return table(time, columns);
}

export function Class({ world }: { world: WorldInfo }) {
  const coat = coatGene(genes.value)?.name;
  const query = chosen.value ?? (coat ? { gene: coat, guild: world.guilds[0] } : {});
  const choose = (change: Details<"compare">) => (chosen.value = { ...query, ...change });
  const comparison = usePolled("compare", query, COMPARE_MS);
  const [twins, setTwins] = useState(true);
  const [pointed, setPointed] = useState<string | null>(null);
  const worlds = inOrder(comparison?.worlds ?? []);
  const format = query.gene ? geneFigure(query.gene) : figure;
  const among = plural(query.guild ?? "creature");
  const title = query.gene ? `${geneLabel(query.gene)}, mean of ${among}` : `Number of ${among}`;
  const offered = (all: string[] = [], now?: string | null) => [
    ...new Set(now ? [...all, now] : all),
  ];
  return (
    <Dialog title="The class" class="class" onClose={() => (dialog.value = null)}>
      <div class="row choices">
        <Choice
          label="Show"
          none="Population"
          value={query.gene ?? null}
          options={offered(comparison?.genes, query.gene).map((name) => [name, geneLabel(name)])}
          onChoose={(name) => choose({ gene: name || null })}
        />
        <Choice
          label="Among"
          none="All guilds"
          value={query.guild ?? null}
          options={world.guilds.map((name) => [name, titled(plural(name))])}
          onChoose={(name) => choose({ guild: name || null })}
        />
        <Choice
          label="Scenario"
          none="All scenarios"
          value={query.scenario ?? null}
          options={offered(comparison?.scenarios, query.scenario)}
          onChoose={(name) => choose({ scenario: name || null })}
        />
        <Tick
          label="Only each player's latest"
          on={!!query.latest}
          set={(latest) => choose({ latest })}
        />
        <Tick label="Twins, dashed" on={twins} set={setTwins} />
        <button
          type="button"
          disabled={!worlds.length}
          onClick={() =>
            download(
              query.gene ?? "population",
              csv(comparison?.time ?? [], worlds, twins),
              "class",
            )
          }
        >
          <Icon name="download" />
          Download CSV
        </button>
      </div>
      <div class="sides">
        <Lines
          {...{ title, worlds, twins, format, pointed }}
          time={comparison?.time}
          fromZero={!query.gene}
          onPoint={setPointed}
        />
        <section class="roll">
          <h3>
            {counted(worlds.length, "world")}
            {!!comparison?.left_out && `, and ${figure(comparison.left_out)} older not shown`}
          </h3>
          <ul aria-label="Worlds of the class">
            {worlds.map((it, at) => (
              <Row
                key={it.game}
                world={it}
                at={at}
                value={format(it.latest)}
                isPointed={pointed === it.game}
                onPoint={setPointed}
              />
            ))}
          </ul>
        </section>
      </div>
      <Notices />
    </Dialog>
  );
}

function Tick({ label, on, set }: { label: string; on: boolean; set(on: boolean): void }) {
  return (
    <label class="row">
      <input type="checkbox" checked={on} onChange={(event) => set(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface RowProps {
  world: ComparedWorld;
  at: number;
  value: string;
  isPointed: boolean;
  onPoint(game: string | null): void;
}

function Row({ world, at, value, isPointed, onPoint }: RowProps) {
  const { colour, shape } = styleOf(at);
  const [point, leave] = [() => onPoint(world.game), () => onPoint(null)];
  return (
    <li>
      <button
        type="button"
        class={isPointed ? "item pointed" : "item"}
        title="Open this world"
        onClick={() => join(world.game)}
        {...{ onPointerEnter: point, onFocus: point, onPointerLeave: leave, onBlur: leave }}
      >
        <svg viewBox="-6 -6 12 12" aria-hidden="true">
          <path d={shape} fill={colour} />
        </svg>
        <span class="grow">
          <span>
            <b>{world.owner}</b> <bdi>{world.name}</bdi>
          </span>
          <span class="aside">
            {titled(world.scenario)} · {clock(world.time)} · {world.playing ? "playing" : "away"}
          </span>
        </span>
        <b>{value}</b>
      </button>
    </li>
  );
}

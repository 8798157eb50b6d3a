import "./charts.css";
import { effect, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { featureParts } from "../../feature";
import type { WorldInfo } from "../../net/protocol";
import { completeFrom } from "../../net/transfer";
import { forked, game, genes } from "../../state";
import { clock, geneFigure, geneLabel, titled } from "../../words";
import { Choice } from "../kit/Choice";
import { Dialog } from "../kit/Dialog";
import { Download } from "../kit/Download";
import type { Drawing, IconName } from "../kit/drawings";
import { Fold } from "../kit/Fold";
import { IconButton } from "../kit/Icon";
import { allSpecies, groupingOf } from "../species/list";
import { featuredGene } from "./featured";
import { Plot } from "./Plot";
import { TintChoice } from "./Tint";

const chosenGrouping = signal<"species" | "kinds" | null>(null);
const chosenGene = signal("");
const chosenGuild = signal("");
/** Whose gene is charted. Until one is chosen, it is the first guild's. */
const geneGuild = signal<string | null>(null);
effect(() => {
  if (!game.value) return;
  chosenGene.value = "";
  geneGuild.value = chosenGrouping.value = null;
});

export function Charts({ world }: { world: WorldInfo }) {
  return (
    <div class="spread charts">
      <ChartSection name="population" title="Population" icon="charts">
        {(large) => <Population world={world} large={large} />}
      </ChartSection>
      <ChartSection name="deaths" title="Causes of death" icon="stone">
        {(large) => <Deaths world={world} large={large} />}
      </ChartSection>
      <ChartSection name="gene" title="A gene over time" icon="genes">
        {(large) => <GeneOverTime world={world} large={large} />}
      </ChartSection>
      {world.charts.map((chart) => (
        <FeatureChart key={chart.name} {...chart} />
      ))}
      <Fold name="tint" title="Colour the map" icon="palette">
        <TintChoice />
      </Fold>
      <Fold name="tables" title="Download full tables" icon="download">
        <Downloads folder={`api/games/${world.game}`} />
        {forked.value !== null && (
          <Downloads folder={`api/games/${world.game}/twin`} whose="Twin's" />
        )}
      </Fold>
    </div>
  );
}

interface ChartSectionProps {
  name: string;
  title: string;
  icon: IconName | Drawing;
  children(large: boolean): ComponentChildren;
}

/** A chart that can be folded away, or made to fill the screen. */
function ChartSection({ children: draw, ...fold }: ChartSectionProps) {
  const [large, setLarge] = useState(false);
  const enlarge = (
    <IconButton
      icon="enlarge"
      label={`Enlarge ${fold.title.toLowerCase()}`}
      onClick={() => setLarge(true)}
    />
  );
  return (
    <Fold {...fold} extra={enlarge}>
      {draw(false)}
      {large && (
        <Dialog title={fold.title} class="classroom" onClose={() => setLarge(false)}>
          <div class="column">{draw(true)}</div>
        </Dialog>
      )}
    </Fold>
  );
}

function Population({ world, large }: { world: WorldInfo; large: boolean }) {
  const chart = chosenGrouping.value ?? groupingOf(world);
  return (
    <>
      <Choice
        label="Count by"
        value={chart}
        options={[
          ["species", "Species"],
          ["kinds", "Kind"],
        ]}
        onChoose={(name) => (chosenGrouping.value = name === "kinds" ? name : "species")}
      />
      <Plot key={chart} query={{ chart }} large={large} />
    </>
  );
}

/** A menu's options: the guilds that some species is or was of, and the one that is chosen. */
function guildOptions({ guilds }: WorldInfo, chosen: string | null): [string, string][] {
  const had = new Set(allSpecies.value.map(({ look }) => guilds[look.guild]));
  return guilds.filter((it) => had.has(it) || it === chosen).map((it) => [it, `${titled(it)}s`]);
}

function Deaths({ world, large }: { world: WorldInfo; large: boolean }) {
  const guild = chosenGuild.value || null;
  return (
    <>
      <Choice
        label="Among"
        none="All guilds"
        value={guild}
        options={guildOptions(world, guild)}
        onChoose={(name) => (chosenGuild.value = name)}
      />
      <Plot key={guild} query={{ chart: "deaths", guild }} large={large} />
    </>
  );
}

function GeneOverTime({ world, large }: { world: WorldInfo; large: boolean }) {
  const all = genes.value;
  const gene =
    all.find(({ name }) => name === chosenGene.value) ?? featuredGene(all, world.challenge);
  const guilds = world.role === "ecologist" ? world.guilds : [];
  const guild = geneGuild.value ?? guilds.at(0);
  if (!gene) return <p class="aside">These creatures have no genes.</p>;
  const named = world.kinds.filter(({ name }) => name === guild);
  const infos = (named.length ? named : world.kinds)
    .flatMap((kind) => kind.genes)
    .filter(({ name }) => name === gene.name);
  const ends = (infos.length ? infos : [gene]).flatMap(({ range }) => range);
  const range = [Math.min(...ends), Math.max(...ends)];
  const [least, most] = range.map(geneFigure(gene.name));
  const limits = infos
    .at(0)
    ?.limits.filter((it) => infos.every(({ limits }) => limits.includes(it)));
  return (
    <>
      <div class="choices">
        <Choice
          label="Gene"
          value={gene.name}
          options={all.map(({ name }) => [name, geneLabel(name)])}
          onChoose={(name) => (chosenGene.value = name)}
        />
        {guild !== undefined && (
          <Choice
            label="Among"
            none="All guilds"
            value={guild}
            options={guildOptions(world, guild)}
            onChoose={(name) => (geneGuild.value = name)}
          />
        )}
      </div>
      <Plot
        key={`${gene.name} ${guild}`}
        query={{ chart: "gene", gene: gene.name }}
        only={guild ? guilds.indexOf(guild) : undefined}
        range={range}
        large={large}
      />
      <p class="aside">
        {gene.about} It can't go below {least} or above {most}. {limits?.join(" ")} The band is one
        standard deviation about the mean. Click a name to hide its line.
      </p>
    </>
  );
}

/** A chart that the server lists for a feature. Its folder may add an icon and a caption. */
function FeatureChart({ name, title }: WorldInfo["charts"][number]) {
  const { icon, caption } = featureParts("charts").find((charts) => name in charts)?.[name] ?? {};
  return (
    <ChartSection name={name} title={title} icon={icon ?? "charts"}>
      {(large) => (
        <>
          <Plot query={{ chart: name }} large={large} />
          {caption && <p class="aside">{caption}</p>}
        </>
      )}
    </ChartSection>
  );
}

const TABLES = ["history", "census", "creatures", "births", "deaths", "species"];

/** A world's tables, each marked if it lacks rows. */
function Downloads({ folder, whose }: { folder: string; whose?: string }) {
  const [starts, setStarts] = useState<Record<string, number>>({});
  const [checks, setChecks] = useState(0);
  useEffect(() => {
    let wanted = true;
    completeFrom(folder).then(
      (found) => wanted && setStarts(found),
      () => {}, // a download says what is wrong
    );
    return () => {
      wanted = false;
    };
  }, [folder, forked.value, checks]);
  const label = (table: string) => (whose ? `${whose} ${table}` : titled(table));
  // The server lists further tables for a world that has them, such as one with loci.
  const tables = [...new Set([...TABLES, ...Object.keys(starts)])];
  const partial = tables.filter((table) => starts[table] > 0);
  return (
    <>
      <div class="pair" onClickCapture={() => setChecks(checks + 1)}>
        {tables.map((table) => (
          <Download
            key={table}
            path={`${folder}/${table}.csv`}
            label={partial.includes(table) ? `${label(table)} (partial)` : label(table)}
          />
        ))}
      </div>
      {partial.length > 0 && (
        <p class="aside">
          Some early rows are missing, as this world's save came without them or one of its files is
          damaged.{" "}
          {partial
            .map((table) => `${label(table)}: whole from ${clock(Math.ceil(starts[table]))}.`)
            .join(" ")}
        </p>
      )}
    </>
  );
}

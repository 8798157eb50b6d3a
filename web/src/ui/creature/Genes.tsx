import { useState } from "preact/hooks";
import { apply } from "../../game";
import type { Gene, GeneInfo, Portrait } from "../../net/protocol";
import { allows, FORBIDDEN, tint } from "../../state";
import { counted, geneFigure, geneLabel, isCurveGene } from "../../words";
import { Icon } from "../kit/Icon";
import { Slider } from "../kit/Slider";
import { Key, PARENT_STYLES } from "./Key";

const WIDTH = 240;
const HEIGHT = 26;
const SLIDER_STEPS = 100;

export function Genes({ who, infos }: { who: Portrait; infos: GeneInfo[] }) {
  const [editing, setEditing] = useState(false);
  const [everything, setEverything] = useState(false);
  const hidden = who.genes.filter(({ name }) => isCurveGene(name)).length;
  return (
    <>
      {who.genotypes.length > 0 && <Alleles who={who} />}
      <div class="row">
        <p class="aside grow">The bars are all the living of its kind.</p>
        {who.now && (
          <button
            type="button"
            aria-pressed={editing}
            disabled={!allows("edit")}
            title={allows("edit") ? undefined : FORBIDDEN}
            onClick={() => setEditing(!editing)}
          >
            Edit genome
          </button>
        )}
      </div>
      <Key who={who} />
      <ul class="column">
        {who.genes.map((gene) => {
          const info = infos.find(({ name }) => name === gene.name);
          const shown = info && (everything || !isCurveGene(gene.name));
          return (
            shown && (
              <Row
                key={gene.name}
                id={who.id}
                gene={gene}
                info={info}
                editing={editing && !!who.now}
              />
            )
          );
        })}
      </ul>
      {hidden > 0 && (
        <button type="button" aria-expanded={everything} onClick={() => setEverything(!everything)}>
          {everything ? "Hide" : "Show"} the {counted(hidden, "gene")} of personality
        </button>
      )}
    </>
  );
}

function Alleles({ who }: { who: Portrait }) {
  return (
    <table class="alleles">
      <thead>
        <tr>
          <th>Locus</th>
          <th>Its alleles</th>
          {who.parents.map(({ id, name }) => (
            <th key={id}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {who.genotypes.map(({ locus, alleles, parents }) => (
          <tr key={locus}>
            <th scope="row">{geneLabel(locus)}</th>
            <td>
              <b>{alleles}</b>
            </td>
            {who.parents.map(({ id }, at) => (
              <td key={id}>{parents[at] ?? "not known"}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Sentences on what lies behind a gene's value. */
function heredity({ name, copies, genotypic }: Gene, { loci }: GeneInfo): string[] {
  const figure = geneFigure(name);
  const made = loci.map((locus) => geneLabel(locus).toLowerCase()).join(", ");
  return [
    made && `Its alleles for ${made} set it, so it can't be edited.`,
    copies.length > 0 && `Its two copies are ${copies.map(figure).join(" and ")}.`,
    genotypic !== null && `It inherited ${figure(genotypic)}, and the rest is environment.`,
  ].filter((it): it is string => !!it);
}

function Row({
  id,
  gene,
  info,
  editing,
}: {
  id: number;
  gene: Gene;
  info: GeneInfo;
  editing: boolean;
}) {
  const { name } = gene;
  const [low, high] = info.range;
  const figure = geneFigure(name);
  const tinted = tint.value === name;
  return (
    <li class="gene">
      <div class="grow">
        <p class="row">
          <b class="grow">{geneLabel(name)}</b>
          <b>{figure(gene.value)}</b>
          <span class="aside">mean {figure(gene.mean)}</span>
        </p>
        <Histogram gene={gene} info={info} />
        <p class="row aside ends">
          <span class="grow">least possible {figure(low)}</span>
          most possible {figure(high)}
        </p>
        {editing && !info.loci.length && (
          <Slider
            label={geneLabel(name)}
            min={low}
            max={high}
            step={Number(((high - low) / SLIDER_STEPS).toPrecision(9))}
            value={gene.value}
            format={figure}
            onSlide={(value, continues) =>
              apply({ command: "edit", id, genes: { [name]: value } }, continues)
            }
          />
        )}
        <p class="aside">{[info.about, ...heredity(gene, info), ...info.limits].join(" ")}</p>
      </div>
      <button
        type="button"
        class="plain"
        aria-label={`Colour the map by ${geneLabel(name).toLowerCase()}`}
        title="Colour the map by this gene"
        aria-pressed={tinted}
        onClick={() => (tint.value = tinted ? null : name)}
      >
        <Icon name="palette" />
      </button>
    </li>
  );
}

function Histogram({ gene, info }: { gene: Gene; info: GeneInfo }) {
  const [low, high] = info.range;
  const figure = geneFigure(gene.name);
  const most = Math.max(1, ...gene.histogram);
  const bin = WIDTH / gene.histogram.length;
  const bars = gene.histogram.map(
    (count, at) => `M${at * bin} ${HEIGHT}v${(-HEIGHT * count) / most}h${bin - 1}V${HEIGHT}z`,
  );
  const mark = (value: number) => `M${(WIDTH * (value - low)) / (high - low || 1)} 0V${HEIGHT}`;
  const parents = gene.parents.length
    ? `; its parents have ${gene.parents.map(figure).join(" and ")}`
    : "";
  return (
    <svg
      viewBox={`-2 -1 ${WIDTH + 4} ${HEIGHT + 3}`}
      role="img"
      aria-label={`From ${figure(low)} to ${figure(high)}${parents}`}
    >
      <path class="bars" d={`${bars.join("")}M0 ${HEIGHT}h${WIDTH}v1H0z`} />
      {PARENT_STYLES.map((style, at) => {
        const theirs = gene.parents[at];
        return theirs != null && <path key={style} class={style} d={mark(theirs)} />;
      })}
      <path class="own" d={mark(gene.value)} />
    </svg>
  );
}

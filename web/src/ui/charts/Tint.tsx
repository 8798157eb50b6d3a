import { css, viridis } from "../../art/colour";
import { areaOf } from "../../geometry";
import type { GeneInfo } from "../../net/protocol";
import { genes, tint } from "../../state";
import { geneFigure, geneLabel } from "../../words";
import { Choice } from "../kit/Choice";
import { IconButton } from "../kit/Icon";
import { usePolled } from "../kit/polling";

const LEGEND_MS = 1000;
const NOWHERE = areaOf({ left: -1, top: -1, right: -1, bottom: -1 });
const RAMP = [0, 0.25, 0.5, 0.75, 1].map((share) => css(viridis(share)));

export function TintChoice() {
  return (
    <Choice
      label="Colour the map by"
      none="Their own colours"
      value={tint.value}
      options={genes.value.map(({ name }) => [name, geneLabel(name)])}
      onChoose={(name) => (tint.value = name || null)}
    />
  );
}

export function TintLegend() {
  const gene = genes.value.find(({ name }) => name === tint.value);
  return gene ? <Legend key={gene.name} gene={gene} /> : null;
}

function Legend({ gene }: { gene: GeneInfo }) {
  const ends = usePolled("frame", { area: NOWHERE, tint: gene.name }, LEGEND_MS)?.moment;
  return (
    <section class="card row tint" aria-label="Map colours" title={gene.about}>
      <div>
        <b>{geneLabel(gene.name)}</b>
        <p class="row aside">
          {ends && geneFigure(gene.name)(ends.tint_low[0])}
          <span class="ramp" style={{ background: `linear-gradient(90deg, ${RAMP.join()})` }} />
          {ends && geneFigure(gene.name)(ends.tint_high[0])}
        </p>
      </div>
      <IconButton icon="close" label="Stop colouring the map" onClick={() => (tint.value = null)} />
    </section>
  );
}

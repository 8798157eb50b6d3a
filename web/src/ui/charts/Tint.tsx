import { rampColour } from "../../stage/ramp";
import { tint } from "../../state";
import { genes } from "../facts";
import { Choice } from "../kit/Choice";
import { IconButton } from "../kit/Icon";
import { figure, titled } from "../words";

const RAMP = [0, 0.25, 0.5, 0.75, 1].map(
  (share) => `#${rampColour(share).toString(16).padStart(6, "0")}`,
);

export function TintChoice() {
  return (
    <Choice
      label="Colour the map by"
      none="Their own colours"
      value={tint.value}
      options={genes.value.map(({ name }) => name)}
      onChoose={(name) => (tint.value = name || null)}
    />
  );
}

export function TintLegend() {
  const gene = genes.value.find(({ name }) => name === tint.value);
  if (!gene) return null;
  return (
    <section class="card row tint" aria-label="Map colours" title={gene.about}>
      <div>
        <b>{titled(gene.name)}</b>
        <p class="row aside">
          {figure(gene.low)}
          <span class="ramp" style={{ background: `linear-gradient(90deg, ${RAMP.join()})` }} />
          {figure(gene.high)}
        </p>
      </div>
      <IconButton icon="close" label="Stop colouring the map" onClick={() => (tint.value = null)} />
    </section>
  );
}

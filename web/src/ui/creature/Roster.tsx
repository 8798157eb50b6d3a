import { effect, signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { iconUrl } from "../../art/icons";
import type { Listed } from "../../net/protocol";
import { game, genes } from "../../state";
import { clock, figure, geneFigure, geneLabel, named, titled } from "../../words";
import { Avatar } from "../kit/Avatar";
import { Choice } from "../kit/Choice";
import { usePolled } from "../kit/polling";
import { follow } from "../panels";
import { allSpecies } from "../species/list";

const ROSTER_MS = 1500;
const PAGE = 40;
const MOST = 500;

/** The sorting and filter last while the panel is closed, as a breeder keeps coming back to them. */
const query = signal<{ gene?: string; species?: number }>({});
effect(() => {
  if (game.value) query.value = {};
});

export function Roster() {
  const [limit, setLimit] = useState(PAGE);
  const { gene, species } = query.value;
  const roster = usePolled("roster", { gene, species, limit }, ROSTER_MS);
  const offered = allSpecies.value.filter(({ id, population }) => population || id === species);
  return (
    <div class="column">
      <div class="pair">
        <Choice
          label="Sort by"
          none="Age"
          value={gene ?? null}
          options={genes.value.map(({ name }) => [name, geneLabel(name)])}
          onChoose={(name) => (query.value = { species, gene: name || undefined })}
        />
        <Choice
          label="Species"
          none="All"
          value={String(species ?? "")}
          options={offered.map(({ id, name }) => [String(id), name])}
          onChoose={(id) => (query.value = { gene, species: id ? Number(id) : undefined })}
        />
      </div>
      {gene && <p class="aside">{genes.value.find(({ name }) => name === gene)?.about}</p>}
      {roster?.total === 0 && (
        <p class="aside">None are alive. Rewind, or {named("release")} some more.</p>
      )}
      <ul class="spread" aria-label="Creatures">
        {roster?.creatures.map((creature) => (
          <Row key={creature.id} creature={creature} gene={gene} />
        ))}
      </ul>
      {roster && roster.total > limit && limit < MOST && (
        <button type="button" onClick={() => setLimit(Math.min(2 * limit, MOST))}>
          Show more of the {figure(roster.total)}
        </button>
      )}
    </div>
  );
}

function Row({ creature, gene }: { creature: Listed; gene?: string }) {
  const { id, name, look, stage, species_name, age, value, unready } = creature;
  return (
    <li>
      <button type="button" class="item listed" onClick={() => follow(id)}>
        <Avatar look={look} size={42} egg={stage === "egg"} />
        <span class="grow">
          <span class="name">{name}</span>
          <span class="aside">
            {titled(stage)} · <i>{species_name}</i>
          </span>
        </span>
        {!unready && <img src={iconUrl("heart")} alt="Ready for a mate" title="Ready for a mate" />}
        <b>{gene && value !== null ? geneFigure(gene)(value) : clock(age)}</b>
      </button>
    </li>
  );
}

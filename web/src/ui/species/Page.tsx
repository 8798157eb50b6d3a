import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { spriteSheet } from "../../art/spriteSheet";
import { request } from "../../game";
import type { Species, SpeciesPage, Tally, WorldInfo } from "../../net/protocol";
import { saveAs } from "../../net/transfer";
import { emit } from "../../playerEvents";
import { marked, status } from "../../state";
import { capitalised, clock, figure, generation, percent, spaced } from "../../words";
import { Plot } from "../charts/Plot";
import { Avatar } from "../kit/Avatar";
import { Fold } from "../kit/Fold";
import { Icon } from "../kit/Icon";
import { NameField } from "../kit/NameField";
import { usePolled, useSettled } from "../kit/polling";
import { followAll, showOnMap, showSpecies, stopFollowing, unmark } from "../panels";
import { Changes } from "./Changes";
import { Diet } from "./Diet";
import { summary } from "./list";
import { isFollowingMarked } from "./Marked";

const PAGE_MS = 1000;
const WHY_MS = 10_000;
const MAX_TALLIES = 3;

/** It changes when time jumps, a name is given, or a species comes or goes. */
const chronicleVersion = computed(() => status.value?.chronicle_version);

export function Page({ id, world }: { id: number; world: WorldInfo }) {
  const page = usePolled("species", { id }, PAGE_MS);
  const why = usePolled("why_species", { id }, WHY_MS, useSettled(chronicleVersion.value));
  useEffect(() => {
    if (page) emit({ what: "met", species: page.species });
  }, [page?.species.id, page?.species.is_killer]);
  if (page === undefined) return null;
  if (page === null) {
    return (
      <div class="column">
        <p>This species has not appeared yet, at this moment.</p>
        <button type="button" onClick={() => showSpecies(null)}>
          All species
        </button>
      </div>
    );
  }
  const genes = world.kinds.find(({ name }) => name === page.species.kind)?.genes ?? [];
  return (
    <div class="spread">
      <div class="column vitals">
        <Heading page={page} />
        <Descent page={page} />
        {page.species.population > 0 && <OnTheMap id={id} />}
        {why && (
          <p class="row doing reason" role="note" aria-label="Why">
            <Icon name="why" />
            {why.text}
          </p>
        )}
      </div>
      <div>
        <Fold name="changes" title="What changed" icon="genes">
          <Changes changes={page.genes} infos={genes} />
        </Fold>
        {why && why.changes.length > 1 && (
          <Fold name="reasons" title="Why each changed" icon="why">
            {why.changes.map(({ gene, text }) => (
              <p key={gene} class="reason">
                {text}
              </p>
            ))}
          </Fold>
        )}
        <Fold name="diet" title="Food and enemies" icon="leaf">
          <Diet page={page} />
        </Fold>
        <Fold name="numbers" title="Home and numbers" icon="charts">
          <Numbers page={page} />
          <Plot query={{ chart: "species", species: id }} large={false} />
        </Fold>
        <Export species={page.species} />
      </div>
    </div>
  );
}

function Heading({ page: { species } }: { page: SpeciesPage }) {
  const { id, name, population } = species;
  async function rename(name: string): Promise<void> {
    if (await request("rename_species", { id, name })) emit({ what: "named a species" });
  }
  return (
    <header class="row heading">
      <div class="grow">
        <NameField name={name} onSave={rename} />
        <p class="aside">
          {capitalised(summary(species))}
          {population > 0 && ` · ${figure(population)} alive`}
        </p>
      </div>
      <button type="button" aria-label="All species" onClick={() => showSpecies(null)}>
        <Icon name="list" />
        All
      </button>
    </header>
  );
}

/** Its ancestor's portrait, and its own. */
function Descent({ page: { species, ancestor } }: { page: SpeciesPage }) {
  return (
    <div class="descent">
      <figure aria-label="Ancestor">
        <Avatar look={ancestor.look} size={92} />
        <figcaption class="aside">
          {ancestor.id === species.id ? (
            "As it was"
          ) : (
            <button type="button" class="link" onClick={() => showSpecies(ancestor.id)}>
              <bdi>{ancestor.name}</bdi>
            </button>
          )}{" "}
          at {clock(ancestor.time)}
        </figcaption>
      </figure>
      <Icon name="next" />
      <figure>
        <Avatar look={species.look} size={120} gone={species.population === 0} />
        <figcaption class="aside">{species.population ? "Now" : "At its end"}</figcaption>
      </figure>
    </div>
  );
}

function OnTheMap({ id }: { id: number }) {
  const isMarked = marked.value?.species === id;
  const isFollowed = isMarked && isFollowingMarked();
  return (
    <div class="pair">
      <button
        type="button"
        aria-pressed={isMarked}
        onClick={() => (isMarked ? unmark() : showOnMap({ species: id }))}
      >
        <Icon name="pin" />
        Show on map
      </button>
      <button
        type="button"
        aria-pressed={isFollowed}
        onClick={() => (isFollowed ? stopFollowing() : followAll({ species: id }))}
      >
        <Icon name="follow" />
        Follow
      </button>
    </div>
  );
}

function Export({ species: { name, look } }: { species: Species }) {
  return (
    <button
      type="button"
      title="A picture with a row of frames for each pose"
      onClick={async () => saveAs(`${name}-sprites.png`, await spriteSheet(look))}
    >
      <Icon name="download" />
      Export sprite sheet
    </button>
  );
}

const total = (tallies: Tally[]) => tallies.reduce((sum, { count }) => sum + count, 0);

/** "lowland 70%, thicket 30%" */
function shares(tallies: Tally[]): string {
  return tallies
    .slice(0, MAX_TALLIES)
    .map(({ name, count }) => `${spaced(name)} ${percent(count / total(tallies))}`)
    .join(", ");
}

function Numbers({ page }: { page: SpeciesPage }) {
  const facts = {
    Habitat: shares(page.habitat),
    Appeared: clock(page.species.appeared),
    Generation: page.generation === null ? "" : generation(page.generation),
    "Most alive": figure(page.peak),
    Births: figure(page.births),
    Deaths: figure(total(page.deaths)),
    Causes: shares(page.deaths),
  };
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, words]) => words)
        .map(([fact, words]) => (
          <div key={fact}>
            <dt class="aside">{fact}</dt>
            <dd>{capitalised(words)}</dd>
          </div>
        ))}
    </dl>
  );
}

import "./chronicle.css";
import { computed } from "@preact/signals";
import { useState } from "preact/hooks";
import { control } from "../../game";
import type { Entry } from "../../net/protocol";
import { status } from "../../state";
import { clock, figure } from "../../words";
import type { IconName } from "../kit/drawings";
import { Icon } from "../kit/Icon";
import { follow, goTo, showSpecies } from "../panels";
import { entries } from "./entries";

const ICONS: Record<string, IconName | undefined> = {
  birth: "egg",
  generation: "family",
  species: "star",
  merger: "branch",
  extinction: "bone",
  death: "stone",
  challenge: "goals",
  change: "hand",
  crash: "warning",
  kill: "paw",
  killer: "paw",
};

/** Lines shown at first, and added by each press for more. */
const PAGE = 200;

const firstTick = computed(() => status.value?.first_tick ?? 0);

export function Chronicle() {
  const [shown, setShown] = useState(PAGE);
  if (!entries.value.length) {
    return (
      <p class="aside">
        Nothing has been written yet. First births, new species and extinctions will appear here.
      </p>
    );
  }
  const earlier = Math.max(0, entries.value.length - shown);
  const lines = entries.value
    .slice(earlier)
    .map((entry, at) => <Line key={earlier + at} entry={entry} />);
  return (
    <>
      <ol class="chronicle" aria-label="Entries, the latest first">
        {lines.reverse()}
      </ol>
      {earlier > 0 && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show earlier entries ({figure(earlier)} more)
        </button>
      )}
    </>
  );
}

function Line({ entry }: { entry: Entry }) {
  const { x, y, creature, species, tick } = entry;
  const place = x !== null && y !== null ? { x, y } : null;
  const isOfSpecies = species !== null && entry.what !== "kill";
  const reachable = tick >= firstTick.value;
  async function rewind(): Promise<void> {
    await control("seek", { tick });
    if (place) goTo(place);
  }
  const story = (
    <>
      <Icon name={ICONS[entry.what] ?? "chronicle"} />
      <span class="grow">{entry.text}</span>
    </>
  );
  return (
    <li class={`row ${entry.what}`}>
      {place ? (
        <button type="button" class="item" title="Go to the place" onClick={() => goTo(place)}>
          {story}
        </button>
      ) : (
        <p class="row grow">{story}</p>
      )}
      {isOfSpecies && (
        <button
          type="button"
          class="stacked"
          title="Open its page"
          onClick={() => showSpecies(species)}
        >
          <Icon name="species" />
          Species
        </button>
      )}
      {creature !== null && !isOfSpecies && (
        <button
          type="button"
          class="stacked"
          title="Find this creature, and follow it"
          onClick={() => follow(creature)}
        >
          <Icon name="creature" />
          Meet
        </button>
      )}
      <button
        type="button"
        class="stacked"
        aria-label={`Rewind to ${clock(entry.time)}`}
        title={reachable ? "Rewind to this moment" : "The timeline no longer reaches this far back"}
        disabled={!reachable}
        onClick={rewind}
      >
        <Icon name="rewind" />
        {clock(entry.time)}
      </button>
    </li>
  );
}

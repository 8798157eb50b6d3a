/** The card of Skip ahead, and going to the news when it ends. */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Entry, SkipProgress } from "../../net/protocol";
import { game, status } from "../../state";
import { clock, figure } from "../../words";
import { focusOnMap } from "../keyboard";
import { Avatar } from "../kit/Avatar";
import { Icon, IconButton } from "../kit/Icon";
import { Meter } from "../kit/Meter";
import { diagram, follow, followAll, goTo, showSpecies, stopFollowing } from "../panels";
import { livingSpecies } from "../species/list";
import { isSkipping, toggleSkip } from "./speeds";

const MAX_PORTRAITS = 9;
const AWAITED = "Until a new species, a first kill or an extinction.";

const HEADLINES: Partial<Record<Entry["what"], string>> = {
  species: "A new species",
  kill: "The first kill",
  killer: "A killer",
  extinction: "An extinction",
};

/** Tells one skip from another. */
const skipKey = computed(() => status.value?.skip && `${game.value} ${status.value.skip.began}`);
const dismissed = signal<string | null>(null);

function goToNews({ what, x, y, species, creature }: Entry): void {
  if (what !== "kill") showSpecies(species);
  if (diagram.peek()) return; // the player is watching the news arrive there
  if (x !== null && y !== null) goTo({ x, y });
  if (what === "kill" && creature !== null) follow(creature);
  else if (what !== "extinction" && species !== null) followAll({ species });
}

export function watchSkips(): void {
  // At that speed, the camera would leap from one short life to the next.
  isSkipping.subscribe((isOn) => isOn && stopFollowing());
  let visited: string | null | undefined;
  effect(() => {
    const [key, skip] = [skipKey.value, status.value?.skip];
    if (!skip?.is_over) visited = dismissed.value = null;
    if (!skip?.is_over || key === visited) return;
    visited = key;
    untracked(() => skip.news && goToNews(skip.news));
  });
}

export function SkipCard() {
  const skip = skipKey.value && skipKey.value !== dismissed.value && status.value?.skip;
  if (!skip) return null;
  return (
    <section class="card column skipping" aria-label="Skip ahead">
      <div class="row">
        <Icon name={skip.news ? "star" : "skip"} class="emblem" />
        <div class="grow" aria-live="polite">
          <h2>{headline(skip)}</h2>
          <p class="aside">{story(skip)}</p>
        </div>
        {/* One button for both, so that it keeps the focus. */}
        <button type="button" class={skip.is_over ? "primary" : undefined} onClick={toggleSkip}>
          {skip.is_over ? "Skip again" : "Stop"}
        </button>
        {skip.is_over && <IconButton icon="close" label="Close" onClick={dismiss} />}
      </div>
      {isSkipping.value && <Progress skip={skip} />}
    </section>
  );
}

function dismiss(): void {
  dismissed.value = skipKey.peek() ?? null;
  focusOnMap();
}

function headline({ is_over, news }: SkipProgress): string {
  if (!is_over) return "Skipping ahead…";
  return news ? `${HEADLINES[news.what]}, at ${clock(news.time)}` : "No news";
}

function story({ is_over, news, began, limit }: SkipProgress): string {
  if (!is_over) return AWAITED;
  return news?.text ?? `Nothing happened in ${clock(limit - began)}. Try changing the land.`;
}

function Progress({ skip: { began, limit } }: { skip: SkipProgress }) {
  const skipped = (status.value?.time ?? began) - began;
  const shown = diagram.value ? [] : livingSpecies.value.slice(-MAX_PORTRAITS);
  return (
    <>
      <div class="row aside">
        <div class="grow">
          <Meter label="Time skipped" share={skipped / (limit - began)} />
        </div>
        {clock(skipped)} of at most {clock(limit - began)}
      </div>
      {shown.length > 0 && (
        <ul aria-label="Living species">
          {shown.map(({ id, name, look, population }) => (
            <li key={id} class="kin">
              <Avatar look={look} size={shown.length > 5 ? 56 : 96} />
              <span>{name}</span>
              <small>{figure(population)}</small>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

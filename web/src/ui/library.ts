/** The scenarios and saved games, and travelling between them. */

import { computed, signal } from "@preact/signals";
import { enter, peek } from "../game";
import type { Library } from "../net/protocol";
import { notice, setting } from "../state";

/** The wild booms at first. Once that has passed, a first change shows plainly on the charts. */
const SETTLING_TICKS = 1800;

export const library = signal<Library | null>(null);

export const challenges = computed(
  () =>
    library.value?.scenarios.flatMap(({ name, challenge }) =>
      challenge ? [{ ...challenge, name, won: library.value?.won.includes(name) ?? false }] : [],
    ) ?? [],
);

/** The first that is not won, other than the one being played. */
export const nextChallenge = computed(() =>
  challenges.value.find(({ name, won }) => !won && name !== setting.value?.scenario),
);

export async function refreshLibrary(): Promise<void> {
  library.value = (await peek("library", {})) ?? library.peek();
}

/** Continue the latest game of a scenario, or else start one. */
export async function visit(scenario: string): Promise<void> {
  if (setting.peek()?.scenario === scenario) return;
  await refreshLibrary();
  const latest = library.peek()?.games.find((card) => card.scenario === scenario);
  if (latest && (await enter("join", { game: latest.game }))) return;
  const isWild = scenario === "wild";
  if (isWild) notice.value = { text: "The wild is waking up…", tone: "news" };
  await enter("start", { scenario, ticks: isWild ? SETTLING_TICKS : 0 });
}

/** The scenarios and saved games. */

import { computed, signal } from "@preact/signals";
import { tryAsk } from "../game";
import type { GameCard, Library } from "../net/protocol";
import { setting } from "../state";
import { titled } from "../words";

export const library = signal<Library | null>(null);

/** That of the world on show. */
export const currentCard = computed(() =>
  library.value?.games.find((card) => card.game === setting.value?.game),
);

export const challenges = computed(
  () =>
    library.value?.scenarios.flatMap(({ name, challenge }) =>
      challenge ? [{ ...challenge, name, won: library.value?.won.includes(name) ?? false }] : [],
    ) ?? [],
);

// Where a file's name can't spell the title.
const SPELT: Record<string, string> = {
  "breeders-equation": "Breeder's equation",
  "hardy-weinberg": "Hardy-Weinberg",
  "species-area": "Species and area",
};

/** The title of a shipped textbook experiment, or null for any other scenario. */
export function classicTitle(scenario: string): string | null {
  const rest = /^classic-(.+)/.exec(scenario)?.[1];
  return rest ? (SPELT[rest] ?? titled(rest)) : null;
}

/** The first that is not won, other than the one being played. */
export const nextChallenge = computed(() =>
  challenges.value.find(({ name, won }) => !won && name !== setting.value?.scenario),
);

export async function refreshLibrary(): Promise<void> {
  library.value = (await tryAsk("library", {})) ?? library.peek();
}

/** The player's own world of this scenario to go on with: never a challenge that is over. */
export function latestOf(scenario: string): GameCard | undefined {
  return library.value?.games.find(
    (card) => card.mine && card.scenario === scenario && (card.outcome ?? "playing") === "playing",
  );
}

/** Every species of the world as it stands, kept fresh for all the panels. */

import { computed, signal } from "@preact/signals";
import { poll, tryAsk } from "../../game";
import type { Ancestor, Species, WorldInfo } from "../../net/protocol";
import { game, status } from "../../state";
import { clock, spaced } from "../../words";

const LOOK_MS = 600;

export const allSpecies = signal<Species[]>([]);
export const founders = signal<Ancestor[]>([]);
/** By kind. A sum over the species would fall short, as only so many are listed. */
export const populations = signal<number[]>([]);
export const livingSpecies = computed(() => allSpecies.value.filter((it) => it.population > 0));

export function speciesOf(id: number | null | undefined): Species | undefined {
  return allSpecies.value.find((it) => it.id === id);
}

export function pollSpecies(): void {
  let read = "";
  game.subscribe(() => {
    allSpecies.value = [];
    populations.value = [];
    read = "";
  });
  poll(LOOK_MS, async () => {
    const now = status.peek();
    const state = [now?.tick, now?.population, now?.chronicle_version].join();
    const tree = now && state !== read && (await tryAsk("tree", {}));
    if (!tree || now.game !== game.peek()) return;
    founders.value = tree.founders;
    populations.value = tree.populations;
    allSpecies.value = tree.species;
    read = state;
  });
}

/** What a world's creatures are counted by, unless the player chooses. */
export function groupingOf({ kinds, role }: WorldInfo): "species" | "kinds" {
  return kinds.length === 1 && role === "ecologist" ? "species" : "kinds";
}

/** How it lives, or how it ended: "eats moss", or "died out at 4:20". */
export function summary({ extinct, merged_into, is_killer, staple, kind }: Species): string {
  if (extinct === null)
    return is_killer ? "killer" : staple ? `eats ${spaced(staple)}` : spaced(kind);
  if (merged_into === null) return `died out at ${clock(extinct)}`;
  return `blended into ${speciesOf(merged_into)?.name ?? "another"}`;
}

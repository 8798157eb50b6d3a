/** Which panels are open, and the ways in which one leads to another. */

import { batch, signal } from "@preact/signals";
import { tryAsk } from "../game";
import { destination, following, selected } from "../state";

export type Tab = "creature" | "charts" | "chronicle" | "goals";

const CLOSE_UP_TILES = 22;

/** Null while the side panel is put away. */
export const tab = signal<Tab | null>("creature");
export const dialog = signal<"files" | "class" | "help" | null>(null);
export const climateShown = signal(false);

const folds = signal<Record<string, boolean>>({ family: true, population: true, deaths: true });

export function isUnfolded(name: string): boolean {
  return folds.value[name] ?? false;
}

export function unfold(name: string, open = true): void {
  folds.value = { ...folds.value, [name]: open };
}

export function goTo({ x, y }: { x: number; y: number }): void {
  following.value = false;
  destination.value = { x, y, across: CLOSE_UP_TILES };
}

/** Open a creature's page and, if it lives, go with it. */
export async function follow(id: number, across = CLOSE_UP_TILES): Promise<void> {
  batch(() => {
    selected.value = id;
    tab.value = "creature";
  });
  // The stage knows only of the creatures in view, so it must be told where this one is.
  const now = await tryAsk("glance", { id });
  if (selected.peek() !== id) return;
  following.value = !!now;
  if (now) destination.value = { x: now.x, y: now.y, across };
}

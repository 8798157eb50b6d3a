/** Which panels are open, and the ways in which one leads to another. */

import { batch, signal } from "@preact/signals";
import { tryAsk } from "../game";
import { destination, following, type Marked, marked, selected, setting } from "../state";

export type Tab = "creature" | "species" | "charts" | "chronicle" | "goals";

const CLOSE_UP_TILES = 22;

/** Null while the side panel is put away. */
export const tab = signal<Tab | null>("creature");
export const dialog = signal<"files" | "class" | "help" | null>(null);
/** The species whose page is open. */
export const openSpecies = signal<number | null>(null);
/** The diagram that lies over the map. */
export const diagram = signal<"web" | "tree" | null>(null);
export const climateShown = signal(false);

const folds = signal<Record<string, boolean>>({
  family: true,
  population: true,
  deaths: true,
  changes: true,
  diet: true,
  numbers: true,
});

export function isUnfolded(name: string): boolean {
  return folds.value[name] ?? false;
}

export function unfold(name: string, open = true): void {
  folds.value = { ...folds.value, [name]: open };
}

export function goTo({ x, y }: { x: number; y: number }): void {
  following.value = false;
  diagram.value = null;
  destination.value = { x, y, across: CLOSE_UP_TILES };
}

/** Open a creature's page and, if it lives, go with it. */
export async function follow(id: number, across = CLOSE_UP_TILES): Promise<void> {
  batch(() => {
    selected.value = id;
    diagram.value = null;
    tab.value = "creature";
  });
  // The stage knows only of the creatures in view, so it must be told where this one is.
  const now = await tryAsk("glance", { id });
  if (selected.peek() !== id) return;
  following.value = !!now;
  if (now) destination.value = { x: now.x, y: now.y, across };
}

export function showSpecies(id: number | null): void {
  batch(() => {
    openSpecies.value = id;
    tab.value = "species";
  });
}

/** Mark them, and draw back to show the whole map. */
export function showOnMap(group: Marked): void {
  const { width = 0, height = 0 } = setting.peek() ?? {};
  batch(() => {
    marked.value = group;
    diagram.value = null;
    following.value = false;
    destination.value = { x: width / 2, y: height / 2, across: Infinity };
  });
}

/** Mark them, and go with their thickest crowd. */
export function followAll(group: Marked): void {
  batch(() => {
    marked.value = group;
    selected.value = diagram.value = null;
    following.value = true;
  });
}

export function stopFollowing(): void {
  following.value = false;
}

export function unmark(): void {
  marked.value = null;
  if (selected.peek() === null) following.value = false;
}

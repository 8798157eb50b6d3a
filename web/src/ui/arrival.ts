/** What the panels do on entering a world, and when a creature is picked. */

import { effect, untracked } from "@preact/signals";
import { announce } from "../deeds";
import { peek } from "../game";
import type { Listed, Setting } from "../net/protocol";
import { selected, setting } from "../state";
import { game, outcome } from "./facts";
import { refreshLibrary } from "./library";
import { climateShown, tab } from "./panels";

/** The hungriest adult that is awake, as it will be glad of a first apple. */
function host(creatures: Listed[]): Listed | undefined {
  const fullness = ({ needs, pose }: Listed) =>
    (needs.find(({ name }) => name === "hunger")?.level ?? 0) + (pose === "sleep" ? 1 : 0);
  const adults = creatures.filter(({ stage }) => stage === "adult");
  return adults.sort((a, b) => fullness(a) - fullness(b))[0] ?? creatures[0];
}

async function arrive(world: Setting): Promise<void> {
  const wild = world.role === "ecologist";
  tab.value = wild ? "charts" : "creature";
  climateShown.value = wild;
  if (wild) return announce({ what: "entered the wild" });
  const roster = await peek("roster", {});
  if (roster && game.peek() === world.game) selected.value ??= host(roster.creatures)?.id ?? null;
}

export function greetArrivals(): void {
  effect(() => {
    const world = game.value && setting.peek();
    if (world) untracked(() => arrive(world));
  });
  effect(() => {
    if (outcome.value || game.value) untracked(refreshLibrary);
  });
  effect(() => {
    if (selected.value !== null && tab.peek()) tab.value = "creature";
  });
}

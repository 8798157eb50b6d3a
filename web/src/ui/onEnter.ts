/** What the panels do on entering a world, and when a creature is picked. */

import { effect, untracked } from "@preact/signals";
import { tryAsk } from "../game";
import { distance, type Point } from "../geometry";
import type { Frame, Listed, WorldInfo } from "../net/protocol";
import { emit } from "../playerEvents";
import {
  covered,
  destination,
  following,
  game,
  isTerraced,
  outcome,
  selected,
  setting,
  worldName,
} from "../state";
import { refreshLibrary } from "./library";
import { climateShown, diagram, openSpecies, stopFollowing, tab } from "./panels";

const NEAR_TILES = 5;
/** In choosing the first creature, each apple near it counts as this many neighbours. */
const WORTH_OF_FOOD = 2;
const MAX_FOOD = 3;
/** One that is fuller than this would refuse the first apple. */
const HUNGRY = 0.72;
/** A garden with this few creatures opens on them all, below a challenge's card. */
const FEW = 4;
const MARGIN_TILES = 3;
const CARD_PIXELS = 190;
const CLOSEST_PIXELS_A_TILE = 60;

/** The adult to open on: a hungry one in good company, with food at hand. */
function firstToSelect(
  creatures: Listed[],
  { things }: Frame,
  world: WorldInfo,
): Listed | undefined {
  const foods = [...things.thing.keys()]
    .filter((row) => world.things[things.thing[row]].diet === "plants")
    .map((row) => ({ x: things.x[row], y: things.y[row] }));
  function appeal(creature: Listed): number {
    const near = (others: Point[]) =>
      others.filter((other) => distance(other, creature) < NEAR_TILES).length;
    return near(creatures) + WORTH_OF_FOOD * Math.min(near(foods), MAX_FOOD);
  }
  const adults = creatures.filter(({ stage }) => stage === "adult");
  const hungry = adults.filter(({ needs }) =>
    needs.some(({ name, level }) => name === "hunger" && level < HUNGRY),
  );
  return (hungry.length ? hungry : adults).sort((a, b) => appeal(b) - appeal(a))[0] ?? creatures[0];
}

function frameAll(creatures: Listed[]): void {
  const [x, y] = (["x", "y"] as const).map((axis) => {
    const all = creatures.map((creature) => creature[axis]);
    const [least, most] = [Math.min(...all), Math.max(...all)];
    return { middle: (least + most) / 2, tiles: most - least + 2 * MARGIN_TILES };
  });
  const { left, top, right, bottom } = covered.peek();
  const scale = Math.min(
    CLOSEST_PIXELS_A_TILE,
    Math.max(innerWidth - left - right, CARD_PIXELS) / x.tiles,
    Math.max(innerHeight - top - bottom - CARD_PIXELS, CARD_PIXELS) / y.tiles,
  );
  destination.value = {
    x: x.middle,
    y: y.middle - CARD_PIXELS / 2 / scale,
    across: innerWidth / scale,
  };
}

async function onEnter(world: WorldInfo): Promise<void> {
  const wild = world.role === "ecologist";
  const radiates = world.scenario === "origins" || isTerraced(world);
  tab.value = radiates ? "species" : wild ? "charts" : "creature";
  openSpecies.value = diagram.value = null;
  climateShown.value = world.scenario === "wild";
  if (world.scenario === "wild") emit({ what: "entered the wild" });
  if (wild) return;
  const [roster, frame] = await Promise.all([tryAsk("roster", {}), tryAsk("frame", {})]);
  const first = roster && frame && firstToSelect(roster.creatures, frame, world);
  if (!first || game.peek() !== world.game || selected.peek() !== null) return;
  selected.value = first.id;
  if (roster.total > 1 && roster.total <= FEW) return frameAll(roster.creatures);
  // It would soon stroll out of sight, so the camera goes with it until the player takes over.
  following.value = true;
  document
    .getElementById("stage")
    ?.addEventListener("pointerdown", stopFollowing, { once: true, capture: true });
}

export function watchEntering(): void {
  effect(() => {
    document.title = worldName.value ? `${worldName.value} – Wildkin` : "Wildkin";
  });
  effect(() => {
    const world = game.value && setting.peek();
    if (world) untracked(() => onEnter(world));
  });
  effect(() => {
    if (outcome.value || game.value) untracked(refreshLibrary);
  });
  effect(() => {
    if (selected.value !== null && tab.peek()) tab.value = "creature";
  });
}

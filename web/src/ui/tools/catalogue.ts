/** The tools on offer in a world. */

import type { WorldInfo } from "../../net/protocol";
import type { CommandName, Tool } from "../../state";
import { named } from "../../words";

export interface Offer {
  /** As it is first taken up. */
  tool: Tool;
  about: string;
  /** The hand needs none, as it also looks around. */
  command?: CommandName;
}

export function plantFoods(world: WorldInfo): string[] {
  return world.things.filter(({ diet }) => diet === "plants").map(({ name }) => name);
}

export function offers(world: WorldInfo): Offer[] {
  const wild = world.role === "ecologist";
  const radius = wild ? 6 : 2;
  const [food] = plantFoods(world);
  const spawner = world.spawners[0]?.name;
  const fence = world.fences[0]?.name;
  const kind = world.kinds[0]?.name;
  const all: (Offer | "")[] = [
    { tool: { name: "hand" }, about: "Pick up, carry and look around." },
    food && {
      tool: { name: "food", food },
      command: "place_food",
      about: "Click the ground to put food down, or a creature to offer it.",
    },
    {
      tool: { name: "raise", radius },
      command: "raise_land",
      about: "Drag to raise hills, or to bridge the water.",
    },
    {
      tool: { name: "lower", radius },
      command: "raise_land",
      about: "Drag to lower the land. Go deep enough, and it floods.",
    },
    spawner && {
      tool: { name: "plant", spawner },
      command: "place_spawner",
      about: "Click to plant something that bears food.",
    },
    spawner && {
      tool: { name: "clear", radius },
      command: "remove_spawners",
      about: "Drag to clear the plants that bear food.",
    },
    fence && {
      tool: { name: "fence", fence },
      command: "build_fence",
      about: "Drag to build a fence, or to take one down.",
    },
    kind && {
      tool: { name: "release", kind, count: wild ? 10 : 1 },
      command: "spawn",
      about: `Click to release new creatures. You then have the ${named("hand")} again.`,
    },
    {
      tool: { name: "remove", radius: wild ? 3 : 1 },
      command: "remove",
      about: "Click or drag to remove creatures from the world.",
    },
  ];
  return all.filter((offer) => !!offer);
}

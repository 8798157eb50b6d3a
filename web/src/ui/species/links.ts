/** Reading the links of the food web. */

import type { Link, WorldInfo } from "../../net/protocol";

const LEAST_SHARE = 0.03;

/** Each with its share of their energy, and without the stray mouthfuls. */
export function notable(links: Link[]): (Link & { share: number })[] {
  const total = links.reduce((sum, { energy }) => sum + energy, 0);
  return links
    .map((link) => ({ ...link, share: link.energy / total }))
    .filter(({ share }) => share >= LEAST_SHARE);
}

/** How most of a link's meat was come by. */
export function manner({ energy, killed }: Link): "killed" | "found dead" {
  return 2 * killed >= energy ? "killed" : "found dead";
}

export function foodIcon(food: string | null, world: WorldInfo | null): "leaf" | "bone" {
  return world?.things.find(({ name }) => name === food)?.diet === "plants" ? "leaf" : "bone";
}

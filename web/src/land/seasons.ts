/** The colour of each season. */

import { computed } from "@preact/signals";
import type { SeasonInfo } from "../net/protocol";
import { setting, status } from "../state";

const USUAL_TINTS = new Map([
  ["spring", "#b2d97c"],
  ["autumn", "#d9a554"],
  ["fall", "#d9a554"],
  ["winter", "#e9eff3"],
]);

/** Null for a season that leaves the land as it is. */
export function tintOf({ name, tint }: SeasonInfo): string | null {
  return tint ?? USUAL_TINTS.get(name) ?? null;
}

export const seasonTint = computed(() => {
  const now = setting.value?.seasons.find(({ name }) => name === status.value?.date.season);
  return now ? tintOf(now) : null;
});

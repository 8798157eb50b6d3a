/** Slices of the status, so that a panel is redrawn only when what it shows has changed. */

import { computed } from "@preact/signals";
import type { Command } from "../deeds";
import type { GeneInfo, Setting } from "../net/protocol";
import { setting, status } from "../state";

export type CommandName = NonNullable<Command["command"]>;

export const game = computed(() => setting.value?.game);
export const worldName = computed(() => status.value?.name ?? "");
export const speed = computed(() => status.value?.speed ?? 0);
export const forked = computed(() => status.value?.forked ?? null);
export const outcome = computed(() => status.value?.challenge?.outcome);
export const seaLevel = computed(() => status.value?.sea_level ?? 0);
export const abundance = computed(() => status.value?.abundance ?? 1);

/** Every kind's genes, each once. */
export const genes = computed<GeneInfo[]>(() => {
  const all = setting.value?.kinds.flatMap((kind) => kind.genes) ?? [];
  return all.filter((gene, index) => all.findIndex(({ name }) => name === gene.name) === index);
});

/** Only these worlds lead the player on. In a lesson, say, that would spoil the experiment. */
export function isGuided({ scenario }: Setting): boolean {
  return scenario === "garden" || scenario === "wild";
}

export const FORBIDDEN = "This challenge doesn't allow it.";

export function allows(command: CommandName): boolean {
  return setting.value?.challenge?.commands.includes(command) ?? true;
}

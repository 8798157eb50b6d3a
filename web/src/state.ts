/** What the stage and the panels share. */

import { computed, signal } from "@preact/signals";
import type { Brief, GeneInfo, Members, Status, WorldInfo } from "./net/protocol";
import type { Command } from "./playerEvents";

/** All of one kind, or all of one species. */
export type Group = { kind: string; species?: never } | { species: number; kind?: never };

export type Marked =
  { species: number; ancestor?: never } | { ancestor: number; name: string; species?: never };

export type Tool =
  | { name: "hand" }
  | { name: "food"; food: string }
  | { name: "raise" | "lower" | "clear"; radius: number }
  | { name: "plant"; spawner: string }
  /** With no fence, it takes them down. */
  | { name: "fence"; fence: string | null }
  | { name: "release"; kind: string; count: number }
  | { name: "remove"; radius: number; only?: Group };

export const setting = signal<WorldInfo | null>(null);
/** For the stage, which exists only while a game is joined. */
export const currentSetting = () => setting.peek() as WorldInfo;
export const status = signal<Status | null>(null);

export const tool = signal<Tool>({ name: "hand" });
export const selected = signal<number | null>(null);
/** Those that are marked on the map: a species, or a creature's descendants. */
export const marked = signal<Marked | null>(null);
/** Who and where those are. The stage keeps it fresh. */
export const markedMembers = signal<Members | null>(null);
/** Whether the camera stays on the selected creature, or else on the marked. Panning ends it. */
export const following = signal(false);
/** The gene by which creatures are coloured. */
export const tint = signal<string | null>(null);
/** Set this to send the camera somewhere. `across` is how many tiles should fit the screen. */
export const destination = signal<{ x: number; y: number; across?: number } | null>(null);
/** Pixels of the stage that panels cover, so that the camera can centre on the rest. */
export const covered = signal({ left: 0, top: 0, right: 0, bottom: 0 });
/** Whether the hand holds something. Clearing it makes the hand let go. */
export const carrying = signal(false);

/** Set this to show the player a toast. */
export const notice = signal<{ text: string; tone: "news" | "refusal" } | null>(null);

export type CommandName = NonNullable<Command["command"]>;

// Slices of the status, so that a panel is redrawn only when what it shows has changed.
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

/** Whether one kind lives where height decides what grows, so that the play is in the land. */
export function isTerraced({ belts, kinds }: WorldInfo): boolean {
  return belts.length > 1 && kinds.length === 1;
}

/** Eating is shown by an apple, but not in a world where no tree bears any. */
export function iconOf(pose: Brief["pose"]): Brief["pose"] | "meal" {
  return pose === "eat" && setting.peek()?.spawners.length === 0 ? "meal" : pose;
}

/** The worlds that the top bar leads to. */
export const DOORS = ["garden", "wild", "origins"] as const;

/** Only those offer the first goals, which would spoil a lesson's experiment. */
export function isGuided({ scenario }: WorldInfo): boolean {
  return DOORS.some((door) => door === scenario);
}

export const FORBIDDEN = "This challenge doesn't allow it.";

export function allows(command: CommandName): boolean {
  return setting.value?.challenge?.commands.includes(command) ?? true;
}

const FAST_FORWARD_SPEED = 12;

export function isPaused(): boolean {
  return status.peek()?.speed === 0;
}

/** Whether time runs too fast for single acts to be followed. */
export function isFastForward(): boolean {
  return !isPaused() && (status.peek()?.real_speed ?? 0) > FAST_FORWARD_SPEED;
}

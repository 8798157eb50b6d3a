/** What the stage and the panels share. */

import { signal } from "@preact/signals";
import type { Setting, Status } from "./net/protocol";

/** All of one kind, or all of one species. */
export type Group = { kind: string; species?: never } | { species: number; kind?: never };

export type Tool =
  | { name: "hand" }
  | { name: "food"; food: string }
  | { name: "raise" | "lower" | "clear"; radius: number }
  | { name: "plant"; spawner: string }
  | { name: "release"; kind: string; count: number }
  | { name: "remove"; radius: number; only?: Group };

export const setting = signal<Setting | null>(null);
export const status = signal<Status | null>(null);

export const tool = signal<Tool>({ name: "hand" });
export const selected = signal<number | null>(null);
/** Whether the camera keeps the selected creature in the middle. Panning ends it. */
export const following = signal(false);
/** The gene by which creatures are coloured. */
export const tint = signal<string | null>(null);
/** The scents that are drawn over the map. */
export const scentsShown = signal<string[]>([]);
/** Set this to send the camera somewhere. `across` is how many tiles should fit the screen. */
export const destination = signal<{ x: number; y: number; across?: number } | null>(null);
/** Pixels of the stage that panels cover, so that the camera can centre on the rest. */
export const covered = signal({ left: 0, top: 0, right: 0, bottom: 0 });
/** Whether the hand holds something. Clearing it makes the hand let go. */
export const carrying = signal(false);

/** The latest thing to tell the player in passing. */
export const notice = signal<{ text: string; tone: "news" | "refusal" } | null>(null);

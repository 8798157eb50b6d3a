/** What the player has just done or seen, for goals and sounds to follow. */

import type { Applied, Apply, Species } from "./net/protocol";

export type Command = Apply["command"];

export type PlayerEvent =
  | { what: "applied"; command: Command; result: Applied }
  | { what: "rewound" | "undone" | "forked" | "asked why" | "entered the wild" }
  | { what: "named a species" | "opened the web" | "opened the tree" }
  /** Its page is open. */
  | { what: "met"; species: Species }
  /** One of WorldInfo.events, in view. */
  | { what: "saw"; name: string; id: number; x: number; y: number };

const listeners = new Set<(event: PlayerEvent) => void>();

export function emit(event: PlayerEvent): void {
  for (const listener of listeners) listener(event);
}

/** Returns a function that stops the listening. */
export function onPlayerEvent(listener: (event: PlayerEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

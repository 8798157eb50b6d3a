/** What the player has just done or seen, for goals and sounds to follow. */

import type { Applied, Apply } from "./net/protocol";

export type Command = Apply["command"];

export type Deed =
  | { what: "applied"; command: Command; result: Applied }
  | { what: "rewound" | "undone" | "forked" | "asked why" | "entered the wild" }
  /** One of Setting.events, in view. */
  | { what: "saw"; event: string; id: number; x: number; y: number };

const listeners = new Set<(deed: Deed) => void>();

export function announce(deed: Deed): void {
  for (const listener of listeners) listener(deed);
}

/** Returns a function that stops the listening. */
export function onDeed(listener: (deed: Deed) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** How far the player has come through the first steps. It is remembered in the browser. */

import { batch, effect, signal } from "@preact/signals";
import { tryAsk } from "../../game";
import { onPlayerEvent, type PlayerEvent } from "../../playerEvents";
import { chime } from "../../sound/sound";
import { game, isGuided, notice, setting } from "../../state";
import { recall, remember } from "../../storage";
import { type Step, stepDoneBy } from "./steps";

const MAX_MATCHES = 20;

const recalled = recall("steps");

/** The names of the steps that are done or skipped. */
export const passed = signal<string[]>(Array.isArray(recalled) ? recalled : []);
/** The step that has just been done, with the hatchling if there is one to meet. */
export const justDone = signal<{ step: Step; child?: number } | null>(null);
/** Whether something has been refused since the last step was passed. */
export const wasRefused = signal(false);

export function pass(...names: string[]): void {
  batch(() => {
    passed.value = [...new Set([...passed.value, ...names])];
    wasRefused.value = false;
  });
}

/** A pair that the player matched, as its world and its parents' ids. */
function pairing(ids: number[]): string {
  return [game.peek(), ...ids.toSorted((a, b) => a - b)].join();
}

const recalledMatches = recall("matches");
let matches: string[] = Array.isArray(recalledMatches) ? recalledMatches : [];

/** A player who skipped the matchmaking has no pair, and any hatchling will do. */
async function isAwaited(child: number): Promise<boolean> {
  if (matches.length === 0) return true;
  const portrait = await tryAsk("inspect", { id: child });
  return matches.includes(pairing(portrait?.parents.map(({ id }) => id) ?? []));
}

/** In another world, or after a rewind, the child's id may belong to another creature. */
function forgetChild(): void {
  if (justDone.peek()?.child !== undefined) justDone.value = null;
}

async function onEvent(event: PlayerEvent): Promise<void> {
  if (event.what === "rewound" || event.what === "undone") forgetChild();
  if (event.what === "applied") {
    const { command, result } = event;
    if (result.accepted === false) wasRefused.value = true;
    if (result.accepted && command.command === "drop" && command.to != null) {
      matches = [...matches, pairing([command.id, command.to])].slice(-MAX_MATCHES);
      remember("matches", matches);
    }
  }
  const world = setting.peek();
  const step = world && stepDoneBy(event, passed.peek(), world);
  if (!step) return;
  const child = event.what === "saw" ? event.id : undefined;
  if (child !== undefined && !(await isAwaited(child))) return;
  pass(step.name);
  if (!isGuided(world)) return;
  justDone.value = { step, child };
  chime("goal");
}

export function trackSteps(): void {
  onPlayerEvent(onEvent);
  game.subscribe(forgetChild);
  effect(() => remember("steps", passed.value));
  effect(() => {
    if (notice.value?.tone === "refusal") wasRefused.value = true;
  });
}

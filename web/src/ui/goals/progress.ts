/** How far the player has come through the first steps. It is remembered in the browser. */

import { batch, effect, signal } from "@preact/signals";
import { type Deed, onDeed } from "../../deeds";
import { peek } from "../../game";
import { chime } from "../../sound/sound";
import { notice, setting, status } from "../../state";
import { recall, remember } from "../../storage";
import { isGuided } from "../facts";
import { type Step, stepDoneBy } from "./steps";

/** Simulated seconds after a match in which another pair's hatchling is not the one awaited. */
const WAIT_FOR_OWN_EGG = 30;

const recalled = recall("steps");

/** The names of the steps that are done or skipped. */
export const passed = signal<string[]>(Array.isArray(recalled) ? recalled : []);
/** The step that has just been done, with the hatchling if there is one to meet. */
export const triumph = signal<{ step: Step; child?: number } | null>(null);
/** Whether something has been refused since the last step was passed. */
export const stumbled = signal(false);

export function pass(...names: string[]): void {
  batch(() => {
    passed.value = [...new Set([...passed.value, ...names])];
    stumbled.value = false;
  });
}

let match: { id: number; time: number } | undefined;

async function isAwaited(child: number): Promise<boolean> {
  if (!match || Math.abs((status.peek()?.time ?? 0) - match.time) > WAIT_FOR_OWN_EGG) return true;
  const portrait = await peek("inspect", { id: child });
  return portrait?.parents.some(({ id }) => id === match?.id) ?? false;
}

async function weigh(deed: Deed): Promise<void> {
  if (deed.what === "applied") {
    const { command, result } = deed;
    if (result.accepted === false) stumbled.value = true;
    if (result.accepted && command.command === "drop") {
      match = { id: command.id, time: status.peek()?.time ?? 0 };
    }
  }
  const world = setting.peek();
  const step = world && stepDoneBy(deed, passed.peek(), world);
  if (!step) return;
  const child = deed.what === "saw" ? deed.id : undefined;
  if (child !== undefined && !(await isAwaited(child))) return;
  pass(step.name);
  if (!isGuided(world)) return;
  triumph.value = { step, child };
  chime("goal");
}

export function followSteps(): void {
  onDeed(weigh);
  effect(() => remember("steps", passed.value));
  effect(() => {
    if (notice.value?.tone === "refusal") stumbled.value = true;
  });
}

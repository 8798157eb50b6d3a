import { computed, effect } from "@preact/signals";
import { control } from "../../game";
import type { Status } from "../../net/protocol";
import { game, speed, status } from "../../state";

export const SPEEDS = [1, 2, 5, 20, "top"] as const;

export const isSkipping = computed(() => status.value?.skip?.is_over === false);

/** What Play goes back to. Another world's speed is not carried over. */
let last: { game?: string; speed: Status["speed"] } = { speed: 1 };
effect(() => {
  if (isSkipping.value) return;
  if (speed.value || game.value !== last.game) last = { game: game.value, speed: speed.value || 1 };
});

export function togglePause(): Promise<void> {
  return control("speed", { speed: speed.peek() ? 0 : last.speed });
}

export function toggleSkip(): Promise<void> {
  return isSkipping.peek() ? control("speed", { speed: 1 }) : control("skip", {});
}

import { effect } from "@preact/signals";
import { control } from "../../game";
import type { Status } from "../../net/protocol";
import { speed } from "../facts";

export const SPEEDS = [1, 2, 5, 20, "top"] as const;

let lastSpeed: Status["speed"] = 1;
effect(() => {
  lastSpeed = speed.value || lastSpeed;
});

export function togglePause(): Promise<void> {
  return control("speed", { speed: speed.peek() ? 0 : lastSpeed });
}

import { signal } from "@preact/signals";
import type { Brief, Look } from "../net/protocol";

export const muted = signal(false);

export function speak(
  _look: Look,
  _pose: Brief["pose"] | "delight" | "refuse" | "hatch",
  _pan: number,
): void {}

export function chime(_name: "pick" | "drop" | "goal" | "species" | "splash"): void {}

/** The panels' keyboard shortcuts. */

import { control } from "../game";
import { dialog } from "./panels";
import { SPEEDS, togglePause } from "./time/speeds";

export const PANEL_KEYS: [keys: string, does: string][] = [
  ["Space", "Pause or play"],
  [`1 to ${SPEEDS.length}`, "Choose a speed"],
  [".", "Take one step"],
  ["Ctrl+Z", "Undo"],
  ["Ctrl+Shift+Z", "Bring back what Undo set aside"],
  ["?", "Show this help"],
];

const TYPING = "select, textarea, input:not([type=range], [type=checkbox])";
const PRESSED_BY_SPACE = "button, summary, [type=checkbox]";

/** A click leaves the focus on a button, but the player still expects Space to pause. */
let clicked: Element | null = null;

function shortcut(event: KeyboardEvent, target: Element): (() => unknown) | undefined {
  const { key } = event;
  if (event.ctrlKey || event.metaKey) {
    return key.toLowerCase() === "z"
      ? () => control(event.shiftKey ? "redo" : "undo", {})
      : undefined;
  }
  if (event.altKey) return;
  if (key === " " && (target === clicked || !target.matches(PRESSED_BY_SPACE))) return togglePause;
  if (key === ".") return () => control("step", {});
  if (key === "?") return () => (dialog.value = "help");
  const speed = SPEEDS[Number(key) - 1];
  return speed ? () => control("speed", { speed }) : undefined;
}

export function listenToKeys(): void {
  addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Element ? target.closest(PRESSED_BY_SPACE) : null;
  });
  addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.key === "Tab") clicked = null;
    if (!(target instanceof Element) || target.matches(TYPING)) return;
    const act = document.querySelector("dialog[open]") ? undefined : shortcut(event, target);
    if (!act) return;
    event.preventDefault();
    if (!event.repeat || event.key === ".") act();
  });
}

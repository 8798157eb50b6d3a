/** The panels' keyboard shortcuts, and moving the focus between the map and the panels. */

import { control } from "../game";
import { dialog } from "./panels";
import { SPEEDS, togglePause, toggleSkip } from "./time/speeds";

export const PANEL_KEYS: [keys: string, does: string][] = [
  ["Space", "Pause or play"],
  [`1 to ${SPEEDS.length}`, "Choose a speed"],
  ["K", "Skip ahead, or stop"],
  [".", "Take one step"],
  ["Ctrl+Z", "Undo"],
  ["Ctrl+Shift+Z", "Bring back what Undo set aside"],
  ["?", "Show this help"],
  ["T, P, L, B", "Go to the tools, the side panel, the timeline or the top bar"],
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
  if (key.toLowerCase() === "k") return toggleSkip;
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

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function focusOn(selector: string): void {
  document.querySelector<HTMLElement>(selector)?.focus();
}

export function focusOnMap(): void {
  focusOn("#stage");
}

/** A row of buttons is one stop for Tab, and arrows move along it. Returns the one moved to. */
export function rove(event: KeyboardEvent): HTMLButtonElement | undefined {
  const turn = ARROWS[event.key];
  if (!turn) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const from = buttons.indexOf(event.target as HTMLButtonElement);
  const next = buttons.at((from + turn) % buttons.length);
  next?.focus();
  return next;
}

const PANELS: Record<string, string> = {
  t: ".toolbox [tabindex='0']",
  p: ".side [tabindex='0']",
  l: ".timeline input",
  b: ".bar button",
};
const TAKES_ESCAPE = "dialog, textarea, input:not([type=range])";

/** A letter goes straight to each panel, and Escape comes back to the map. */
export function listenForJumps(): void {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || target.closest(TAKES_ESCAPE)) return;
    const panel = PANELS[key.toLowerCase()];
    if (key === "Escape") focusOnMap();
    else if (panel && !target.matches("select")) {
      event.preventDefault();
      focusOn(panel);
    }
  });
}

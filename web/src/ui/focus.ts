/** Moving the keyboard's focus between the map and the panels. */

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

export const FOCUS_KEYS: [keys: string, does: string][] = [
  ["T, P, L, B", "Go to the tools, the side panel, the timeline or the top bar"],
];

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

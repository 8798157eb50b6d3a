/** The stage's keys, as the help panel lists them. */
export const STAGE_KEYS: [keys: string, does: string][] = [
  ["Arrows or W A S D", "Look around, or move what the hand carries"],
  ["+ and −", "Zoom in and out"],
  ["N, Shift+N", "Select the next or the previous creature in view"],
  ["Enter", "Pick up the selected creature, put it down, or use the tool in the middle"],
  ["Shift+Enter", "Pick up the food or toy nearest the middle"],
  ["Escape", "Put back what the hand carries"],
];

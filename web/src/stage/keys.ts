/** The stage's keys, as the help panel lists them. */
export const STAGE_KEYS: [keys: string, does: string][] = [
  ["Arrows or W A S D", "Look around. Arrows also aim a tool, or move what is carried"],
  ["+ and −", "Zoom in and out"],
  ["N, Shift+N", "Select the next or the previous creature in view, and aim at it"],
  ["Enter", "Pick up the selected creature, put it down, or use the tool"],
  ["Shift+Enter", "Pick up the food or toy nearest the middle"],
  ["Escape", "Go to the map, put back what is carried, or put the tool away"],
];

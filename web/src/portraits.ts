/** The script of a report or a field guide. It draws each canvas that has a look. */

import { drawStanding } from "./art/portrait";

for (const canvas of document.querySelectorAll<HTMLCanvasElement>("canvas[data-look]")) {
  drawStanding(canvas, JSON.parse(canvas.dataset.look ?? ""));
}

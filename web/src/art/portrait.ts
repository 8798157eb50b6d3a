import type { Look } from "../net/protocol";
import { disc } from "./disc";

export function drawPortrait(canvas: HTMLCanvasElement, _look: Look, _egg = false): void {
  canvas.getContext("2d")?.drawImage(disc, 0, 0, canvas.width, canvas.height);
}

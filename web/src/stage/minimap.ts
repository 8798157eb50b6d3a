/** The whole map in a corner, with the view's rectangle, known places and the zoom buttons. */

import { contextOf } from "../art/canvas";
import type { Place } from "../net/protocol";
import { following, selected } from "../state";
import { ZOOM_STEP } from "./camera";
import type { Cast } from "./cast";
import { add, pin } from "./dom";
import { Legend } from "./legend";
import { markOverview } from "./overview";
import { sortOf } from "./pins";
import type { Scenery } from "./scenery";

const LONGEST_SIDE = 170; // pixels
const SHARE_OF_HEIGHT = 0.2; // of the screen, at most

export class Minimap {
  private readonly corner: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly frame: HTMLElement;
  private readonly spots: HTMLElement;
  private readonly dot: HTMLElement;
  private readonly legend: Legend;
  private readonly pixelsATile: number;
  private drawn?: Scenery["land"];
  private marked: Place[] = [];

  constructor(
    private readonly cast: Cast,
    private readonly scenery: Scenery,
    overlay: HTMLElement,
    signal: AbortSignal,
  ) {
    const { width, height } = cast.setting();
    this.pixelsATile = Math.min(
      LONGEST_SIDE / Math.max(width, height),
      (SHARE_OF_HEIGHT * cast.camera.height) / height,
    );
    this.corner = add(overlay, "div", "stage-corner");
    const map = add(this.corner, "div", "stage-minimap");
    this.canvas = add(map, "canvas");
    this.canvas.role = "img";
    this.canvas.ariaLabel = "The whole map. Click or drag to go there.";
    this.canvas.style.width = `${width * this.pixelsATile}px`;
    this.canvas.style.height = `${height * this.pixelsATile}px`;
    this.canvas.width = Math.ceil(width * this.pixelsATile * devicePixelRatio);
    this.canvas.height = Math.ceil(height * this.pixelsATile * devicePixelRatio);
    this.canvas.onpointerdown = (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      this.go(event);
    };
    this.canvas.onpointermove = (event) => {
      if (this.canvas.hasPointerCapture(event.pointerId)) this.go(event);
    };
    markOverview(this.canvas, cast, scenery, signal);
    this.frame = add(map, "div", "stage-minimap-view");
    this.spots = add(map, "div");
    this.dot = add(map, "div", "stage-minimap-dot");

    const buttons = add(this.corner, "div", "stage-zoom");
    for (const [sign, label, factor] of [
      ["+", "Zoom in", ZOOM_STEP],
      ["−", "Zoom out", 1 / ZOOM_STEP],
    ] as const) {
      const button = add(buttons, "button", "", sign);
      button.type = "button";
      button.tabIndex = -1; // each has its key
      button.title = button.ariaLabel = label;
      button.toggleAttribute("data-repeats");
      button.onclick = () => cast.camera.zoom(factor);
    }
    this.legend = new Legend(cast, this.corner);
  }

  update(places: Place[]): void {
    const { camera, playback } = this.cast;
    const { canvas, pixelsATile } = this;
    if (this.drawn !== this.scenery.land) {
      this.drawn = this.scenery.land;
      const picture = this.scenery.landscape.picture();
      const context = contextOf(canvas);
      context.imageSmoothingQuality = "high"; // or shrinking the picture could skip a wall
      context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    }
    this.legend.update();
    this.mark(places);
    const small = (x: number, y: number) => ({ x: x * pixelsATile, y: y * pixelsATile });
    const { left, top, right, bottom } = camera.openView;
    const row = playback.rowOf(selected.peek());
    pin(this.corner, { x: camera.open.left, y: camera.open.bottom - camera.height });
    pin(this.frame, small(left, top));
    pin(this.dot, row === undefined ? undefined : small(playback.x[row], playback.y[row]));
    this.frame.style.width = `${((right - left) * pixelsATile).toFixed(1)}px`;
    this.frame.style.height = `${((bottom - top) * pixelsATile).toFixed(1)}px`;
  }

  /** Most of a creature's pins are off the screen. */
  private mark(places: Place[]): void {
    const { marked, pixelsATile } = this;
    if (places.length === marked.length && places.every((it, at) => it === marked[at])) return;
    this.marked = places;
    this.spots.replaceChildren();
    for (const place of places) {
      const spot = add(this.spots, "div", "stage-minimap-place");
      spot.dataset.sort = sortOf(place);
      pin(spot, { x: place.x * pixelsATile, y: place.y * pixelsATile });
    }
  }

  private go({ offsetX, offsetY }: PointerEvent): void {
    following.value = false;
    this.cast.camera.goTo({ x: offsetX / this.pixelsATile, y: offsetY / this.pixelsATile });
  }
}

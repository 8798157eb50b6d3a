/** The whole map in a corner, with the view's rectangle and the zoom buttons. */

import { contextOf } from "../art/canvas";
import { CREAM, coatColour, css, INK } from "../art/colour";
import { copyToken } from "../art/tokens";
import { tryAsk } from "../game";
import type { Point } from "../geometry";
import { TURN } from "../maths";
import { currentSetting, following, selected } from "../state";
import { ZOOM_STEP } from "./camera";
import { add, placeAt } from "./dom";
import type { Entities } from "./entities";
import { EGG, lookOf } from "./rows";
import type { Scene } from "./scene";
import type { Scenery } from "./scenery";
import { GUILD_COLOURS } from "./tokens";

const LEGEND_MS = 5000; // guilds come and go, and change shape
const LONGEST_SIDE = 170; // pixels
const SHARE_OF_HEIGHT = 0.2; // of the screen, at most

export class Minimap {
  /** Features put their own marks here. */
  readonly marks: HTMLElement;
  private readonly corner: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly frame: HTMLElement;
  private readonly dot: HTMLElement;
  private readonly legend: Legend;
  private readonly pixelsATile: number;
  private drawn?: Scenery["land"];

  constructor(private readonly scene: Scene) {
    const { entities, overlay } = scene;
    const { width, height } = currentSetting();
    this.pixelsATile = Math.min(
      LONGEST_SIDE / Math.max(width, height),
      (SHARE_OF_HEIGHT * entities.camera.height) / height,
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
    markOverview(this.canvas, scene);
    this.frame = add(map, "div", "stage-minimap-view");
    this.marks = add(map, "div");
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
      button.onclick = () => entities.camera.zoom(factor);
    }
    this.legend = new Legend(entities, this.corner);
  }

  update(): void {
    const { camera, playback } = this.scene.entities;
    const { canvas, pixelsATile } = this;
    if (this.drawn !== this.scene.scenery.land) {
      this.drawn = this.scene.scenery.land;
      const picture = this.scene.scenery.landscape.picture();
      const context = contextOf(canvas);
      context.imageSmoothingQuality = "high"; // or shrinking the picture could skip a wall
      context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    }
    this.legend.update();
    const { left, top, right, bottom } = camera.openView;
    const row = playback.rowOf(selected.peek());
    placeAt(this.corner, { x: camera.open.left, y: camera.open.bottom - camera.height });
    placeAt(this.frame, this.toPixel({ x: left, y: top }));
    placeAt(this.dot, row === undefined ? undefined : this.toPixel(playback.at(row)));
    this.frame.style.width = `${((right - left) * pixelsATile).toFixed(1)}px`;
    this.frame.style.height = `${((bottom - top) * pixelsATile).toFixed(1)}px`;
  }

  /** Where a spot of the world lies on the minimap. */
  toPixel({ x, y }: Point): Point {
    return { x: x * this.pixelsATile, y: y * this.pixelsATile };
  }

  private go({ offsetX, offsetY }: PointerEvent): void {
    following.value = false;
    this.scene.entities.camera.goTo({
      x: offsetX / this.pixelsATile,
      y: offsetY / this.pixelsATile,
    });
  }
}
/** The key to the guilds' colours, which shows while creatures wear them. */
class Legend {
  private drawnAt = Number.NEGATIVE_INFINITY;
  private readonly element: HTMLElement;

  constructor(
    private readonly entities: Entities,
    parent: HTMLElement,
  ) {
    this.element = add(parent, "div", "stage-legend");
    this.element.hidden = true;
  }

  update(): void {
    const { element, entities } = this;
    const shown = !entities.near && entities.tokens.showsGuilds;
    if (element.hidden === shown) element.hidden = !shown;
    const { creatures } = entities.playback;
    if (!shown || performance.now() < this.drawnAt + LEGEND_MS) return;
    this.drawnAt = performance.now();
    element.replaceChildren();
    currentSetting().guilds.forEach((name, guild) => {
      let row = creatures.guild.indexOf(guild);
      while (creatures.pose[row] === EGG) row = creatures.guild.indexOf(guild, row + 1);
      if (row < 0) return;
      copyToken(add(element, "canvas"), entities.tokens.textureOf(row), GUILD_COLOURS[guild]);
      add(element, "span", "", name);
    });
  }
}

const MAX_TILES = 64 * 64;
const LOOK_MS = 1000;
const CROWN = 0x3f7a40;
const PIXELS = { plant: 4, creature: 2.8, egg: 1.8 }; // radii
const CROWD = 150; // the marks of more than these shrink, or they would hide the land

/** Shows a small world's plants and creatures over `map`, the minimap's canvas. */
function markOverview(map: HTMLCanvasElement, scene: Scene): void {
  const { scenery, signal } = scene;
  const { width, height } = currentSetting();
  if (width * height > MAX_TILES || !map.parentElement) return;
  const canvas = add(map.parentElement, "canvas", "stage-minimap-marks");
  Object.assign(canvas, { width: map.width, height: map.height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.strokeStyle = css(INK);

  const mark = (x: number, y: number, radius: number, colour: number) => {
    const scale = canvas.width / width;
    context.beginPath();
    context.arc(x * scale, y * scale, radius * devicePixelRatio, 0, TURN);
    context.fillStyle = css(colour);
    context.fill();
  };
  scene.poll(LOOK_MS, async () => {
    const frame = await tryAsk("frame", {});
    if (!frame || signal.aborted) return;
    context.clearRect(0, 0, canvas.width, canvas.height);
    const plants = scenery.land?.spawners;
    for (let row = 0; plants && row < plants.count; row++) {
      mark(plants.x[row], plants.y[row], PIXELS.plant, CROWN);
    }
    const { creatures } = frame;
    const size = Math.min(1, Math.sqrt(CROWD / creatures.count));
    context.lineWidth = devicePixelRatio * size * size;
    for (let row = 0; row < creatures.count; row++) {
      const isEgg = creatures.pose[row] === EGG;
      const colour = isEgg ? CREAM : coatColour(lookOf(creatures, row));
      const radius = size * (isEgg ? PIXELS.egg : PIXELS.creature);
      mark(creatures.x[row], creatures.y[row], radius, colour);
      context.stroke();
    }
  });
}

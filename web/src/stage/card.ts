/** The card over a creature's head: its name, its needs, what it is doing and what comes next. */

import { iconUrl } from "../art/icons";
import { tryAsk } from "../game";
import { type Box, holds } from "../geometry";
import { clamp } from "../maths";
import type { Brief } from "../net/protocol";
import { currentSetting, iconOf } from "../state";
import { needLabel, spaced } from "../words";
import { add, placeAt } from "./dom";
import type { Scene } from "./scene";

const GLANCE_MS = 250;
const MAX_STEPS = 3;
const GREEN_HUE = 105;
const LOW_NEED = 0.25;
const GAP_PIXELS = 10;
const HEADROOM_PIXELS = 70; // goals and notices float along the top

export class Card {
  /** The pixels that it covers, while it shows. */
  box?: Box;
  private readonly element: HTMLElement;
  private id?: number;
  private brief?: Brief;
  private written = "";
  private size = { width: 0, height: 0 };

  constructor(private readonly scene: Scene) {
    this.element = add(scene.overlay, "div", "stage-card");
    this.element.hidden = true;
    // Measuring at every frame would make the browser lay out the whole page.
    const sizes = new ResizeObserver(([{ borderBoxSize }]) => {
      const [{ inlineSize: width, blockSize: height }] = borderBoxSize;
      if (width === 0) return;
      this.size = { width, height };
      scene.wake(); // so that a paused world places the card again
    });
    sizes.observe(this.element);
    scene.onEnd(() => sizes.disconnect());
    scene.poll(GLANCE_MS, () => this.refresh());
  }

  update(id: number | undefined): void {
    const { entities } = this.scene;
    const { camera } = entities;
    if (id !== this.id) {
      this.id = id;
      this.refresh();
    }
    const row = this.brief?.id === id ? entities.playback.rowOf(id) : undefined;
    this.box = undefined;
    if (row !== undefined) {
      const { x, y } = entities.spotOn(row, 0.5);
      if (holds(camera.openView, x, y)) this.box = this.place(row);
    }
    placeAt(this.element, this.box && { x: this.box.left, y: this.box.top });
  }

  /** Fade, to let what is behind it be seen. */
  fade(yielding: boolean): void {
    this.element.classList.toggle("yielding", yielding);
  }

  /** Above the head if there is room, and otherwise below the feet. */
  private place(row: number): Box {
    const { camera } = this.scene.entities;
    const { width, height } = this.size;
    const head = camera.toScreen(this.scene.entities.spotOn(row, 1));
    const above = head.y - GAP_PIXELS - height;
    const below = above < camera.open.top + HEADROOM_PIXELS;
    const top = below
      ? camera.toScreen(this.scene.entities.spotOn(row, -0.2)).y + GAP_PIXELS
      : above;
    const left = clamp(head.x - width / 2, camera.open.left, camera.open.right - width);
    this.element.classList.toggle("below", below);
    return { left, top, right: left + width, bottom: top + height };
  }

  private async refresh(): Promise<void> {
    const { id } = this;
    if (id === undefined || this.scene.entities.playback.rowOf(id) === undefined) return;
    const brief = await tryAsk("glance", { id });
    if (!brief || id !== this.id) return;
    this.brief = brief;
    const shown = JSON.stringify(brief);
    if (shown === this.written) return;
    this.written = shown;
    this.write(brief);
    this.scene.wake();
  }

  private write({ name, stage, action, pose, needs, plan }: Brief): void {
    const { element } = this;
    const intent = currentSetting().actions.find((known) => known.name === action)?.pose;
    element.replaceChildren();
    const heading = add(element, "div", "stage-card-heading");
    add(heading, "b", "", name);
    const doing = add(heading, "span", "stage-card-doing");
    Object.assign(add(doing, "img"), { src: iconUrl(iconOf(intent ?? pose)), alt: "" });
    doing.append(stage === "egg" ? "egg" : spaced(action || pose));
    if (stage === "egg") return;

    const bars = add(element, "div", "stage-card-needs");
    for (const { name: need, level } of needs) {
      add(bars, "span", level < LOW_NEED ? "low" : "", needLabel(need));
      const fill = add(add(bars, "span", "stage-card-bar"), "span");
      fill.style.width = `${Math.round(level * 100)}%`;
      fill.style.background = `hsl(${Math.round(level * GREEN_HUE)} 58% 47%)`;
    }
    if (plan.some((step) => step !== spaced(action))) {
      add(element, "div", "stage-card-plan", plan.slice(0, MAX_STEPS).join(" › "));
    }
  }
}

/** Playing without a pointer. */

import { tryAsk } from "../game";
import { distance, holds, middle, type Point, within } from "../geometry";
import { currentSetting, following, notice, selected, tool } from "../state";
import { named } from "../words";
import { ZOOM_STEP } from "./camera";
import type { Controls } from "./controls";
import { add } from "./dom";
import type { Target } from "./entities";

/** The stage's keys, as the help panel lists them. */
export const STAGE_KEYS: [keys: string, does: string][] = [
  ["Arrows or W A S D", "Look around. Arrows also aim a tool, or move what is carried"],
  ["+ and −", "Zoom in and out"],
  ["N, Shift+N", "Select the next or the previous creature in view, and aim at it"],
  ["Enter", "Pick up the selected creature, put it down, or use the tool"],
  ["Shift+Enter", "Pick up the food or toy nearest the middle"],
  ["Escape", "Go to the map, put back what is carried, or put the tool away"],
];

const PAN_PIXELS_A_SECOND = 700;
const RETICLE_PIXELS_A_SECOND = 320;
const TAP_SECONDS = 0.04; // what a key is worth at once, so that the briefest tap moves something
const [LEFT, RIGHT, UP, DOWN] = [
  { x: -1, y: 0 },
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
];
const ARROWS: Record<string, Point> = {
  ArrowLeft: LEFT,
  ArrowRight: RIGHT,
  ArrowUp: UP,
  ArrowDown: DOWN,
};
const LETTERS: Record<string, Point> = { KeyA: LEFT, KeyD: RIGHT, KeyW: UP, KeyS: DOWN };
const ZOOMS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
const TAKES_TYPING = "input, textarea, select, dialog, [contenteditable], .diagram";

export class Keyboard {
  private readonly down = new Set<string>();
  private readonly spoken: HTMLElement;

  constructor(
    private readonly controls: Controls,
    private readonly host: HTMLElement,
    overlay: HTMLElement,
    signal: AbortSignal,
  ) {
    this.spoken = add(overlay, "div", "stage-spoken");
    this.spoken.role = "status";
    // Capturing, so that the Escape which puts something back closes no panel as well.
    addEventListener("keydown", (event) => this.press(event), { signal, capture: true });
    addEventListener("keyup", (event) => this.release(event), { signal });
    addEventListener("blur", () => this.releaseAll(), { signal });
    host.addEventListener("focus", () => this.onFocus(), { signal });
    const { aim } = controls;
    const stop = selected.subscribe(() => {
      if (aim.by === "keys") aim.follow();
    });
    signal.addEventListener("abort", stop);
  }

  advance(elapsed: number): void {
    for (const code of this.down) this.push(code, elapsed);
    this.placeReticle();
  }

  /** Focusing the map by keyboard aims at the selection, unless the keys have moved the reticle. */
  private onFocus(): void {
    const { aim } = this.controls;
    if (this.host.matches(":focus-visible") && aim.by !== "keys") aim.follow();
    this.controls.requestDraw();
  }

  /** The reticle shows while there is something to use or to put down. */
  private placeReticle(): void {
    const { aim, hand, entities } = this.controls;
    const { camera } = entities;
    if (aim.by !== "keys") return;
    if (!hand.isCarrying && tool.peek().name === "hand") {
      aim.pixel = undefined;
      aim.follow();
    } else if (aim.follows) {
      const target = this.selection();
      const spot = target && target.id !== this.carried() ? entities.middleOf(target) : undefined;
      const isInView = spot && holds(camera.openView, spot.x, spot.y);
      aim.pixel = isInView ? camera.toScreen(spot) : (aim.pixel ?? middle(camera.open));
    }
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.handle(event)) return;
    event.preventDefault();
    event.stopPropagation();
    this.controls.requestDraw();
  }

  /** Returns whether the key was the stage's. */
  private handle({ key, code, shiftKey, repeat, target }: KeyboardEvent): boolean {
    const { hand, entities } = this.controls;
    if (key === "Escape" && hand.isCarrying) {
      hand.putBack();
      return true;
    }
    if (target instanceof Element && target.closest(TAKES_TYPING)) return false;
    // A panel's buttons need Enter and the arrows for themselves.
    const focused = target === this.host || target === document.body;
    if (code in LETTERS || (focused && code in ARROWS)) {
      if (!repeat) this.push(code, TAP_SECONDS);
      this.down.add(code);
    } else if (key in ZOOMS) entities.camera.zoom(ZOOMS[key]);
    else if (key.toLowerCase() === "n") this.selectNext(shiftKey ? -1 : 1);
    else if (focused && key === "Escape" && tool.peek().name !== "hand") {
      tool.value = { name: "hand" };
    } else if (focused && key === "Enter") {
      if (!repeat) this.enter(shiftKey);
    } else return false;
    return true;
  }

  private release({ key, code }: KeyboardEvent): void {
    this.down.delete(code);
    if (key === "Enter") this.controls.brush.release();
  }

  private releaseAll(): void {
    this.down.clear();
    this.controls.brush.cancel();
  }

  private push(code: string, seconds: number): void {
    const { aim, hand, entities } = this.controls;
    const { x, y } = ARROWS[code] ?? LETTERS[code];
    const aiming = hand.isCarrying ? aim.by === "keys" : tool.peek().name !== "hand";
    if (code in ARROWS && aiming) {
      const from = aim.pixel ?? middle(entities.camera.open);
      const pixels = RETICLE_PIXELS_A_SECOND * seconds;
      const to = { x: from.x + x * pixels, y: from.y + y * pixels };
      aim.point(within(entities.camera.open, to), "keys");
    } else {
      following.value = false;
      entities.camera.pan(x * PAN_PIXELS_A_SECOND * seconds, y * PAN_PIXELS_A_SECOND * seconds);
    }
    this.controls.requestDraw();
  }

  /** While a creature is carried, this cycles through its possible mates, if there are any. */
  private selectNext(step: 1 | -1): void {
    const { entities, hand, aim } = this.controls;
    const { id } = entities.playback.creatures;
    const others = entities
      .rowsIn(entities.camera.openView)
      .filter((row) => id[row] !== this.carried());
    const mates = others.filter((row) => hand.isPossibleMate(row));
    const rows = mates.length > 0 ? mates : others;
    if (step < 0) rows.reverse();
    const current = selected.peek();
    const row = rows.find((row) => current === null || (id[row] - current) * step > 0) ?? rows[0];
    if (row === undefined) return;
    selected.value = id[row];
    this.describe(id[row]);
    this.host.focus();
    aim.follow();
  }

  /** For screen readers. */
  private async describe(id: number): Promise<void> {
    const brief = await tryAsk("glance", { id });
    if (!brief) return;
    const { name, stage, unready, plan } = brief;
    const heart = unready ? "" : ", ready for a mate";
    this.spoken.textContent = `${name}, ${stage}${heart}. ${plan.join(", then ")}`;
  }

  private enter(nearestThing: boolean): void {
    const { entities, hand, brush, aim } = this.controls;
    const { camera } = entities;
    const allowed = currentSetting().challenge?.commands;
    if (!aim.pixel) aim.follow();
    this.placeReticle();
    if (hand.isCarrying) hand.drop();
    else if (tool.peek().name !== "hand") brush.press();
    else if (allowed?.includes(nearestThing ? "pick_up_thing" : "pick_up") === false) {
      const text = `In this challenge the ${named("hand")} can't pick that up.`;
      notice.value = { text, tone: "refusal" };
    } else {
      const target = nearestThing ? this.centralThing() : this.selection();
      const spot = target && entities.middleOf(target);
      if (!target || !spot) return;
      aim.point(within(camera.open, camera.toScreen(spot)), "keys");
      hand.lift(target);
    }
  }

  private carried(): number | undefined {
    const { isCarrying, load } = this.controls.hand;
    return isCarrying && load?.what === "creature" ? load.id : undefined;
  }

  private selection(): Target | undefined {
    const id = selected.peek();
    return id === null ? undefined : { what: "creature", id };
  }

  private centralThing(): Target | undefined {
    const { things, camera } = this.controls.entities;
    const centre = middle(camera.openView);
    const away = (thing: Point) => distance(thing, centre);
    const [nearest] = [...things.shown.values()].sort((a, b) => away(a) - away(b));
    return nearest && { what: "thing", id: nearest.id };
  }
}

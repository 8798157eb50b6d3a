/** The mouse, pen and fingers: what a press, a drag, a pinch and the wheel each mean. */

import { distance, type Point } from "../geometry";
import { clamp } from "../maths";
import { currentSetting, following, notice, selected, status, tool } from "../state";
import { isDragged } from "./brush";
import type { Controls } from "./controls";
import type { Target } from "./entities";

const DRAG_PIXELS = { mouse: 5, touch: 10 };
const SECOND_FINGER_SECONDS = 0.15;
const ZOOM_A_PIXEL = 0.0018;
const ZOOM_A_PINCHED_PIXEL = 0.01; // a touchpad's pinch comes as the wheel with Ctrl
const PIXELS_A_LINE = 32;
const MAX_WHEEL_PIXELS = 240;
const CLICK_FIRST = "You are in the past, where a drag pans. To carry it, click it first.";

/** "pressed" has not moved enough to be more than a click. */
type Gesture =
  { is: "pressed"; from: Point; on?: Target } | { is: "panning" | "carrying" | "brushing" };

export class Pointer {
  private readonly pressed = new Map<number, Point>();
  private gesture?: Gesture;
  /** What the last gesture was a click on. */
  private clicked?: Target;

  constructor(
    private readonly controls: Controls,
    private readonly host: HTMLElement,
    signal: AbortSignal,
  ) {
    const options = { signal, passive: false };
    host.addEventListener("pointerdown", (event) => this.press(event), options);
    host.addEventListener("pointermove", (event) => this.move(event), options);
    host.addEventListener("pointerup", (event) => this.release(event), options);
    host.addEventListener("pointercancel", (event) => this.release(event), options);
    host.addEventListener("pointerleave", () => this.leave(), options);
    host.addEventListener("wheel", (event) => this.onWheel(event), options);
    host.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  }

  get isPressed(): boolean {
    return this.pressed.size > 0;
  }

  get isPanning(): boolean {
    return this.gesture?.is === "panning";
  }

  private point(event: PointerEvent): Point {
    const pixel = { x: event.clientX, y: event.clientY };
    this.controls.aim.point(pixel, event.pointerType === "touch" ? "touch" : "mouse");
    this.controls.requestDraw();
    return pixel;
  }

  private press(event: PointerEvent): void {
    if (event.target !== this.host) return;
    const { aim, hand, brush } = this.controls;
    this.host.setPointerCapture(event.pointerId);
    if (event.button === 1) event.preventDefault(); // or the browser starts its own scrolling
    this.controls.entities.camera.halt();
    this.controls.tapped = undefined;
    const from = this.point(event);
    this.pressed.set(event.pointerId, from);
    if (this.pressed.size > 1 || event.button !== 0) {
      if (this.gesture?.is === "carrying") hand.putBack();
      brush.cancel();
      this.gesture = { is: "panning" };
    } else if (hand.isCarrying) this.gesture = { is: "carrying" };
    else if (isDragged(tool.peek())) {
      this.gesture = { is: "brushing" };
      brush.press(aim.by === "touch" ? SECOND_FINGER_SECONDS : 0);
    } else this.gesture = { is: "pressed", from, on: this.controls.target() };
  }

  private move(event: PointerEvent): void {
    const before = this.pressed.get(event.pointerId);
    if (event.target !== this.host) {
      this.leave();
      return;
    }
    const pixel = this.point(event);
    if (!before) return;
    const { gesture } = this;
    if (gesture?.is === "pressed") {
      const least = DRAG_PIXELS[event.pointerType === "touch" ? "touch" : "mouse"];
      if (distance(gesture.from, pixel) < least) return;
      if (tool.peek().name === "hand") this.tryLift(gesture.from, gesture.on);
      this.gesture = { is: this.controls.hand.isCarrying ? "carrying" : "panning" };
    }
    this.pressed.set(event.pointerId, pixel);
    if (this.isPanning) this.drag(before, pixel);
  }

  /** In the wild or in the past a drag is meant as a pan, unless it begins on what was clicked. */
  private tryLift(from: Point, on: Target | undefined): void {
    const { hand, entities } = this.controls;
    const now = status.peek();
    const isGarden = currentSetting().role === "caretaker";
    const liftable = on && hand.canLift(on) ? on : undefined;
    if (isGarden && now?.tick === now?.last_tick) {
      if (liftable) hand.lift(liftable);
      else hand.pluck(entities.camera.toWorld(from));
    } else if (liftable) {
      const { what, id } = liftable;
      if (what === this.clicked?.what && id === this.clicked.id) hand.lift(liftable);
      else if (isGarden) notice.value = { text: CLICK_FIRST, tone: "news" };
    }
  }

  private drag(before: Point, now: Point): void {
    const { camera } = this.controls.entities;
    const fingers = [...this.pressed.values()];
    following.value = false;
    camera.pan((before.x - now.x) / fingers.length, (before.y - now.y) / fingers.length);
    const other = fingers.find((finger) => finger !== now);
    if (!other || distance(before, other) < 1) return;
    const between = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
    camera.zoom(distance(now, other) / distance(before, other), between);
    camera.jump();
  }

  private release(event: PointerEvent): void {
    if (event.type === "pointerup" && this.pressed.has(event.pointerId)) this.move(event);
    if (!this.pressed.delete(event.pointerId) || this.pressed.size > 0) return;
    const { gesture } = this;
    const { hand, brush } = this.controls;
    this.gesture = undefined;
    this.clicked = gesture?.is === "pressed" ? gesture.on : undefined;
    if (event.type === "pointercancel") {
      hand.putBack();
      brush.cancel();
    } else if (gesture?.is === "carrying") hand.drop();
    else if (gesture?.is === "brushing") brush.release();
    else if (gesture?.is === "pressed") this.click(gesture.on);
    if (event.pointerType === "touch") this.leave();
    this.controls.requestDraw();
  }

  private click(on: Target | undefined): void {
    if (tool.peek().name !== "hand") {
      this.controls.brush.press();
      this.controls.brush.release();
    } else if (on?.what === "thing") this.controls.tapped = on;
    else selected.value = on?.id ?? null;
  }

  private leave(): void {
    const { aim, hand } = this.controls;
    if (aim.by !== "keys" && !this.gesture && !hand.isCarrying) aim.point(undefined);
    this.controls.requestDraw();
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
    const rate = event.ctrlKey ? ZOOM_A_PINCHED_PIXEL : ZOOM_A_PIXEL;
    const factor = Math.exp(-clamp(pixels, -MAX_WHEEL_PIXELS, MAX_WHEEL_PIXELS) * rate);
    const about = following.peek() ? undefined : { x: event.clientX, y: event.clientY };
    this.controls.entities.camera.zoom(factor, about);
  }
}

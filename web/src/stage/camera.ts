/** Where the stage looks. The camera eases toward a goal, which is always on the map. */

import { type Box, middle, type Point, type View } from "../geometry";
import { clamp, easing } from "../maths";

/** The tile in the middle of the screen, and CSS pixels a tile. */
export interface Place extends Point {
  scale: number;
}

export const ZOOM_STEP = 1.5; // of a key or a button
const CLOSEST_SCALE = 320;
const BORDER_PIXELS = 40; // how far past the map's edge one may look
const MIN_OPEN_PIXELS = 160;
const ZOOM_SECONDS = 0.09;
const TRAVEL_SECONDS = 0.22;

export class Camera implements Place {
  x = 0;
  y = 0;
  scale = 1;
  width = 1;
  height = 1;
  /** The pixels that no panel covers. */
  open: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  goal: Place = { x: 0, y: 0, scale: 1 };
  private lag = ZOOM_SECONDS;

  constructor(private readonly map: { width: number; height: number }) {}

  resize(width: number, height: number, covered: Box): void {
    this.width = width;
    this.height = height;
    const wide = width - covered.left - covered.right >= MIN_OPEN_PIXELS;
    const tall = height - covered.top - covered.bottom >= MIN_OPEN_PIXELS;
    this.open = {
      left: wide ? covered.left : 0,
      top: tall ? covered.top : 0,
      right: wide ? width - covered.right : width,
      bottom: tall ? height - covered.bottom : height,
    };
    this.aim(this.goal, TRAVEL_SECONDS);
  }

  get view(): View {
    const { x: left, y: top } = this.toWorld({ x: 0, y: 0 });
    const { x: right, y: bottom } = this.toWorld({ x: this.width, y: this.height });
    return { left, top, right, bottom, scale: this.scale };
  }

  /** The tiles that no panel covers. */
  get openView(): Box {
    const { x: left, y: top } = this.toWorld({ x: this.open.left, y: this.open.top });
    const { x: right, y: bottom } = this.toWorld({ x: this.open.right, y: this.open.bottom });
    return { left, top, right, bottom };
  }

  toWorld(pixel: Point, from: Place = this): Point {
    return {
      x: from.x + (pixel.x - this.width / 2) / from.scale,
      y: from.y + (pixel.y - this.height / 2) / from.scale,
    };
  }

  toScreen(spot: Point): Point {
    return {
      x: (spot.x - this.x) * this.scale + this.width / 2,
      y: (spot.y - this.y) * this.scale + this.height / 2,
    };
  }

  /** Bring a spot to the middle of the open part of the screen. */
  goTo(spot: Point, across?: number): void {
    const scale = across ? this.width / across : this.goal.scale;
    this.aim(this.placing(spot, middle(this.open), scale), TRAVEL_SECONDS);
  }

  /** Keep what is at a pixel there. */
  zoom(factor: number, pixel = middle(this.open)): void {
    this.aim(this.placing(this.toWorld(pixel), pixel, this.goal.scale * factor), ZOOM_SECONDS);
  }

  /** Move the view at once by some pixels. */
  pan(right: number, down: number): void {
    const before = this.goal;
    const { x, y, scale } = before;
    this.aim({ x: x + right / this.scale, y: y + down / this.scale, scale }, this.lag);
    this.x += this.goal.x - before.x;
    this.y += this.goal.y - before.y;
  }

  /** Stop where it is. */
  halt(): void {
    this.goal = { x: this.x, y: this.y, scale: this.scale };
  }

  jump(place = this.goal): void {
    this.aim(place, this.lag);
    Object.assign(this, this.goal);
  }

  /** Returns whether it moved. */
  advance(elapsed: number): boolean {
    const { x, y, scale } = this.goal;
    if (x === this.x && y === this.y && scale === this.scale) return false;
    const pixelsLeft = Math.hypot(x - this.x, y - this.y) * scale;
    if (pixelsLeft < 0.1 && Math.abs(scale / this.scale - 1) < 1e-3) {
      this.jump();
      return true;
    }
    const share = easing(elapsed, this.lag);
    this.x += (x - this.x) * share;
    this.y += (y - this.y) * share;
    // Easing 1 / scale at the same rate as the position keeps a zoom's centre still.
    this.scale = 1 / (1 / this.scale + (1 / scale - 1 / this.scale) * share);
    return true;
  }

  private placing(spot: Point, pixel: Point, wantedScale: number): Place {
    const scale = this.allowed(wantedScale);
    return {
      x: spot.x - (pixel.x - this.width / 2) / scale,
      y: spot.y - (pixel.y - this.height / 2) / scale,
      scale,
    };
  }

  private allowed(scale: number): number {
    const { left, top, right, bottom } = this.open;
    const wholeMap = Math.min(
      Math.max(right - left - 2 * BORDER_PIXELS, 1) / this.map.width,
      Math.max(bottom - top - 2 * BORDER_PIXELS, 1) / this.map.height,
    );
    return clamp(scale, wholeMap, CLOSEST_SCALE);
  }

  private aim(place: Place, lag: number): void {
    const scale = this.allowed(place.scale);
    // A large map must fill the open part of the screen, and a small one sits in its middle.
    const confined = (at: number, from: number, to: number, screen: number, tiles: number) => {
      const first = (screen / 2 - from - BORDER_PIXELS) / scale;
      const last = tiles + (screen / 2 - to + BORDER_PIXELS) / scale;
      return first <= last ? clamp(at, first, last) : (first + last) / 2;
    };
    const { left, top, right, bottom } = this.open;
    this.goal = {
      x: confined(place.x, left, right, this.width, this.map.width),
      y: confined(place.y, top, bottom, this.height, this.map.height),
      scale,
    };
    this.lag = lag;
  }
}

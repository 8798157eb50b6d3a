import type { Point } from "../geometry";
import type { Camera } from "./camera";

/** Where the player points: with a mouse, a finger, or a reticle that the keys move. */
export class Aim {
  pixel?: Point;
  by: "mouse" | "touch" | "keys" = "mouse";
  /** Whether the reticle keeps to the selected creature. Pointing anywhere ends it. */
  follows = false;

  constructor(private readonly camera: Camera) {}

  get spot(): Point | undefined {
    return this.pixel && this.camera.toWorld(this.pixel);
  }

  point(pixel: Point | undefined, by = this.by): void {
    this.pixel = pixel;
    this.by = by;
    this.follows = false;
  }

  follow(): void {
    this.by = "keys";
    this.follows = true;
  }
}

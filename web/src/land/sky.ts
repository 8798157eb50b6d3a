import { Container, Sprite, Texture } from "pixi.js";
import type { View } from "./view";

export class Sky extends Container {
  private readonly night = this.addChild(new Sprite({ texture: Texture.WHITE, tint: 0x1c2a66 }));

  update(light: number, view: View, _seconds: number): void {
    this.night.position.set(view.left, view.top);
    this.night.setSize(view.right - view.left, view.bottom - view.top);
    this.night.alpha = 0.4 * Math.max(0, 1 - 2 * light);
  }
}

import { Container, Sprite, Texture } from "pixi.js";
import type { Land, Setting } from "../net/protocol";
import type { View } from "./view";

export type { View };

export class Landscape {
  readonly ground = new Container();
  private readonly canvas = document.createElement("canvas");
  private readonly sprite: Sprite;

  constructor(
    private readonly setting: Setting,
    _standing: Container,
  ) {
    this.canvas.width = setting.width;
    this.canvas.height = setting.height;
    this.sprite = this.ground.addChild(new Sprite(Texture.from(this.canvas)));
  }

  survey(land: Land): void {
    const { width, terrain } = this.setting;
    const pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    land.tiles.terrain.forEach((code, tile) => {
      pen.fillStyle = terrain[code].colour;
      pen.fillRect(tile % width, Math.floor(tile / width), 1, 1);
    });
    this.sprite.texture.source.update();
  }

  update(_view: View, _seconds: number): void {}

  picture(): HTMLCanvasElement {
    return this.canvas;
  }

  destroy(): void {
    this.ground.destroy({ children: true, texture: true, textureSource: true });
  }
}

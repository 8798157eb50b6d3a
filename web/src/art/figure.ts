import { Container, Sprite } from "pixi.js";
import type { Brief, Look } from "../net/protocol";
import { discTexture } from "./disc";

export interface FigureState {
  pose: Brief["pose"];
  seconds: number;
  phase: number;
  facing: 1 | -1;
  pace: number;
  growth: number;
  mood: number;
}

export class Figure extends Container {
  top = 1;
  private readonly body = this.addChild(
    new Sprite({ texture: discTexture, anchor: { x: 0.5, y: 1 } }),
  );

  dress(look: Look): void {
    this.top = 1.5 * look.height;
    this.body.setSize(look.height, this.top);
    this.body.tint = [look.red, look.green, look.blue];
  }

  animate(state: FigureState): void {
    this.body.rotation = 0.1 * Math.sin(state.seconds * 6);
  }

  react(_how: "delight" | "refuse" | "hatch", _seconds: number): void {}
}

/** Little bursts that mark a moment and fade. */

import { type Container, Sprite, type Texture } from "pixi.js";
import { type IconName, iconTexture } from "../art/icons";
import type { Point } from "../geometry";
import { clamp, TURN } from "../maths";
import type { Camera } from "./camera";
import { puffTexture } from "./textures";

interface Style {
  texture(): Texture;
  count: number;
  /** With spread and rise, in tiles. */
  size: number;
  spread: number;
  rise: number;
  seconds: number;
  tint?: number;
}

const icon = (name: IconName) => () => iconTexture(name);
const STYLES = {
  hearts: { texture: icon("heart"), count: 4, size: 0.36, spread: 0.6, rise: 1.1, seconds: 1.7 },
  sparkles: { texture: icon("sparkle"), count: 7, size: 0.36, spread: 1, rise: 0.4, seconds: 1.2 },
  no: { texture: icon("no"), count: 1, size: 0.5, spread: 0, rise: 0.4, seconds: 1.3 },
  spirit: { texture: icon("sad"), count: 1, size: 0.5, spread: 0, rise: 1.4, seconds: 2.2 },
  queasy: { texture: icon("sick"), count: 1, size: 0.6, spread: 0, rise: 0.7, seconds: 2 },
  dust: { texture: puffTexture, count: 7, size: 0.5, spread: 0.6, rise: 0.15, seconds: 0.6 },
  splash: {
    texture: puffTexture,
    count: 9,
    size: 0.3,
    spread: 0.8,
    rise: 0.4,
    seconds: 0.7,
    tint: 0xd8f1ff,
  },
} satisfies Record<string, Style>;
const MAX_BITS = 90;
const PIXELS_A_TILE = [26, 110] as const; // so that they neither vanish nor fill the screen

export type ParticleEffect = keyof typeof STYLES;

interface Bit {
  sprite: Sprite;
  style: Style;
  from: Point;
  angle: number;
  age: number;
}

export class Particles {
  private bits: Bit[] = [];

  constructor(
    private readonly camera: Camera,
    private readonly overhead: Container,
  ) {}

  add(name: ParticleEffect, from: Point): void {
    if (this.bits.length > MAX_BITS) return;
    const style: Style = STYLES[name];
    for (let index = 0; index < style.count; index++) {
      const sprite = new Sprite({ texture: style.texture(), anchor: 0.5, tint: style.tint });
      const angle = ((index + Math.random() * 0.6) / style.count) * TURN;
      this.bits.push({ sprite: this.overhead.addChild(sprite), style, from, angle, age: 0 });
    }
  }

  update(elapsed: number): void {
    const pixels = clamp(this.camera.scale, ...PIXELS_A_TILE);
    for (const bit of this.bits) {
      const { sprite, style, angle } = bit;
      bit.age += elapsed / style.seconds;
      const out = 1 - (1 - bit.age) ** 3;
      const { x, y } = this.camera.toScreen(bit.from);
      sprite.x = x + pixels * style.spread * out * Math.cos(angle);
      sprite.y = y + pixels * (style.spread * out * Math.sin(angle) * 0.55 - style.rise * bit.age);
      sprite.setSize(pixels * style.size * Math.min(1, 0.3 + bit.age * 6));
      sprite.alpha = Math.min(1, (1 - bit.age) * 2.5);
      if (bit.age >= 1) sprite.destroy();
    }
    this.bits = this.bits.filter((bit) => bit.age < 1);
  }
}

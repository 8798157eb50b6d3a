/** Little bursts that mark a moment and fade. */

import { type Container, Sprite, type Texture } from "pixi.js";
import { type IconName, iconTexture } from "../art/icons";
import type { Point } from "../geometry";
import { clamp, TURN } from "../maths";
import type { Camera } from "./camera";
import { puffTexture } from "./textures";

export interface ParticleStyle {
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
export const PARTICLES = {
  hearts: { texture: icon("heart"), count: 4, size: 0.36, spread: 0.6, rise: 1.1, seconds: 1.7 },
  sparkles: { texture: icon("sparkle"), count: 7, size: 0.36, spread: 1, rise: 0.4, seconds: 1.2 },
  no: { texture: icon("no"), count: 1, size: 0.5, spread: 0, rise: 0.4, seconds: 1.3 },
  spirit: { texture: icon("sad"), count: 1, size: 0.5, spread: 0, rise: 1.4, seconds: 2.2 },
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
} satisfies Record<string, ParticleStyle>;
const MAX_PARTICLES = 90;
const PIXELS_A_TILE = [26, 110] as const; // so that they neither vanish nor fill the screen

interface Particle {
  sprite: Sprite;
  style: ParticleStyle;
  from: Point;
  angle: number;
  age: number;
}

export class Particles {
  private particles: Particle[] = [];

  constructor(
    private readonly camera: Camera,
    private readonly overhead: Container,
  ) {}

  add(style: ParticleStyle, from: Point): void {
    if (this.particles.length > MAX_PARTICLES) return;
    for (let index = 0; index < style.count; index++) {
      const sprite = new Sprite({ texture: style.texture(), anchor: 0.5, tint: style.tint });
      const angle = ((index + Math.random() * 0.6) / style.count) * TURN;
      this.particles.push({ sprite: this.overhead.addChild(sprite), style, from, angle, age: 0 });
    }
  }

  update(elapsed: number): void {
    const pixels = clamp(this.camera.scale, ...PIXELS_A_TILE);
    for (const particle of this.particles) {
      const { sprite, style, angle } = particle;
      particle.age += elapsed / style.seconds;
      const out = 1 - (1 - particle.age) ** 3;
      const { x, y } = this.camera.toScreen(particle.from);
      sprite.x = x + pixels * style.spread * out * Math.cos(angle);
      sprite.y =
        y + pixels * (style.spread * out * Math.sin(angle) * 0.55 - style.rise * particle.age);
      sprite.setSize(pixels * style.size * Math.min(1, 0.3 + particle.age * 6));
      sprite.alpha = Math.min(1, (1 - particle.age) * 2.5);
      if (particle.age >= 1) sprite.destroy();
    }
    this.particles = this.particles.filter((particle) => particle.age < 1);
  }
}

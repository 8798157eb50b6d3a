/** A creature or an egg on the stage, in tiles, with its origin at its feet. */

import { Container, Sprite } from "pixi.js";
import { clamp, mix } from "../maths";
import type { Look } from "../net/protocol";
import { Acting, type FigureState, type Reaction } from "./acting";
import { bodyOf } from "./bodies/bodies";
import { drawBurst, egg } from "./bodies/egg";
import { type Build, buildOf } from "./build";
import { WHITE } from "./colour";
import { signSize } from "./emoting";
import { FOOTPRINT, ripples, shadow, wave } from "./ground";
import { type Body, type Easel, GROUND, Joint } from "./rig";
import { type Part, UNITS_PER_TILE } from "./sheet";
import { SIGNS } from "./signs";

/** The drawn height of one with no height at all, so that hatchlings can be seen and picked up. */
const SMALLEST = 0.22;

export function drawnHeight(height: number): number {
  return Math.max(height, mix(SMALLEST, 1, height));
}

/** Its width, in shares of the whole, half-way through turning round. */
const NARROWEST = 0.55;

/** Shows each frame's parts on the sprites that showed the last frame's. */
class Sprites extends Container implements Easel {
  private readonly sprites: Sprite[] = [];
  private readonly parts: Part[] = [];
  private used = 0;

  put(part: Part, tint: number, at: Joint): void {
    const index = this.used++;
    if (index === this.sprites.length) this.sprites.push(this.addChild(new Sprite()));
    const sprite = this.sprites[index];
    if (this.parts[index] !== part) {
      this.parts[index] = part;
      sprite.texture = part.texture;
      sprite.anchor.set(-part.box[0] / part.width, -part.box[1] / part.height);
    }
    sprite.visible = true;
    if (sprite.tint !== tint) sprite.tint = tint;
    sprite.position.set(at.x, at.y);
    sprite.rotation = at.turn;
    sprite.scale.set(at.scaleX / part.sheet.density, at.scaleY / part.sheet.density);
  }

  /** Ends a frame, hiding the sprites that it didn't need. */
  finish(): void {
    for (let index = this.used; index < this.sprites.length; index++) {
      this.sprites[index].visible = false;
    }
    this.used = 0;
  }
}

const [underfoot, beside] = [new Joint(), new Joint()];
/** Units in front of the edge of its shadow, which is clear of the head on every body. */
const SIGN_AHEAD = 30;

export class Figure extends Container {
  private readonly sprites = this.addChild(new Sprites());
  private readonly acting = new Acting();
  private dressed: { body: Body; build: Build; height: number } | undefined;
  private inEgg = false;
  private growth = 1;

  /** The height of its head above its feet, in tiles. It doesn't bob as the head does. */
  get top(): number {
    if (!this.dressed) return 0;
    const body = this.inEgg ? egg : this.dressed.body;
    return this.tilesPerUnit * body.top(this.dressed.build, this.acting.posture, this.growth);
  }

  private get tilesPerUnit(): number {
    if (!this.dressed || this.inEgg) return egg.stature / UNITS_PER_TILE;
    const { body, height } = this.dressed;
    return (body.stature * drawnHeight(height)) / UNITS_PER_TILE;
  }

  dress(look: Look): void {
    this.dressed = { body: bodyOf(look), build: buildOf(look), height: look.height };
  }

  react(how: Reaction, seconds: number): void {
    this.acting.react(how, seconds);
  }

  animate(state: FigureState): void {
    if (!this.dressed) return;
    const { acting, sprites } = this;
    const { posture } = acting;
    const { build } = this.dressed;
    this.inEgg = state.pose === "egg";
    this.growth = state.growth;
    const body = this.inEgg ? egg : this.dressed.body;
    acting.act(body, state);

    const size = this.tilesPerUnit;
    const width = Math.max(NARROWEST, Math.abs(acting.facing));
    sprites.scale.set(size * (acting.facing < 0 ? -width : width), size);
    const afloat = posture.sink >= 0.5;
    const spread = afloat ? 1 + 0.04 * Math.sin(3 * state.seconds) : 1 - posture.lift / 90;
    underfoot.on(GROUND, 0, 0, 0, (spread * body.footprint) / FOOTPRINT);
    if (state.pose !== "held") sprites.put(afloat ? ripples : shadow, WHITE, underfoot);
    if (acting.reaction === "hatch") drawBurst(sprites, build, clamp(acting.reacted));
    body.draw(sprites, build, posture, state.growth);
    if (afloat) sprites.put(wave, WHITE, underfoot);
    const [sign, shown] = [SIGNS[state.emotion], signSize(state.pose, state.intensity)];
    if (sign && shown) {
      const top = body.top(build, posture, state.growth);
      sprites.put(sign, WHITE, beside.on(GROUND, body.footprint + SIGN_AHEAD, -top, 0, shown));
    }

    sprites.finish();
  }
}

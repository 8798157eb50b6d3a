/** A creature or an egg on the stage, in tiles, with its origin at its feet. */

import { Container } from "pixi.js";
import { clamp, mix } from "../maths";
import type { Look } from "../net/protocol";
import { Animator, type FigureState } from "./animator";
import { bodyOf } from "./bodies/bodies";
import { drawBurst, egg } from "./bodies/egg";
import { type Build, buildOf } from "./build";
import { WHITE } from "./colour";
import { signSize } from "./expression";
import { oval } from "./paths";
import { Quads } from "./quads";
import type { Reaction } from "./reactions";
import { type Body, GROUND, Joint } from "./rig";
import { Sheet, UNITS_PER_TILE } from "./sheet";

// A figure's shadow on land, and its ripples in water.
const sheet = new Sheet(2, 512);

/** The half width at which these are drawn. */
const FOOTPRINT = 50;

const shadow = sheet.part([-50, -16, 50, 16], (pen) => pen.glow(0, 0, 50, 15, 0x2f3a24, 0.34));

const ripples = sheet.part([-62, -24, 62, 18], (pen) => {
  pen.glow(0, -3, 60, 20, 0xd8f0f8, 0.5);
  pen.line(oval(0, -3, 56, 17), 1.6, WHITE, 0.55);
});

/** Drawn in front, to hide what is under water. */
const wave = sheet.part([-56, -16, 56, 20], (pen) => {
  const crest = "M-46-10q7 6 15 2q8 7 16 2q8 6 15 0q8 6 16-1q8 4 15-2q8 3 15-2";
  pen.within(`${crest}L56 0V20H-56V0Z`, () => {
    for (let coat = 0; coat < 3; coat++) pen.glow(0, -3, 55, 21, 0x93c8de, 0.9);
  });
  pen.line(crest, 2.6, WHITE, 0.95);
});

/** Drawn over a swimmer, which is also tinted by the water above it. */
const surface = sheet.part([-84, -62, 84, 22], (pen) => {
  pen.glow(0, -20, 82, 40, 0x86bfdc, 0.6);
  pen.line("M-52-36q9-6 18 0t18 0M4-12q9-6 18 0t18 0", 2.2, WHITE, 0.6);
});
export const UNDER_WATER = 0xa9d3ee;

/** The drawn height of one with no height at all, so that hatchlings can be seen and picked up. */
const SMALLEST = 0.22;

export function drawnHeight(height: number): number {
  return Math.max(height, mix(SMALLEST, 1, height));
}

/** Its width, in shares of the whole, half-way through turning round. */
const NARROWEST = 0.55;

const [underfoot, beside] = [new Joint(), new Joint()];
/** Units in front of the edge of its shadow, which is clear of the head on every body. */
const SIGN_AHEAD = 30;

export class Figure extends Container {
  private readonly quads = this.addChild(new Quads());
  private readonly animator = new Animator();
  private appearance: { body: Body; build: Build; height: number } | undefined;
  private inEgg = false;
  private growth = 1;

  /** The height of its head above its feet, in tiles. It doesn't bob as the head does. */
  get top(): number {
    if (!this.appearance) return 0;
    const body = this.inEgg ? egg : this.appearance.body;
    return this.tilesPerUnit * body.top(this.appearance.build, this.animator.posture, this.growth);
  }

  private get tilesPerUnit(): number {
    if (!this.appearance || this.inEgg) return egg.stature / UNITS_PER_TILE;
    const { body, height } = this.appearance;
    return (body.stature * drawnHeight(height)) / UNITS_PER_TILE;
  }

  setLook(look: Look): void {
    this.appearance = { body: bodyOf(look), build: buildOf(look), height: look.height };
  }

  react(how: Reaction, seconds: number): void {
    this.animator.react(how, seconds);
  }

  animate(state: FigureState): void {
    if (!this.appearance) return;
    const { animator, quads } = this;
    const { posture } = animator;
    const { build } = this.appearance;
    this.inEgg = state.pose === "egg";
    this.growth = state.growth;
    const body = this.inEgg ? egg : this.appearance.body;
    animator.update(body, state);

    const size = this.tilesPerUnit;
    const width = Math.max(NARROWEST, Math.abs(animator.facing));
    quads.scale.set(size * (animator.facing < 0 ? -width : width), size);
    const afloat = posture.sink >= 0.5 || state.isWading;
    const spread = afloat ? 1 + 0.04 * Math.sin(3 * state.seconds) : 1 - posture.lift / 90;
    underfoot.on(GROUND, 0, 0, 0, (spread * body.footprint) / FOOTPRINT);
    const { rise = 0, isSubmerged } = state;
    if (state.pose !== "held" && !isSubmerged)
      quads.put(afloat ? ripples : shadow, WHITE, underfoot);
    if (rise > 0) quads.put(shadow, WHITE, underfoot); // darker, as it alone marks the place
    posture.lift += rise / size;
    quads.tint = isSubmerged ? UNDER_WATER : WHITE;
    if (animator.reaction === "hatch") drawBurst(quads, build, clamp(animator.reacted));
    body.draw(quads, build, posture, state.growth);
    posture.lift -= rise / size;
    if (isSubmerged) quads.put(surface, WHITE, underfoot);
    else if (afloat) quads.put(wave, WHITE, underfoot);
    const { sign, strength = 0 } = state.expressions.find(({ sign }) => sign) ?? {};
    const shown = signSize(state.pose, strength);
    if (sign && shown) {
      const top = body.top(build, posture, state.growth) + rise / size;
      quads.put(sign, WHITE, beside.on(GROUND, body.footprint + SIGN_AHEAD, -top, 0, shown));
    }

    quads.finish();
  }
}

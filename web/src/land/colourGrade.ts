/** What recolours the whole land: the season, a drought, and greying it so that a gene's colours can be read. */

import { clamp, mix } from "../maths";
import type { SketchName } from "./atlas";
import { blend, type Rgb, rgb } from "./colour";

const DRIEST = 0.25; // the abundance at which all is straw
const DRYING_SECONDS = 1.8;
const GREYING_SECONDS = 0.4;
const TURNING_SECONDS = 0.8; // in which about two thirds of a season's change shows
const TINTING = 0.85; // the share of a leaf's own colour that a season's takes the place of
const SHADING = [0.36, 0.9]; // a tinted leaf's brightness when black, and what lightness adds
const STRAW = [1.18, 1.04, 0.63]; // of a colour's lightness
const LIGHTNESS = [0.3, 0.59, 0.11];

/** What each tree becomes when it withers. Both have the same box. */
export const WITHERED: Partial<Record<SketchName, SketchName>> = {
  roundTree: "witheredTree",
  leaningTree: "witheredLeaningTree",
};

export const COLOUR_GRADE = /* glsl */ `
uniform float uDrought;
uniform float uWithering;
uniform float uGrey;
uniform vec4 uSeason;

float lightness(vec3 colour) { return dot(colour, vec3(${LIGHTNESS})); }

vec3 weathered(vec3 colour) {
  float green = clamp(5. * (colour.g - colour.b), 0., 1.) * clamp(10. * (colour.g - colour.r) + .5, 0., 1.);
  float shade = ${SHADING[0]} + ${SHADING[1]} * lightness(colour);
  colour = mix(colour, min(uSeason.rgb * shade, 1.), uSeason.a * green);
  return mix(colour, lightness(colour) * vec3(${STRAW}), .9 * uDrought * green);
}

vec3 greyed(vec3 colour) {
  return mix(colour, .27 + .33 * lightness(colour) + .1 * colour, uGrey);
}

bool isWithered(vec2 root) { return uWithering > fract(dot(root, vec2(.618, .755))); }
`;

function lightnessOf(channels: number[]): number {
  return channels.reduce((sum, value, at) => sum + value * LIGHTNESS[at], 0);
}

function toward(from: number, to: number, most: number): number {
  return from + clamp(to - from, -most, most);
}

export class ColourGrade {
  /** Both run from 0 to 1. */
  drought = 0;
  grey = 0;
  /** The colour toward which leaves turn, and how far. */
  season: Rgb = [1, 1, 1];
  tinting = 0;

  /** `tint` is null for leaves of their own colour. */
  turn(tint: string | null, elapsed: number): void {
    const share = 1 - Math.exp(-elapsed / TURNING_SECONDS);
    if (tint) this.season = blend(this.season, rgb(tint), this.tinting ? share : 1);
    this.tinting += ((tint ? TINTING : 0) - this.tinting) * share;
    if (!tint && this.tinting < 0.01) this.tinting = 0;
  }

  ease(abundance: number, grey: boolean, elapsed: number): void {
    const drought = clamp((1 - abundance) / (1 - DRIEST));
    this.drought = toward(this.drought, drought, elapsed / DRYING_SECONDS);
    this.grey = toward(this.grey, Number(grey), elapsed / GREYING_SECONDS);
  }

  /** The share of trees that are withered: by a drought, or in a season whose tint is not green. */
  get withering(): number {
    const [red, green] = this.season;
    return Math.max(this.drought, (this.tinting / TINTING) * clamp(2 - 20 * (green - red)));
  }

  /** Trees wither one by one, in the same order as in the shader. */
  isWithered(x: number, y: number): boolean {
    return this.withering > (0.618 * x + 0.755 * y) % 1;
  }

  /** What the shader does to a leaf, for a sprite's tint. */
  weathered(tint: number): number {
    const channels = [16, 8, 0].map((shift) => (tint >> shift) & 255);
    if (channels[1] <= channels[0]) return tint;
    const shade = 255 * SHADING[0] + SHADING[1] * lightnessOf(channels);
    const turned = channels.map((value, at) => mix(value, this.season[at] * shade, this.tinting));
    const lightness = lightnessOf(turned);
    return turned.reduce((packed, value, at) => {
      const dry = value + (lightness * STRAW[at] - value) * 0.9 * this.drought;
      return (packed << 8) | Math.min(Math.round(dry), 255);
    }, 0);
  }
}

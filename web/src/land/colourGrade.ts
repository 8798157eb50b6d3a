/** What recolours the whole land: a drought, and greying it so that a gene's colours can be read. */

import { clamp } from "../maths";
import type { SketchName } from "./atlas";

const DRIEST = 0.25; // the abundance at which all is straw
const DRYING_SECONDS = 1.8;
const GREYING_SECONDS = 0.4;
const STRAW = [1.18, 1.04, 0.63]; // of a colour's lightness
const LIGHTNESS = [0.3, 0.59, 0.11];

/** What each tree becomes in a drought. Both have the same box. */
export const WITHERED: Partial<Record<SketchName, SketchName>> = {
  roundTree: "witheredTree",
  leaningTree: "witheredLeaningTree",
};

export const COLOUR_GRADE = /* glsl */ `
uniform float uDrought;
uniform float uGrey;

float lightness(vec3 colour) { return dot(colour, vec3(${LIGHTNESS})); }

vec3 parched(vec3 colour) {
  float green = clamp(5. * (colour.g - colour.b), 0., 1.) * clamp(10. * (colour.g - colour.r) + .5, 0., 1.);
  return mix(colour, lightness(colour) * vec3(${STRAW}), .9 * uDrought * green);
}

vec3 greyed(vec3 colour) {
  return mix(colour, .27 + .33 * lightness(colour) + .1 * colour, uGrey);
}

bool isWithered(vec2 root) { return uDrought > fract(dot(root, vec2(.618, .755))); }
`;

function toward(from: number, to: number, most: number): number {
  return from + clamp(to - from, -most, most);
}

export class ColourGrade {
  /** Both run from 0 to 1. */
  drought = 0;
  grey = 0;

  ease(abundance: number, grey: boolean, elapsed: number): void {
    const drought = clamp((1 - abundance) / (1 - DRIEST));
    this.drought = toward(this.drought, drought, elapsed / DRYING_SECONDS);
    this.grey = toward(this.grey, Number(grey), elapsed / GREYING_SECONDS);
  }

  /** Trees wither one by one, in the same order as in the shader. */
  isWithered(x: number, y: number): boolean {
    return this.drought > (0.618 * x + 0.755 * y) % 1;
  }

  /** The shader's straw, for a sprite's tint. */
  parched(tint: number): number {
    const channels = [16, 8, 0].map((shift) => (tint >> shift) & 255);
    if (channels[1] <= channels[0]) return tint;
    const lightness = channels.reduce((sum, value, at) => sum + value * LIGHTNESS[at], 0);
    return channels.reduce((packed, value, at) => {
      const dry = value + (lightness * STRAW[at] - value) * 0.9 * this.drought;
      return (packed << 8) | Math.min(Math.round(dry), 255);
    }, 0);
  }
}

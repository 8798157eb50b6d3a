/** What the shaders have in common. They keep to what both WebGL 1 and WebGL 2 can run. */

import { Geometry, GlProgram } from "pixi.js";
import { SHORE_STEPS } from "./terrainData";

/** Set once the renderer is made, before any shader is. */
export const webgl = { version: 2 };

const NEW = { vertex: "#version 300 es", fragment: "#version 300 es" };
// Without a version, PixiJS translates the rest to WebGL 1. The bias picks the finest level.
const OLD = {
  vertex: "#define textureLod texture2DLod",
  fragment: "#define textureLod(sampler, at, level) texture2D(sampler, at, -16.)",
};

export function program(name: string, vertex: string, fragment: string): GlProgram {
  const start = webgl.version === 1 ? OLD : NEW;
  return GlProgram.from({
    name,
    vertex: `${start.vertex}\n${vertex}`,
    fragment: `${start.fragment}\n${fragment}`,
  });
}

export const HEADER = /* glsl */ `
precision highp float;
uniform sampler2D uRelief;
uniform vec2 uMap;
uniform float uTide;
uniform float uSeconds;
uniform float uPixel; // tiles across one

// Tiles from the waterline, positive on land.
float shoreOf(vec4 relief) {
  return (mix(relief.g, relief.r, uTide) * 255. - 128.) / ${SHORE_STEPS.toFixed(1)};
}
`;

export const PROJECT = /* glsl */ `
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;

vec4 project(vec2 place) {
  vec3 clip = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(place, 1.);
  return vec4(clip.xy, 0., 1.);
}
`;

/** Passes each point's place to the fragment shader, as `vPlace`. */
export const PLACE_VERTEX = /* glsl */ `${PROJECT}
in vec2 aPosition;
out vec2 vPlace;

void main() {
  vPlace = aPosition;
  gl_Position = project(aPosition);
}
`;

export function rectangle(width: number, height: number): Geometry {
  return new Geometry({
    attributes: { aPosition: [0, 0, width, 0, width, height, 0, height] },
    indexBuffer: [0, 1, 2, 0, 2, 3],
  });
}

/** What the ground's shader and the scenery's have in common. */

import { SHORE_STEPS } from "./survey";

export const HEADER = /* glsl */ `#version 300 es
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

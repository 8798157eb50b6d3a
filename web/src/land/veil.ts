/** A wash of colour over the whole view, at a fraction of a sprite's cost in a software renderer. */

import { type BLEND_MODES, Geometry, Mesh, Shader, UniformGroup } from "pixi.js";
import type { Rgb } from "./colour";
import { PROJECT, program } from "./glsl";
import type { View } from "./view";

const VERTEX = /* glsl */ `
${PROJECT}
in vec2 aPosition;
out vec2 vOffset;

void main() {
  vOffset = aPosition * 2. - 1.;
  gl_Position = project(aPosition);
}
`;

const FRAGMENT = /* glsl */ `
uniform vec3 uMiddle;
uniform vec3 uCorners;
in vec2 vOffset;
out vec4 finalColor;

void main() {
  finalColor = vec4(mix(uMiddle, uCorners, dot(vOffset, vOffset) / 2.), 1.);
}
`;

export class Veil extends Mesh<Geometry, Shader> {
  private readonly colours;

  constructor(blendMode: BLEND_MODES) {
    const colours = new UniformGroup({
      uMiddle: { value: new Float32Array(3), type: "vec3<f32>" },
      uCorners: { value: new Float32Array(3), type: "vec3<f32>" },
    });
    super({
      blendMode,
      geometry: new Geometry({
        attributes: { aPosition: [0, 0, 1, 0, 1, 1, 0, 1] },
        indexBuffer: [0, 1, 2, 0, 2, 3],
      }),
      shader: new Shader({
        glProgram: program("veil", VERTEX, FRAGMENT),
        resources: { colours },
      }),
    });
    this.colours = colours.uniforms;
  }

  cover({ left, top, right, bottom, scale }: View, middle: Rgb, corners: Rgb): void {
    const spare = 4 / scale;
    this.position.set(left - spare, top - spare);
    this.scale.set(right - left + 2 * spare, bottom - top + 2 * spare);
    this.colours.uMiddle.set(middle);
    this.colours.uCorners.set(corners);
  }
}

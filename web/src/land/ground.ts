/** The ground and the water: one quad, painted by a shader. */

import { Geometry, GlProgram, Mesh, Shader } from "pixi.js";
import type { Rgb } from "./colour";
import { fragment, VERTEX } from "./groundShader";
import type { Survey } from "./survey";
import type { Habitat } from "./terrains";
import type { SurveyTextures } from "./textures";

const CRAGGINESS: Partial<Record<Habitat, number>> = { rock: 1, snow: 0.7 };

export function groundMesh(
  survey: Survey,
  textures: SurveyTextures,
  water: Rgb,
): Mesh<Geometry, Shader> {
  const { width, height, palette } = survey;
  const slab = Math.max(0.9, Math.sqrt(width * height) / 70);
  const [west, north, east, south] = [-2 * slab, -2 * slab, width + 2 * slab, height + 3 * slab];
  const geometry = new Geometry({
    attributes: { aPosition: [west, north, east, north, east, south, west, south] },
    indexBuffer: [0, 1, 2, 0, 2, 3],
  });

  const paints = new Float32Array(16 * textures.claims.length);
  palette.paints.forEach(({ colour, habitat }, paint) => {
    paints.set([...colour, CRAGGINESS[habitat] ?? 0], 4 * paint);
  });
  const bySheet = <T>(name: string, value: (sheet: number) => T) =>
    Object.fromEntries(textures.claims.map((_, sheet) => [name + sheet, value(sheet)]));

  const shader = new Shader({
    glProgram: GlProgram.from({
      name: "ground",
      vertex: VERTEX,
      fragment: fragment(textures.claims.length),
      preferredFragmentPrecision: "highp",
    }),
    resources: {
      uRelief: textures.relief,
      uNoise: textures.noise,
      ...bySheet("uClaims", (sheet) => textures.claims[sheet]),
      moment: textures.moment,
      look: {
        uWater: { value: water, type: "vec3<f32>" },
        uSlab: { value: slab, type: "f32" },
        ...bySheet("uPaints", (sheet) => ({
          value: paints.slice(16 * sheet, 16 * (sheet + 1)),
          type: "mat4x4<f32>",
        })),
      },
    },
  });
  return new Mesh({ geometry, shader });
}

/** The terrain data, as textures and uniforms for the shaders. */

import { BufferImageSource, UniformGroup } from "pixi.js";
import type { View } from "../geometry";
import type { ColourGrade } from "./colourGrade";
import { hash, noise } from "./random";
import type { Sward } from "./sward";
import type { TerrainData } from "./terrainData";

const NOISE_SIZE = 256;
/** The bumps across the texture in the first octave of each smooth channel. */
const NOISE_BUMPS = [11, 27, 18];

export class TerrainTextures {
  readonly relief: BufferImageSource;
  readonly sward: BufferImageSource;
  readonly claims: BufferImageSource[];
  readonly noise = noiseSource();
  readonly shared;

  constructor(
    private readonly data: TerrainData,
    sward: Sward,
  ) {
    const { width, height } = data;
    this.relief = dataSource(data.relief, width, height);
    this.sward = dataSource(sward.eaten, width, height);
    this.claims = data.claims.map((bytes) => dataSource(bytes, width, height));
    this.shared = new UniformGroup({
      uMap: { value: [width, height], type: "vec2<f32>" },
      uTide: { value: 1, type: "f32" },
      uSeconds: { value: 0, type: "f32" },
      uPixel: { value: 1, type: "f32" },
      uDrought: { value: 0, type: "f32" },
      uWithering: { value: 0, type: "f32" },
      uGrey: { value: 0, type: "f32" },
      uSeason: { value: [1, 1, 1, 0], type: "vec4<f32>" },
    });
  }

  upload(): void {
    for (const source of [this.relief, ...this.claims]) source.update();
  }

  update(view: View, seconds: number, grade: ColourGrade): void {
    const { uniforms } = this.shared;
    uniforms.uTide = this.data.tide;
    uniforms.uSeconds = seconds;
    uniforms.uPixel = 1 / view.scale;
    uniforms.uDrought = grade.drought;
    uniforms.uWithering = grade.withering;
    uniforms.uGrey = grade.grey;
    uniforms.uSeason = [...grade.season, grade.tinting];
  }

  destroy(): void {
    for (const source of [this.relief, this.sward, this.noise, ...this.claims]) source.destroy();
  }
}

export function dataSource(
  bytes: Uint8ClampedArray,
  width: number,
  height: number,
): BufferImageSource {
  return new BufferImageSource({
    resource: new Uint8Array(bytes.buffer),
    width,
    height,
    format: "rgba8unorm",
    alphaMode: "no-premultiply-alpha",
    scaleMode: "linear",
  });
}

/** A repeating square: three channels of smooth noise, and one of grain. */
function noiseSource(): BufferImageSource {
  const bytes = new Uint8ClampedArray(4 * NOISE_SIZE ** 2);
  for (let y = 0, at = 0; y < NOISE_SIZE; y++) {
    for (let x = 0; x < NOISE_SIZE; x++) {
      const octave = (bumps: number, salt: number) =>
        noise((x * bumps) / NOISE_SIZE, (y * bumps) / NOISE_SIZE, salt, bumps);
      for (const bumps of NOISE_BUMPS) {
        bytes[at++] = 255 * (0.68 * octave(bumps, bumps) + 0.32 * octave(2 * bumps + 3, bumps + 1));
      }
      bytes[at++] = 255 * hash(x, y, 0);
    }
  }
  const source = dataSource(bytes, NOISE_SIZE, NOISE_SIZE);
  source.autoGenerateMipmaps = true;
  source.style.addressMode = "repeat";
  source.style.mipmapFilter = "nearest";
  return source;
}

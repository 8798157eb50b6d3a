/** The survey as the GPU sees it. */

import { BufferImageSource, UniformGroup } from "pixi.js";
import { hash, noise } from "./chance";
import type { Survey } from "./survey";
import { ambient, type View } from "./view";
import type { Wash } from "./wash";

const NOISE_SIZE = 256;
/** The bumps across the texture in the first octave of each smooth channel. */
const NOISE_BUMPS = [11, 27, 18];

export class SurveyTextures {
  readonly relief: BufferImageSource;
  readonly claims: BufferImageSource[];
  readonly noise = noiseSource();
  readonly moment;

  constructor(private readonly survey: Survey) {
    const { width, height } = survey;
    this.relief = dataSource(survey.relief, width, height);
    this.claims = survey.claims.map((bytes) => dataSource(bytes, width, height));
    this.moment = new UniformGroup({
      uMap: { value: [width, height], type: "vec2<f32>" },
      uTide: { value: 1, type: "f32" },
      uSeconds: { value: 0, type: "f32" },
      uPixel: { value: 1, type: "f32" },
      uDrought: { value: 0, type: "f32" },
      uGrey: { value: 0, type: "f32" },
    });
  }

  upload(): void {
    for (const source of [this.relief, ...this.claims]) source.update();
  }

  update(view: View, seconds: number, wash: Wash): void {
    const { uniforms } = this.moment;
    uniforms.uTide = this.survey.tide;
    uniforms.uSeconds = ambient(seconds);
    uniforms.uPixel = 1 / view.scale;
    uniforms.uDrought = wash.drought;
    uniforms.uGrey = wash.grey;
  }

  destroy(): void {
    for (const source of [this.relief, this.noise, ...this.claims]) source.destroy();
  }
}

function dataSource(bytes: Uint8ClampedArray, width: number, height: number): BufferImageSource {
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

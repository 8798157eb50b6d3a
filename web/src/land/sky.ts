/** Dusk, night and dawn, laid over the world, and the fireflies that come out in the dark. */

import {
  type BLEND_MODES,
  Container,
  type Geometry,
  Mesh,
  Shader,
  Sprite,
  UniformGroup,
} from "pixi.js";
import { lazyTexture } from "../art/textures";
import type { View } from "../geometry";
import { ramp } from "../maths";
import type { Rgb } from "./colour";
import { BROAD_DAY, daylight } from "./daylight";
import { PLACE_VERTEX, program, rectangle } from "./glsl";
import { hash } from "./random";

const FRAGMENT = /* glsl */ `
uniform vec3 uMiddle;
uniform vec3 uCorners;
in vec2 vPlace;
out vec4 finalColor;

void main() {
  vec2 offset = vPlace * 2. - 1.;
  finalColor = vec4(mix(uMiddle, uCorners, dot(offset, offset) / 2.), 1.);
}
`;

/** Colours the whole view, at a fraction of a sprite's cost in a software renderer. */
class TintOverlay extends Mesh<Geometry, Shader> {
  private readonly colours;

  constructor(blendMode: BLEND_MODES) {
    const colours = new UniformGroup({
      uMiddle: { value: new Float32Array(3), type: "vec3<f32>" },
      uCorners: { value: new Float32Array(3), type: "vec3<f32>" },
    });
    super({
      blendMode,
      geometry: rectangle(1, 1),
      shader: new Shader({
        glProgram: program("tint", PLACE_VERTEX, FRAGMENT),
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

const FIREFLY_SPACING = 4; // tiles
const MAX_FIREFLIES = 200;
const GLOW_PIXELS = 64;

export class Sky extends Container {
  private readonly shade = new TintOverlay("multiply");
  private readonly glow = new TintOverlay("screen");
  private readonly fireflies = new Container({ blendMode: "add" });

  constructor() {
    super();
    this.addChild(this.shade, this.glow, this.fireflies);
  }

  update(light: number, view: View, seconds: number): void {
    this.visible = light < BROAD_DAY;
    if (!this.visible) return;
    const { middle, corners, glow } = daylight(light);
    this.shade.cover(view, middle, corners);
    this.glow.cover(view, glow, glow);

    this.fireflies.alpha = ramp(light, 0.32, 0.12) * ramp(view.scale, 18, 28);
    this.fireflies.visible = this.fireflies.alpha > 0;
    if (this.fireflies.visible) this.flit(view, seconds);
  }

  /** Each firefly wanders about a home of its own, so that they stay put as the view moves. */
  private flit(view: View, seconds: number): void {
    const flies = this.fireflies.children;
    const home = (tiles: number) => Math.floor(tiles / FIREFLY_SPACING);
    const size = Math.min(0.75, 70 / view.scale) / GLOW_PIXELS;
    let count = 0;
    for (let row = home(view.top - 2); row <= home(view.bottom + 2); row++) {
      for (let column = home(view.left - 2); column <= home(view.right + 2); column++) {
        const phase = 100 * hash(column, row, 0);
        const glow = ramp(Math.sin(0.8 * seconds + phase), -0.5, 0.6);
        if (glow === 0 || count === MAX_FIREFLIES) continue;
        const fly =
          flies[count++] ??
          this.fireflies.addChild(new Sprite({ texture: sparkTexture(), anchor: 0.5 }));
        fly.x =
          (column + hash(column, row, 1)) * FIREFLY_SPACING + Math.sin(0.31 * seconds + 2 * phase);
        fly.y =
          (row + hash(column, row, 2)) * FIREFLY_SPACING +
          0.6 * Math.sin(0.47 * seconds + 3 * phase);
        fly.scale.set(size);
        fly.alpha = glow;
      }
    }
    flies.forEach((fly, index) => {
      fly.visible = index < count;
    });
  }
}

const sparkTexture = lazyTexture(GLOW_PIXELS, GLOW_PIXELS, (pen) => {
  const middle = GLOW_PIXELS / 2;
  const light = pen.createRadialGradient(middle, middle, 0, middle, middle, middle);
  light.addColorStop(0.1, "#fff3a0");
  light.addColorStop(0.2, "#f0d04070");
  light.addColorStop(0.5, "#d8b02022");
  light.addColorStop(1, "#d8b02000");
  pen.fillStyle = light;
  pen.fillRect(0, 0, GLOW_PIXELS, GLOW_PIXELS);
});

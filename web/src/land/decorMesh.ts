/** One tier of scenery, drawn under the creatures with a mesh for each plot. A shader sways it. */

import { Buffer, BufferUsage, Container, Geometry, Mesh, Shader } from "pixi.js";
import type { View } from "../geometry";
import { atlas, SKETCHES } from "./atlas";
import { COLOUR_GRADE, WITHERED } from "./colourGrade";
import type { DecorLayout, Prop } from "./decorLayout";
import { SWAY, type Tier } from "./flora";
import { HEADER, PROJECT, program } from "./glsl";
import { SWARD } from "./sward";
import type { TerrainTextures } from "./textures";

const SPARE_PLOTS = 48; // kept after they leave the view
const FLOATS = 15; // a corner
const TRIANGLES = [0, 1, 2, 1, 3, 2];

const VERTEX = /* glsl */ `${HEADER}${PROJECT}${COLOUR_GRADE}${SWARD}
uniform vec4 uColor;
in vec2 aPosition;
in vec3 aCorner; // its offset from the root, and how far the wind moves it
in vec2 aUV;
in vec2 aBand;
in vec3 aTint;
in vec2 aWitheredUV;
in float aGrazed;
out vec2 vUV;
out vec4 vTint;

void main() {
  // A food plant drowns with its whole tile. Other scenery reads the shore at its exact spot.
  bool byTile = aBand.x * aBand.y == 0.;
  float shore = shoreOf(textureLod(uRelief, (byTile ? floor(aPosition) + .5 : aPosition) / uMap, 0.));
  float margin = min(shore - aBand.x, aBand.y - shore);
  float grown = margin > 0. ? min(.6 + 2. * margin, 1.) : 0.;
  grown *= 1. - .65 * aGrazed * (1. - lushness((floor(aPosition) + .5) / uMap));
  float gust = uSeconds * 1.3 - .35 * aPosition.x - .2 * aPosition.y;
  float wind = sin(gust) * (.65 + .35 * sin(.37 * gust)) * (1. - smoothstep(.03, .06, uPixel));
  gl_Position = project(aPosition + grown * (aCorner.xy + vec2(wind * aCorner.z, 0.)));
  vUV = isWithered(aPosition) ? aWitheredUV : aUV;
  vTint = vec4(aTint, 1.) * uColor;
}
`;

const FRAGMENT = /* glsl */ `
precision highp float;${COLOUR_GRADE}
uniform sampler2D uAtlas;
in vec2 vUV;
in vec4 vTint;
out vec4 finalColor;

void main() {
  vec4 colour = texture(uAtlas, vUV, -.4) * vTint;
  finalColor = vec4(greyed(weathered(colour.rgb / max(colour.a, .001))), 1.) * colour.a;
}
`;

export function sceneryShader({ relief, sward, shared }: TerrainTextures): Shader {
  return new Shader({
    glProgram: program("scenery", VERTEX, FRAGMENT),
    resources: { uRelief: relief, uSward: sward, uAtlas: atlas().shade.source, shared },
  });
}

type Patch = { mesh?: Mesh<Geometry, Shader>; version: number };

export class DecorMesh extends Container {
  private readonly patches = new Map<number, Patch>();

  constructor(
    private readonly layout: DecorLayout,
    private readonly tier: Tier,
    private readonly shader: Shader,
  ) {
    super({ sortableChildren: true });
  }

  /** Builds what is missing or stale until the deadline, but always at least one plot. */
  update(view: View, alpha: number, deadline: number): void {
    this.alpha = alpha;
    this.visible = alpha > 0;
    if (!this.visible) return;
    const plots = this.layout.plotsIn(view);
    const versionOf = (plot: number) => this.patches.get(plot)?.version ?? -1;
    const stale = plots.filter((plot) => versionOf(plot) < this.layout.version);
    for (const plot of stale.sort((one, other) => versionOf(one) - versionOf(other))) {
      this.buildPlot(plot);
      if (performance.now() > deadline) break;
    }
    const shown = new Set(plots);
    for (const [plot, { mesh }] of this.patches) {
      if (mesh) mesh.visible = shown.has(plot);
      if (!shown.has(plot) && this.patches.size > plots.length + SPARE_PLOTS) this.dropPlot(plot);
    }
  }

  override destroy(): void {
    for (const plot of this.patches.keys()) this.dropPlot(plot);
    super.destroy();
  }

  private buildPlot(plot: number): void {
    this.dropPlot(plot);
    const props = this.layout.props(plot, this.tier);
    const patch: Patch = { version: this.layout.version };
    if (props.length > 0) {
      patch.mesh = new Mesh({ geometry: quads(props), shader: this.shader, zIndex: plot });
      this.addChild(patch.mesh);
    }
    this.patches.set(plot, patch);
  }

  private dropPlot(plot: number): void {
    const mesh = this.patches.get(plot)?.mesh;
    const geometry = mesh?.geometry;
    mesh?.destroy();
    geometry?.destroy(true);
    this.patches.delete(plot);
  }
}

function quads(props: Prop[]): Geometry {
  const data = new Float32Array(4 * FLOATS * props.length);
  const indices = new Uint32Array(6 * props.length);
  const textures = atlas();
  let at = 0;
  props.forEach(({ sketch, x, y, size, tint, from, to, isGrazed }, index) => {
    const [width, above, below] = SKETCHES[sketch].box;
    const { uvs } = textures[sketch];
    const withered = textures[WITHERED[sketch] ?? sketch].uvs;
    for (let corner = 0; corner < 4; corner++) {
      const east = corner % 2 === 1;
      const south = corner > 1;
      const down = Math.abs(size) * (south ? below : -above);
      data[at++] = x;
      data[at++] = y;
      data[at++] = size * width * (east ? 0.5 : -0.5);
      data[at++] = down;
      data[at++] = -down * (SWAY[sketch] ?? 0);
      data[at++] = east ? uvs.x2 : uvs.x0;
      data[at++] = south ? uvs.y2 : uvs.y0;
      data[at++] = from;
      data[at++] = to;
      data[at++] = (tint >> 16) / 255;
      data[at++] = ((tint >> 8) & 255) / 255;
      data[at++] = (tint & 255) / 255;
      data[at++] = east ? withered.x2 : withered.x0;
      data[at++] = south ? withered.y2 : withered.y0;
      data[at++] = isGrazed ? 1 : 0;
    }
    for (let step = 0; step < 6; step++) indices[6 * index + step] = 4 * index + TRIANGLES[step];
  });
  const buffer = new Buffer({ data, usage: BufferUsage.VERTEX });
  const column = (start: number, floats: 2 | 3) =>
    ({ buffer, format: `float32x${floats}`, offset: 4 * start, stride: 4 * FLOATS }) as const;
  return new Geometry({
    attributes: {
      aPosition: column(0, 2),
      aCorner: column(2, 3),
      aUV: column(5, 2),
      aBand: column(7, 2),
      aTint: column(9, 3),
      aWitheredUV: column(12, 2),
      aGrazed: { ...column(14, 2), format: "float32" },
    },
    indexBuffer: indices,
  });
}

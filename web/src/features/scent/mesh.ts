/** One channel of scent over the map: a soft wash, with a motif that shows where it is strong. */

import {
  type BufferImageSource,
  CanvasSource,
  type Geometry,
  Mesh,
  Shader,
  UniformGroup,
} from "pixi.js";
import { canvasOf, contextOf } from "../../art/canvas";
import { rgb } from "../../land/colour";
import { PLACE_VERTEX, program, rectangle } from "../../land/glsl";
import { dataSource } from "../../land/textures";
import type { Scent } from "../../net/protocol";

export const MOTIF_SIZE = 24;
export const MOTIF_STROKE = 2.4;

/** Each channel has a colour, and an SVG path so that colour is not the only sign. */
export const SCENT_LOOKS = [
  { colour: "#6a3bb5", motif: "M5 12q3.5-6 7 0t7 0" },
  { colour: "#e0347c", motif: "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  { colour: "#0b72b8", motif: "M12 7v10M7 12h10" },
  { colour: "#d9620f", motif: "M7 16l5-9 5 9z" },
  { colour: "#0a7f7a", motif: "M7 9l5 6 5-6" },
  { colour: "#b3261e", motif: "M8 8l8 8M16 8l-8 8" },
  { colour: "#4a3728", motif: "M8 8h8v8h-8z" },
  { colour: "#8a7400", motif: "M9 7v10M15 7v10" },
];

const MOTIF_PIXELS = 26; // about how far apart motifs lie on screen
const MOTIF_TEXELS = 64;

const FRAGMENT = /* glsl */ `
precision highp float;
uniform sampler2D uCells;
uniform sampler2D uMotif;
uniform vec3 uColour;
uniform vec2 uGrid;
uniform float uCell;
uniform float uPitch;
uniform vec2 uShift;
in vec2 vPlace;
out vec4 finalColor;

float at(float x, float y) {
  return texture(uCells, (vPlace / uCell + vec2(x, y)) / uGrid).r;
}

void main() {
  // Four samples round off the cells' corners.
  float strength = (at(.4, .2) + at(-.2, .4) + at(-.4, -.2) + at(.2, -.4)) / 4.;
  vec2 motif = vPlace / uPitch + uShift;
  motif.x += floor(motif.y) / 2.;
  float ink = texture(uMotif, motif).a * smoothstep(.12, .6, strength);
  // The wash is pale, or it would turn to mud over grass.
  vec4 wash = vec4(mix(uColour, vec3(1.), .45), 1.) * .75 * strength;
  finalColor = mix(wash, vec4(uColour, 1.), .8 * ink);
}
`;

export class ScentMesh extends Mesh<Geometry, Shader> {
  private readonly cells: BufferImageSource;
  private readonly motif: CanvasSource;
  private readonly look;

  constructor(channel: number, { width, height }: { width: number; height: number }) {
    const look = new UniformGroup({
      uColour: { value: rgb(SCENT_LOOKS[channel].colour), type: "vec3<f32>" },
      uGrid: { value: [1, 1], type: "vec2<f32>" },
      uCell: { value: 1, type: "f32" },
      uPitch: { value: 1, type: "f32" },
      // So that two channels' motifs lie between each other's.
      uShift: { value: [channel / 4, (channel % 2) / 2], type: "vec2<f32>" },
    });
    const cells = dataSource(new Uint8ClampedArray(4), 1, 1);
    const motif = motifSource(SCENT_LOOKS[channel].motif);
    super({
      geometry: rectangle(width, height),
      shader: new Shader({
        glProgram: program("scent", PLACE_VERTEX, FRAGMENT),
        resources: { uCells: cells, uMotif: motif, look },
      }),
    });
    this.cells = cells;
    this.motif = motif;
    this.look = look.uniforms;
  }

  show({ grid, cells }: Scent): void {
    this.look.uGrid = [grid.columns[0], grid.rows[0]];
    this.look.uCell = grid.cell[0];
    // Each byte widens to a texel, with the strength as its red.
    this.cells.resource = new Uint8Array(Uint32Array.from(cells.strength).buffer);
    this.cells.resize(grid.columns[0], grid.rows[0]);
    this.cells.update();
  }

  /** The pitch goes in octaves, so that motifs keep their places on the ground during a zoom. */
  fit(scale: number): void {
    this.look.uPitch = 2 ** Math.round(Math.log2(MOTIF_PIXELS / scale));
  }

  override destroy(): void {
    const { geometry, shader } = this;
    super.destroy();
    geometry.destroy(true);
    shader?.destroy();
    this.cells.destroy();
    this.motif.destroy();
  }
}

function motifSource(path: string): CanvasSource {
  const canvas = canvasOf(MOTIF_TEXELS);
  const pen = contextOf(canvas);
  pen.scale(MOTIF_TEXELS / MOTIF_SIZE, MOTIF_TEXELS / MOTIF_SIZE);
  pen.lineWidth = MOTIF_STROKE;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(new Path2D(path));
  return new CanvasSource({ resource: canvas, addressMode: "repeat" });
}

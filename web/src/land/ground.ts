/** The ground and the water, painted by shaders from the terrain data. */

import { Container, Geometry, Mesh, Shader, UniformGroup } from "pixi.js";
import { Cells } from "./cells";
import type { Rgb } from "./colour";
import { PLACE_VERTEX, program } from "./glsl";
import { fragment } from "./groundShader";
import type { TerrainData } from "./terrainData";
import { CRAGGINESS } from "./terrains";
import type { TerrainTextures } from "./textures";

export class Ground extends Container {
  private readonly cells: Cells;
  private readonly sheets: number;
  private readonly resources;
  /** By the parts that each paints. */
  private readonly meshes = new Map<number, Mesh<Geometry, Shader>>();

  constructor(data: TerrainData, textures: TerrainTextures, water: Rgb) {
    super();
    const slab = Math.max(0.9, Math.sqrt(data.width * data.height) / 70);
    this.cells = new Cells(data, 2.7 * slab);
    this.sheets = textures.claims.length;

    const paints = new Float32Array(16 * this.sheets);
    data.palette.paints.forEach(({ colour, habitat }, paint) => {
      paints.set([...colour, CRAGGINESS[habitat] ?? 0], 4 * paint);
    });
    const bySheet = <T>(name: string, value: (sheet: number) => T) =>
      Object.fromEntries(textures.claims.map((_, sheet) => [name + sheet, value(sheet)]));
    this.resources = {
      uRelief: textures.relief,
      uSward: textures.sward,
      uNoise: textures.noise,
      ...bySheet("uClaims", (sheet) => textures.claims[sheet]),
      shared: textures.shared,
      look: new UniformGroup({
        uWater: { value: water, type: "vec3<f32>" },
        uSlab: { value: slab, type: "f32" },
        ...bySheet("uPaints", (sheet) => ({
          value: paints.slice(16 * sheet, 16 * (sheet + 1)),
          type: "mat4x4<f32>",
        })),
      }),
    };
  }

  /** Call when the terrain data has changed. */
  refresh(): void {
    const triangles = this.cells.sort();
    for (const [parts, corners] of triangles) {
      const mesh = this.meshes.get(parts) ?? this.addMesh(parts);
      mesh.geometry.indexBuffer.data = Uint32Array.from(corners);
    }
    for (const [parts, mesh] of this.meshes) mesh.visible = triangles.has(parts);
  }

  override destroy(): void {
    for (const mesh of this.meshes.values()) {
      const { geometry, shader } = mesh;
      mesh.destroy();
      geometry.destroy(true);
      shader?.destroy();
    }
    super.destroy();
  }

  private addMesh(parts: number): Mesh<Geometry, Shader> {
    const geometry = new Geometry({
      attributes: { aPosition: this.cells.corners },
      indexBuffer: new Uint32Array(3),
    });
    const glProgram = program("ground", PLACE_VERTEX, fragment(this.sheets, parts));
    const mesh = new Mesh({
      geometry,
      shader: new Shader({ glProgram, resources: this.resources }),
    });
    this.meshes.set(parts, mesh);
    return this.addChild(mesh);
  }
}

/**
 * A figure's parts as one node of the scene, which hands Pixi's batcher a quad for each.
 * With a sprite for each part, most of a crowd's time went on walking the scene.
 */

import {
  BatchableSprite,
  ExtensionType,
  extensions,
  type InstructionSet,
  Matrix,
  multiplyColors,
  type Renderer,
  ViewContainer,
} from "pixi.js";
import type { Joint, PartSink } from "./rig";
import type { Part } from "./sheet";
import { textureOf } from "./textures";

const PIPE = "quads";

class Quad extends BatchableSprite {
  override transform = new Matrix();
  /** Its place on the figure. */
  readonly local = new Matrix();
  part?: Part;
  /** With red in the lowest byte, as Pixi has it. */
  tint = 0;

  override get color(): number {
    const { groupColor, groupAlpha } = this.renderable;
    return multiplyColors(this.tint, groupColor) | ((255 * groupAlpha) << 24);
  }
}

export class Quads extends ViewContainer implements PartSink {
  override readonly renderPipeId = PIPE;
  batched = true;
  readonly quads: Quad[] = [];
  /** How many the last frame showed, and how many have a place in a batch. */
  shown = 0;
  placed = 0;
  private used = 0;

  constructor() {
    super({});
  }

  put(part: Part, tint: number, { x, y, cos, sin, scaleX, scaleY }: Joint): void {
    if (this.used === this.quads.length) this.quads.push(new Quad());
    const quad = this.quads[this.used++];
    if (quad.part !== part) {
      const [minX, minY, maxX, maxY] = part.box;
      quad.part = part;
      quad.renderable = this;
      quad.texture = textureOf(part);
      quad.bounds = { minX, minY, maxX, maxY };
    }
    quad.tint = ((tint & 255) << 16) | (tint & 0xff00) | (tint >> 16);
    quad.local.set(cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y);
  }

  /** Ends a frame. Quads that it didn't need shrink to nothing, which spares a new batch. */
  finish(): void {
    for (let index = this.used; index < this.shown; index++) {
      this.quads[index].local.set(0, 0, 0, 0, 0, 0);
    }
    this.shown = this.used;
    this.used = 0;
    this.onViewUpdate();
  }

  /** Nothing measures a figure by its bounds. */
  protected updateBounds(): void {}
}

class QuadsPipe {
  static readonly extension = { type: [ExtensionType.WebGLPipes], name: PIPE };

  constructor(private readonly renderer: Renderer) {}

  addRenderable(view: Quads, instructions: InstructionSet): void {
    view.placed = view.shown;
    for (let index = 0; index < view.placed; index++) {
      const quad = view.quads[index];
      quad.transform.appendFrom(quad.local, view.groupTransform);
      this.renderer.renderPipes.batch.addToBatch(quad, instructions);
    }
  }

  updateRenderable(view: Quads): void {
    for (let index = 0; index < view.placed; index++) {
      const quad = view.quads[index];
      quad.transform.appendFrom(quad.local, view.groupTransform);
      quad._batcher.updateElement(quad);
    }
  }

  /** Returns whether the batches must be made again. */
  validateRenderable({ quads, shown, placed }: Quads): boolean {
    if (shown > placed) return true;
    for (let index = 0; index < shown; index++) {
      const quad = quads[index];
      if (!quad._batcher.checkAndUpdateTexture(quad, quad.texture)) return true;
    }
    return false;
  }

  destroy(): void {}
}

extensions.add(QuadsPipe);

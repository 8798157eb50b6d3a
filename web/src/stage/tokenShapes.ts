/** Gives each species a token in the shape of its members, and keeps it so as they evolve. */

import type { Texture } from "pixi.js";
import { TokenAtlas } from "../art/tokens";
import { type Creatures, meanLook } from "./rows";

const FRESH_MS = 15_000;
const GUILDS = 3;

interface Shape {
  cell: Texture;
  drawnAt: number;
  /** The turn in which it was last asked for. */
  usedIn: number;
}

export class TokenShapes {
  private readonly atlas = new TokenAtlas();
  readonly egg = this.atlas.cells[0];
  private readonly spare = this.atlas.cells.slice(1);
  private readonly shapes = new Map<number, Shape>();
  private turn = 0;
  private hasDrawn = false;
  private hasEgg = false;

  /** The token for a row. A species that spans guilds has one for each. */
  of(creatures: Creatures, row: number): Texture {
    const key = creatures.species[row] * GUILDS + creatures.guild[row];
    const shape = this.shapes.get(key) ?? this.add(key);
    if (shape.usedIn === this.turn) return shape.cell;
    shape.usedIn = this.turn;
    // Stale shapes are drawn again one at a time, as each takes a few milliseconds.
    const isStale = !this.hasDrawn && performance.now() > shape.drawnAt + FRESH_MS;
    if (isStale || shape.drawnAt < 0) this.draw(shape, creatures, row);
    return shape.cell;
  }

  /** Call when all of a frame's rows have their tokens. */
  finish(): void {
    if (this.hasDrawn) this.atlas.upload();
    this.hasDrawn = false;
    this.turn++;
  }

  destroy(): void {
    this.atlas.destroy();
  }

  /** It takes the cell of a species that is out of sight, or else has to share one. */
  private add(key: number): Shape {
    if (this.spare.length === 0) {
      for (const [other, { cell, usedIn }] of this.shapes) {
        if (usedIn >= this.turn - 1) continue;
        this.shapes.delete(other);
        this.spare.push(cell);
      }
    }
    const cell = this.spare.pop();
    if (!cell) return this.shapes.values().next().value as Shape;
    const shape = { cell, drawnAt: -1, usedIn: -1 };
    this.shapes.set(key, shape);
    return shape;
  }

  private draw(shape: Shape, creatures: Creatures, row: number): void {
    const { species, guild } = creatures;
    const isAlike = (other: number) =>
      species[other] === species[row] && guild[other] === guild[row];
    const look = meanLook(creatures, row, isAlike);
    if (!this.hasEgg) this.atlas.draw(this.egg, look, true);
    this.atlas.draw(shape.cell, look);
    shape.drawnAt = performance.now();
    this.hasDrawn = this.hasEgg = true;
  }
}

/** Creatures seen from far: tinted silhouettes, all drawn in one call. */

import { type IParticle, ParticleContainer } from "pixi.js";
import { tokenTexture } from "../art/tokens";
import { NO_TINT, type Setting } from "../net/protocol";
import { tint } from "../state";
import type { Playback } from "./playback";
import { EGG, tintColour } from "./rows";

const TILES_A_HEIGHT = 1.45;
const EXTRA_PIXELS = 3.5; // so that they still show when the whole map does
const MOST_EXTRA_TILES = 2.5; // or they would bury a large map
const EGG_SIZE = 0.6;
const LOWEST_GENE_SIZE = 0.7;
const HIGHEST_GENE_SIZE = 1.35;
const RESIZING_ZOOM = 0.04; // a smaller change of scale is not worth resizing them all for
/** The guilds' hues, brighter than in the panels so that they stand out from the woods. */
const GUILD_COLOURS = [0x8fe866, 0xffb52e, 0xf0402f].map(packed);
const TINT_COLOURS = Array.from({ length: NO_TINT + 1 }, (_, level) => packed(tintColour(level)));

/** As a particle holds a colour: opaque, with red in the lowest byte. */
function packed(colour: number): number {
  return (255 << 24) | ((colour & 255) << 16) | (colour & 0xff00) | (colour >> 16);
}

export class Tokens {
  readonly layer = new ParticleContainer<IParticle>({ texture: tokenTexture("egg", 0) });
  private readonly pool: IParticle[] = [];
  private dressedFrom?: Playback["frame"];
  private dressedScale = 0;

  constructor(private readonly setting: () => Setting) {}

  get count(): number {
    return this.layer.particleChildren.length;
  }

  update(playback: Playback, scale: number): void {
    const zoomed = Math.abs(this.dressedScale / scale - 1) > RESIZING_ZOOM;
    if (zoomed || playback.frame !== this.dressedFrom) this.dress(playback, scale);
    const { x, y } = playback;
    const tokens = this.layer.particleChildren;
    for (let row = 0; row < tokens.length; row++) {
      tokens[row].x = x[row];
      tokens[row].y = y[row];
    }
  }

  clear(): void {
    this.layer.particleChildren.length = 0;
    this.dressedFrom = undefined;
  }

  private dress({ frame, creatures }: Playback, scale: number): void {
    this.dressedFrom = frame;
    this.dressedScale = scale;
    const { kinds, guilds } = this.setting();
    const egg = tokenTexture("egg", 0);
    const shapes = kinds.map(({ stance }) => guilds.map((_, guild) => tokenTexture(stance, guild)));
    const byGene = tint.peek() !== null;
    const tokens = this.layer.particleChildren;
    tokens.length = Math.min(tokens.length, creatures.count);
    while (tokens.length < creatures.count) tokens.push(this.token(tokens.length));

    const extra = Math.min(EXTRA_PIXELS / scale, MOST_EXTRA_TILES);
    const { kind, guild, pose, height, heading, tint: level } = creatures;
    for (let row = 0; row < tokens.length; row++) {
      const token = tokens[row];
      let size = height[row] * TILES_A_HEIGHT + extra;
      if (pose[row] === EGG) size *= EGG_SIZE;
      if (byGene) {
        const share = level[row] === NO_TINT ? 0 : level[row] / NO_TINT;
        size *= LOWEST_GENE_SIZE + (HIGHEST_GENE_SIZE - LOWEST_GENE_SIZE) * share;
      }
      token.texture = pose[row] === EGG ? egg : (shapes[kind[row]]?.[guild[row]] ?? egg);
      token.color = byGene ? TINT_COLOURS[level[row]] : GUILD_COLOURS[guild[row]];
      token.scaleY = size / token.texture.orig.width;
      token.scaleX = heading[row] > 64 && heading[row] < 192 ? -token.scaleY : token.scaleY;
    }
    this.layer.update();
  }

  private token(row: number): IParticle {
    this.pool[row] ??= {
      x: 0.5,
      y: 0.5,
      scaleX: 0.5,
      scaleY: 0.5,
      anchorX: 0.5,
      anchorY: 0.8,
      rotation: 0,
      color: 0,
      texture: this.layer.texture,
    };
    return this.pool[row];
  }
}

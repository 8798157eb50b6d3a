/** Creatures seen from far: one tinted sprite each, all drawn in one call. */

import { type IParticle, ParticleContainer, type Texture } from "pixi.js";
import { blend, coatColour } from "../art/colour";
import { drawnHeight, UNDER_WATER } from "../art/figure";
import { TOKEN_FEET, TOKEN_PIXELS_A_TILE } from "../art/tokens";
import { clamp, ramp } from "../maths";
import { NO_TINT } from "../net/protocol";
import { currentSetting, tint } from "../state";
import type { Playback } from "./playback";
import { type Creatures, EGG, riseOf, tintColour, WHOLE } from "./rows";
import { TokenShapes } from "./tokenShapes";

const MIN_SCALE = 7.5; // pixels a tile; farther out they stop shrinking, so that they still show
const MAX_ENLARGEMENT = 2.6; // or they would bury a large map
/** Between these pixels a tile, coat colours blend into the guilds' colours. */
const GUILDS_SHOW = [7.5, 5.5] as const;
const LOWEST_GENE_SIZE = 0.7;
const HIGHEST_GENE_SIZE = 1.35;
const RESIZING_ZOOM = 0.04; // a smaller change of scale is not worth resizing them all for
/** Grazers are cream, as the green that they have in the panels would vanish into the grass. */
export const GUILD_COLOURS = [0xfff6dc, 0xe8ac45, 0xe05a48];
const TINT_COLOURS = Array.from({ length: NO_TINT + 1 }, (_, level) => packed(tintColour(level)));

/** As a particle holds a colour: opaque, with red in the lowest byte. */
function packed(colour: number): number {
  return (255 << 24) | ((colour & 255) << 16) | (colour & 0xff00) | (colour >> 16);
}

/** `guildShare` is how far its coat has given way to its guild's colour. */
function colourOf({ red, green, blue, fade, guild }: Creatures, row: number, guildShare: number) {
  const coat = coatColour({
    red: red[row] / WHOLE,
    green: green[row] / WHOLE,
    blue: blue[row] / WHOLE,
    fade: fade[row] / WHOLE,
  });
  return blend(coat, GUILD_COLOURS[guild[row]], guildShare);
}

export class Tokens {
  private readonly shapes = new TokenShapes();
  readonly layer = new ParticleContainer<IParticle>({ texture: this.shapes.egg });
  showsGuilds = false;
  private readonly pool: IParticle[] = [];
  private styledFrame?: Playback["frame"];
  private styledScale = 0;

  get count(): number {
    return this.layer.particleChildren.length;
  }

  update(playback: Playback, scale: number): void {
    const zoomed = Math.abs(this.styledScale / scale - 1) > RESIZING_ZOOM;
    if (zoomed || playback.frame !== this.styledFrame) this.restyle(playback, scale);
    const { x, y, creatures } = playback;
    const { altitude } = creatures;
    const tokens = this.layer.particleChildren;
    for (let row = 0; row < tokens.length; row++) {
      tokens[row].x = x[row];
      tokens[row].y = altitude[row] > 0 ? y[row] - riseOf(creatures, row) : y[row];
    }
  }

  textureOf(row: number): Texture {
    return this.layer.particleChildren[row].texture;
  }

  clear(): void {
    this.layer.particleChildren.length = 0;
    this.styledFrame = undefined;
  }

  destroy(): void {
    this.shapes.destroy();
  }

  private restyle({ frame, creatures }: Playback, scale: number): void {
    this.styledFrame = frame;
    this.styledScale = scale;
    const byGene = tint.peek() !== null;
    const { kinds, guilds } = currentSetting();
    // With more kinds than guilds, a guild's colour would make a wolf look like a fox.
    const guildShare = kinds.length > guilds.length ? 0 : ramp(scale, ...GUILDS_SHOW);
    this.showsGuilds = !byGene && guildShare > 0.5;
    // Night darkens coats, but not the colours that stand for a gene or a guild.
    this.layer.zIndex = byGene || this.showsGuilds ? 1 : -1;
    const tokens = this.layer.particleChildren;
    tokens.length = Math.min(tokens.length, creatures.count);
    while (tokens.length < creatures.count) tokens.push(this.token(tokens.length));

    const enlargement = clamp(MIN_SCALE / scale, 1, MAX_ENLARGEMENT);
    const { pose, height, heading, sheltered, held, altitude, guild, tint: level } = creatures;
    for (let row = 0; row < tokens.length; row++) {
      const token = tokens[row];
      let size = pose[row] === EGG ? 1 : drawnHeight(height[row]) * enlargement;
      if (sheltered[row] && !held[row]) size = 0;
      if (byGene) {
        const share = level[row] === NO_TINT ? 0 : level[row] / NO_TINT;
        size *= LOWEST_GENE_SIZE + (HIGHEST_GENE_SIZE - LOWEST_GENE_SIZE) * share;
      }
      const shape = this.shapes.of(creatures, row);
      token.texture = pose[row] === EGG ? this.shapes.egg : shape;
      const colour =
        guildShare === 1 ? GUILD_COLOURS[guild[row]] : colourOf(creatures, row, guildShare);
      const shown = altitude[row] < 0 ? blend(colour, UNDER_WATER, 0.55) : colour;
      token.color = byGene ? TINT_COLOURS[level[row]] : packed(shown);
      token.scaleY = size / TOKEN_PIXELS_A_TILE;
      token.scaleX = heading[row] > 64 && heading[row] < 192 ? -token.scaleY : token.scaleY;
    }
    this.shapes.finish();
    this.layer.update();
  }

  private token(row: number): IParticle {
    this.pool[row] ??= {
      x: 0.5,
      y: 0.5,
      scaleX: 0.5,
      scaleY: 0.5,
      anchorX: 0.5,
      anchorY: TOKEN_FEET,
      rotation: 0,
      color: 0,
      texture: this.layer.texture,
    };
    return this.pool[row];
  }
}

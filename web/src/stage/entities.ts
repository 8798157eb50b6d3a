/** Draws the creatures and things in the detail that suits the zoom, and finds the one at a spot. */

import { drawnHeight } from "../art/figure";
import { around, type Box, distance, type Point, widened } from "../geometry";
import type { Song } from "../sound/phrases";
import { speak } from "../sound/sound";
import { currentSetting } from "../state";
import type { Camera } from "./camera";
import { Figures } from "./figures";
import type { Playback } from "./playback";
import { EGG, HIGHEST_RISE, lookOf, riseOf } from "./rows";
import type { Scenery } from "./scenery";
import { Spacing } from "./spacing";
import { Things } from "./things";
import { Tokens } from "./tokens";

export interface Target {
  what: "creature" | "thing";
  id: number;
}

const FIGURE_SCALE = 14; // pixels a tile
const MAX_FIGURES = 260;
const MAX_SPREAD = 4000; // as nudging each thousand takes about half a millisecond a frame
const HYSTERESIS = 1.12; // so that the detail does not flicker at a limit
const FIGURE_REACH = 2.5; // tiles: the tallest or longest that a figure may be
const TOKEN_TOP = 1.1; // of its height
const BODY_REACH = 0.65; // of its stature, from its middle
const SLACK_PIXELS = 12;
const CREATURE_BIAS = 1.4; // a creature on its bed is more likely meant than the bed

export class Entities {
  readonly figures: Figures;
  readonly tokens = new Tokens();
  readonly things: Things;
  /** Whether creatures are figures, and not tokens. */
  near = false;
  private readonly spacing = new Spacing();

  constructor(
    readonly playback: Playback,
    readonly camera: Camera,
    scenery: Scenery,
  ) {
    this.figures = new Figures(scenery);
    this.things = new Things(scenery.standing);
  }

  update(held: (Target & Point) | undefined, elapsed: number, seconds: number): void {
    const { playback } = this;
    const { view } = this.camera;
    const heldRow = held?.what === "creature" ? playback.rowOf(held.id) : undefined;
    if (held && heldRow !== undefined) playback.hold(heldRow, held);

    const leeway = this.near ? HYSTERESIS : 1;
    const close = view.scale * leeway >= FIGURE_SCALE;
    const feetInView = {
      ...widened(view, FIGURE_REACH / 2),
      bottom: view.bottom + FIGURE_REACH + HIGHEST_RISE,
    };
    let rows = close ? this.rowsIn(feetInView) : [];
    this.near = close && rows.length <= MAX_FIGURES * leeway;
    this.spread(rows.length > MAX_SPREAD ? [] : rows.filter((row) => row !== heldRow), elapsed);
    if (this.near) this.tokens.clear();
    else {
      this.tokens.update(playback, view.scale);
      rows = heldRow === undefined ? [] : [heldRow];
    }
    this.figures.update(playback, rows, heldRow === undefined ? undefined : held?.id, elapsed);
    this.things.update(playback.frame, view, held?.what === "thing" ? held : undefined, seconds);
  }

  /** Orphibs keep their true places, as they stand at beds and toys. */
  private spread(rows: number[], elapsed: number): void {
    const { x, y, creatures } = this.playback;
    const { kinds } = currentSetting();
    const herd = rows
      .filter(
        (row) => kinds[creatures.kind[row]]?.stance !== "upright" && creatures.pose[row] !== EGG,
      )
      .map((row) => {
        const height = drawnHeight(creatures.height[row]);
        return { row, id: creatures.id[row], x: x[row], y: y[row], height };
      });
    this.spacing.spread(herd, elapsed);
    for (const it of herd) [x[it.row], y[it.row]] = [it.x, it.y];
  }

  rowsIn({ left, top, right, bottom }: Box): number[] {
    const { x, y } = this.playback;
    const rows = [];
    for (let row = 0; row < x.length; row++) {
      if (x[row] >= left && x[row] <= right && y[row] >= top && y[row] <= bottom) rows.push(row);
    }
    return rows;
  }

  /** Play a song in a creature's voice, from its side of the screen. */
  voice(row: number, song: Song | undefined): void {
    if (!song) return;
    const { camera, playback } = this;
    const pan = (2 * camera.toScreen(playback.at(row)).x) / camera.width - 1;
    speak(lookOf(playback.creatures, row), song, pan);
  }

  /** From its feet to the top of its head, in tiles. */
  stature(row: number): number {
    const { id, height } = this.playback.creatures;
    return this.figures.top(id[row]) ?? height[row] * TOKEN_TOP;
  }

  /** A spot on a creature: 0 is at its feet, and 1 at the top of its head. */
  spotOn(row: number, up: number): Point {
    const { x, y, creatures } = this.playback;
    const rise = this.figures.rise(creatures.id[row]) ?? riseOf(creatures, row);
    return { x: x[row], y: y[row] - rise - up * this.stature(row) };
  }

  feetOf({ what, id }: Target): Point | undefined {
    if (what === "thing") return this.things.shown.get(id)?.spot;
    const row = this.playback.rowOf(id);
    return row === undefined ? undefined : this.playback.at(row);
  }

  middleOf({ what, id }: Target): Point | undefined {
    if (what === "thing") {
      const thing = this.things.shown.get(id);
      return thing && { x: thing.x, y: thing.y - thing.rise };
    }
    const row = this.playback.rowOf(id);
    return row === undefined ? undefined : this.spotOn(row, 0.5);
  }

  /** The row of the creature at a spot. `tolerance` widens every body. */
  creatureAt(spot: Point, allowed = (_row: number) => true, tolerance = 1): number | undefined {
    const slack = SLACK_PIXELS / this.camera.scale;
    let found: number | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (const row of this.rowsIn(
      around(spot, HIGHEST_RISE + (FIGURE_REACH + slack) * tolerance),
    )) {
      const away = distance(this.spotOn(row, 0.5), spot);
      const reach = (this.stature(row) * BODY_REACH + slack) * tolerance;
      if (away <= reach && away < least && allowed(row)) [found, least] = [row, away];
    }
    return found;
  }

  /** The creature or thing at a spot. Where they overlap, the one whose middle is nearest. */
  targetAt(spot: Point): Target | undefined {
    const row = this.creatureAt(spot);
    let found: Target | undefined;
    let least = Number.POSITIVE_INFINITY;
    if (row !== undefined) {
      found = { what: "creature", id: this.playback.creatures.id[row] };
      least = distance(this.spotOn(row, 0.5), spot) / CREATURE_BIAS;
    }
    const slack = SLACK_PIXELS / this.camera.scale;
    for (const [id, thing] of this.things.shown) {
      const away = Math.hypot(thing.x - spot.x, thing.y - thing.rise - spot.y);
      if (away <= thing.tiles / 2 + slack && away < least) {
        [found, least] = [{ what: "thing", id }, away];
      }
    }
    return found;
  }

  destroy(): void {
    this.figures.destroy();
    this.tokens.destroy();
    this.things.destroy();
  }
}

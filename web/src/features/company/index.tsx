/** Dotted lines on the ground join the selected creature's pack and family, and lead to its home. */

import "./company.css";
import { signal } from "@preact/signals";
import { Graphics } from "pixi.js";
import { CREAM, css, HONEY, INK } from "../../art/colour";
import type { Feature, Layer } from "../../feature";
import { distance, type Point } from "../../geometry";
import { isAdult } from "../../stage/rows";
import type { Scene } from "../../stage/scene";
import { currentSetting, selected } from "../../state";

const COLOURS = { Parent: 0xf59ab5, Pack: HONEY, Home: CREAM };
type Tie = keyof typeof COLOURS;

const DOT_PIXELS = 3;
const GAP_PIXELS = 11;
const CLEAR_PIXELS = 14; // at each end

/** The ties that are on the map now, with spaces between. */
const shown = signal("");

class Ties implements Layer {
  private readonly dots = new Graphics();

  constructor(private readonly scene: Scene) {
    scene.overhead.addChildAt(this.dots, 0);
  }

  update(): void {
    const ties = currentSetting().features.includes("company") ? this.ties() : [];
    if (ties.length || shown.peek()) this.dots.clear();
    for (const [tie, from, to] of ties) this.draw(COLOURS[tie], from, to);
    shown.value = Object.keys(COLOURS)
      .filter((tie) => ties.some(([it]) => it === tie))
      .join(" ");
  }

  private ties(): [Tie, Point, Point][] {
    const { playback } = this.scene.entities;
    const { creatures, frame } = playback;
    const { id, leader, pack, home } = creatures;
    const chosen = selected.peek();
    const me = chosen === null ? undefined : playback.rowOf(chosen);
    if (me === undefined) return [];
    const ties: [Tie, Point, Point][] = [];
    for (let row = 0; row < creatures.count; row++) {
      const isMate = pack[me] >= 0 && pack[row] === pack[me];
      if (!(row === me || isMate || leader[row] === id[me])) continue;
      const ahead = playback.rowOf(leader[row]);
      if (ahead === undefined) continue;
      const areAdults = isAdult(creatures, row) && isAdult(creatures, ahead);
      const isFamily = !areAdults && currentSetting().features.includes("parenting");
      ties.push([isFamily ? "Parent" : "Pack", playback.at(row), playback.at(ahead)]);
    }
    const place = frame.things.id.indexOf(home[me]);
    if (place >= 0 && !creatures.sheltered[me]) {
      ties.push(["Home", playback.at(me), { x: frame.things.x[place], y: frame.things.y[place] }]);
    }
    return ties;
  }

  private draw(colour: number, ...ends: [Point, Point]): void {
    const [from, to] = ends.map((end) => this.scene.entities.camera.toScreen(end));
    const length = distance(from, to);
    for (let along = CLEAR_PIXELS; along < length - CLEAR_PIXELS; along += GAP_PIXELS) {
      const share = along / length;
      this.dots
        .circle(to.x + (from.x - to.x) * share, to.y + (from.y - to.y) * share, DOT_PIXELS)
        .fill(colour)
        .stroke({ color: INK, width: 1, alpha: 0.6 });
    }
  }
}

function Legend() {
  if (!shown.value) return null;
  return (
    <section class="card row company" aria-label="Ties on the map">
      {(shown.value.split(" ") as Tie[]).map((tie) => (
        <span key={tie} style={{ "--dot": css(COLOURS[tie]) }}>
          {tie}
        </span>
      ))}
    </section>
  );
}

export default { layers: [Ties], Legend } satisfies Feature;

/** A creature that is in its home is out of sight, and its eyes look out of the hole. */

import { Figure } from "../../art/figure";
import type { Feature, Layer } from "../../feature";
import { distance, widened } from "../../geometry";
import type { Frame } from "../../net/protocol";
import type { Scene } from "../../stage/scene";
import { currentSetting } from "../../state";
import { homeArt } from "./drawings";

const SAME_SPOT = 0.1; // tiles: in a crowd, a figure may be drawn a picture behind its creature
const MARGIN_TILES = 3;

const counts = new WeakMap<Frame, Map<number, number>>();

/** How many are inside each home, by its id. */
function occupants(frame: Frame): Map<number, number> {
  const known = counts.get(frame);
  if (known) return known;
  const { count, home, sheltered } = frame.creatures;
  const found = new Map<number, number>();
  for (let row = 0; row < count; row++) {
    if (sheltered[row]) found.set(home[row], (found.get(home[row]) ?? 0) + 1);
  }
  counts.set(frame, found);
  return found;
}

class Indoors implements Layer {
  private hidAny = false;

  constructor(private readonly scene: Scene) {}

  update(): void {
    if (!this.hidAny && !currentSetting().features.includes("homes")) return;
    const { entities, scenery } = this.scene;
    const { playback, camera } = entities;
    const rows = entities.near ? entities.rowsIn(widened(camera.view, MARGIN_TILES)) : [];
    const spots = rows.filter((row) => this.isIn(row)).map((row) => playback.at(row));
    this.hidAny ||= spots.length > 0;
    for (const figure of scenery.standing.children) {
      if (!(figure instanceof Figure)) continue;
      figure.visible = !spots.some((spot) => distance(spot, figure) < SAME_SPOT);
    }
  }

  hasBalloon(id: number): boolean {
    const row = this.scene.entities.playback.rowOf(id);
    return row !== undefined && this.isIn(row);
  }

  private isIn(row: number): boolean {
    const { sheltered, held } = this.scene.entities.playback.creatures;
    return sheltered[row] === 1 && !held[row];
  }
}

export default {
  layers: [Indoors],
  thingArt(info, at) {
    if (!info.is_home) return;
    const inside = (at && occupants(at.frame).get(at.frame.things.id[at.row])) ?? 0;
    return homeArt(info.name, inside);
  },
} satisfies Feature;

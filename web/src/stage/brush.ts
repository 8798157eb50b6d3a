/** Every tool but the hand. A stroke lasts from press to release, and one undo takes it back. */

import { apply } from "../game";
import { distance, type Point } from "../geometry";
import type { Command } from "../playerEvents";
import { chime } from "../sound/sound";
import { currentSetting, type Tool, tool } from "../state";
import type { Aim } from "./aim";
import type { Entities } from "./entities";
import { GIFT_TILES, type Hand } from "./hand";
import type { Scenery } from "./scenery";

const DAB_SECONDS = 0.125;
const ELEVATION_A_DAB = 0.025;
const OFF_THE_MAP_TILES = 1; // a press this far outside still counts as on the edge

interface Stroke {
  /** Whether it has changed anything yet. */
  begun: boolean;
  dabbed: boolean;
  wait: number;
  removed: Set<number>;
  /** The corner of a tile that a fence has got to. */
  post?: Point;
}

export function isBrush(chosen: Tool): chosen is Extract<Tool, { radius: number }> {
  return "radius" in chosen;
}

/** Whether a tool goes on working while it is held down. */
export function isDragged(chosen: Tool): boolean {
  return isBrush(chosen) || chosen.name === "fence";
}

export class Brush {
  private stroke?: Stroke;
  private busy = false;

  constructor(
    private readonly entities: Entities,
    private readonly scenery: Scenery,
    private readonly hand: Hand,
    private readonly aim: Aim,
  ) {}

  get isDown(): boolean {
    return this.stroke !== undefined;
  }

  /** `wait` is seconds before the first dab, in which a second finger can still cancel it. */
  press(wait = 0): void {
    this.stroke = { begun: false, dabbed: false, wait, removed: new Set() };
    this.advance(0);
  }

  release(): void {
    if (this.stroke && (!this.stroke.dabbed || this.stroke.post)) this.dab(this.stroke);
    this.cancel();
  }

  cancel(): void {
    this.stroke = undefined;
  }

  advance(elapsed: number): void {
    const { stroke } = this;
    if (!stroke) return;
    stroke.wait -= elapsed;
    const more = !stroke.dabbed || isDragged(tool.peek());
    if (more && stroke.wait <= 0 && !this.busy) this.dab(stroke);
  }

  private async dab(stroke: Stroke): Promise<void> {
    const aimed = this.aim.spot;
    if (!aimed) return;
    const spot = this.scenery.onMap(aimed);
    if (distance(spot, aimed) > OFF_THE_MAP_TILES) return;
    stroke.dabbed = true;
    stroke.wait = DAB_SECONDS;
    this.busy = true;
    const chosen = tool.peek();
    // The next click is most likely meant to look at a newcomer, and not to release more.
    if (chosen.name === "release") tool.value = { name: "hand" };
    for (const command of this.commands(chosen, spot, stroke)) {
      const result = await apply(command, stroke.begun);
      if (result && !stroke.begun) chime(this.scenery.isWalkable(spot) ? "drop" : "splash");
      if (result) stroke.begun = true;
      // A refusal ends the stroke, except that of a removal, whose creature may just have died.
      else if (command.command !== "remove" && this.stroke === stroke) this.cancel();
    }
    this.busy = false;
  }

  private commands(chosen: Tool, spot: Point, stroke: Stroke): Command[] {
    const { playback } = this.entities;
    switch (chosen.name) {
      case "hand":
        return [];
      case "food": {
        const row = this.hand.giftTaker();
        const to = row === undefined ? undefined : playback.creatures.id[row];
        const at = row === undefined ? spot : this.hand.beside(row, GIFT_TILES, spot);
        return [{ command: "place_food", food: chosen.food, ...this.scenery.onMap(at), to }];
      }
      case "raise":
      case "lower": {
        const amount = chosen.name === "raise" ? ELEVATION_A_DAB : -ELEVATION_A_DAB;
        return [{ command: "raise_land", ...spot, radius: chosen.radius, amount }];
      }
      case "plant":
        return [{ command: "place_spawner", spawner: chosen.spawner, ...spot }];
      case "clear":
        return [{ command: "remove_spawners", ...spot, radius: chosen.radius }];
      case "fence": {
        if (!chosen.fence) return [{ command: "remove_fences", ...spot }];
        const [x, y] = [spot.x, spot.y].map(Math.round);
        const from = stroke.post;
        stroke.post = { x, y };
        if (!from || (from.x === x && from.y === y)) return [];
        return [{ command: "build_fence", fence: chosen.fence, ...from, to_x: x, to_y: y }];
      }
      case "release":
        return [{ command: "spawn", kind: chosen.kind, count: chosen.count, ...spot }];
      case "remove": {
        const { only } = chosen;
        const { kind, species } = playback.creatures;
        const { kinds } = currentSetting();
        const wanted = (row: number) =>
          !only || only.species === species[row] || only.kind === kinds[kind[row]].name;
        const pointedAt = this.entities.creatureAt(spot, wanted);
        const ids = [...playback.creatures.id].filter((id, row) => {
          const under = row === pointedAt || distance(playback.at(row), spot) <= chosen.radius;
          return under && wanted(row) && !stroke.removed.has(id);
        });
        for (const id of ids) stroke.removed.add(id);
        return ids.map((id) => ({ command: "remove", id }));
      }
    }
  }
}

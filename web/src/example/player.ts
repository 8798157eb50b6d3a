/** The player, whom the page moves and the creatures perceive as an actor. */

import type { FigureState } from "../art/animator";
import { Figure } from "../art/figure";
import { distance, type Point } from "../geometry";
import type { Names } from "../library/declared";
import type { World } from "../library/types";
import type { Look } from "../net/protocol";
import { element } from "./panels";
import { type Picture, stateOf } from "./picture";

const PACE = 3.6; // tiles a second
const STRIDE = 0.25; // the most tiles that it goes between two looks at the ground
const LOOK = {
  ...{ stance: "upright", height: 1, fade: 0, legs: 0.6, girth: 0.5, ears: 0.5 },
  ...{ red: 0.85, green: 0.3, blue: 0.2, eye_red: 0.2, eye_green: 0.4, eye_blue: 0.7 },
  ...{ stripes: 0, spots: 0 },
} as Look;
const NEIGHBOURS = { within: 12, triedOf: 200 };

export class Player implements Point {
  /** In tiles, as is the goal. */
  x: number;
  y: number;
  goal?: Point;
  private readonly figure = new Figure();
  private readonly state: FigureState = stateOf(0);

  constructor(
    private readonly world: World,
    private readonly picture: Picture,
  ) {
    ({ x: this.x, y: this.y } = this.liveliestSpot());
    this.figure.setLook(LOOK);
    picture.standing.addChild(this.figure);
  }

  walk(seconds: number): void {
    const { goal = this, state, figure } = this;
    const from = { x: this.x, y: this.y };
    const away = distance(goal, from);
    const [east, south] = [(goal.x - from.x) / away, (goal.y - from.y) / away];
    for (let left = Math.min(away, PACE * seconds); left > 1e-6; left -= STRIDE) {
      const stride = Math.min(left, STRIDE);
      // One axis at a time, so that it slides along a shore.
      if (this.picture.isFooting({ x: this.x + stride * east, y: this.y })) this.x += stride * east;
      if (this.picture.isFooting({ x: this.x, y: this.y + stride * south })) {
        this.y += stride * south;
      }
    }
    const role = element<HTMLSelectElement>("role").value as Names["role"][number];
    this.world.placeActor({ name: "player", ...this.picture.inUnits(this), role });

    state.seconds += seconds;
    state.pace = seconds && distance(this, from) / seconds;
    state.pose = state.pace > 0.3 ? "walk" : "idle";
    state.isWading = this.picture.isWet(this);
    if (state.pose === "walk") state.facing = east < 0 ? -1 : 1;
    figure.position.set(this.x, this.y);
    figure.zIndex = this.y;
    figure.animate(state);
  }

  /** Where the most kinds are in sight. */
  private liveliestSpot(): Point {
    const { world, picture } = this;
    const { count, x, y, kind } = world.frame().creatures;
    const spots = Array.from(x, (_, row) => picture.inTiles({ x: x[row], y: y[row] }));
    let [best, most] = [{ x: world.mapWidth / 2, y: world.mapHeight / 2 }, 0];
    for (let row = 0; row < count; row += Math.ceil(count / NEIGHBOURS.triedOf)) {
      const spot = { x: spots[row].x + 1.5, y: spots[row].y };
      const near = kind.filter((_, other) => distance(spot, spots[other]) < NEIGHBOURS.within);
      const score = new Set(near).size + near.length / count;
      if (score > most && picture.isFooting(spot)) [best, most] = [spot, score];
    }
    return best;
  }
}

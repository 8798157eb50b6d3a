/** A read-only account of what is on the stage, for browser tests and assistive tools. */

import { holds, type Point } from "../geometry";
import { POSES } from "../net/protocol";
import type { Entities, Target } from "./entities";
import { WHOLE } from "./rows";
import type { Scene } from "./scene";

/** The pixel at which a click would hit it, unless it is off the screen or under a panel. */
function whereIs(entities: Entities, target: Target): Point | null {
  const spot = entities.middleOf(target);
  const pixel = spot && entities.camera.toScreen(spot);
  return pixel && document.elementFromPoint(pixel.x, pixel.y)?.matches(".stage") ? pixel : null;
}

/** Creatures and things that no panel covers. */
function inView(entities: Entities) {
  const view = entities.camera.openView;
  const { id, pose, ready, growth } = entities.playback.creatures;
  return {
    creatures: entities.rowsIn(view).map((row) => ({
      id: id[row],
      pose: POSES[pose[row]],
      ready: ready[row] === 1,
      growth: growth[row] / WHOLE,
    })),
    things: [...entities.things.shown.values()]
      .filter((thing) => holds(view, thing.x, thing.y))
      .map((thing) => ({ id: thing.id, name: thing.source?.info.name })),
    figures: entities.figures.count,
    tokens: entities.tokens.count,
  };
}

export function exposeProbe(current: () => Scene | undefined): void {
  const wildkin = {
    whereIs(what: Target["what"], id: number) {
      const entities = current()?.entities;
      return entities ? whereIs(entities, { what, id }) : null;
    },
    marks: () => current()?.marks.shown,
    inView() {
      const entities = current()?.entities;
      return entities ? inView(entities) : { creatures: [], things: [], figures: 0, tokens: 0 };
    },
  };
  Object.assign(window, { wildkin: Object.freeze(wildkin) });
}

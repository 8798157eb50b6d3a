/** A read-only account of what is on the stage, for browser tests and assistive tools. */

import { POSES } from "../net/protocol";
import type { Cast, Target } from "./cast";
import { holds, type Point } from "./geometry";
import { WHOLE } from "./rows";
import type { Scene } from "./scene";

/** The pixel at which a click would hit it, unless it is off the screen or under a panel. */
function whereIs(cast: Cast, target: Target): Point | null {
  const spot = cast.middleOf(target);
  const pixel = spot && cast.camera.toScreen(spot);
  return pixel && document.elementFromPoint(pixel.x, pixel.y)?.matches(".stage") ? pixel : null;
}

/** Creatures and things that no panel covers. */
function inView(cast: Cast) {
  const view = cast.camera.openView;
  const { id, pose, ready, growth } = cast.playback.creatures;
  return {
    creatures: cast.rowsIn(view).map((row) => ({
      id: id[row],
      pose: POSES[pose[row]],
      ready: ready[row] === 1,
      growth: growth[row] / WHOLE,
    })),
    things: [...cast.things.shown.values()]
      .filter((thing) => holds(view, thing.x, thing.y))
      .map((thing) => ({ id: thing.id, name: thing.called })),
    figures: cast.figures.count,
    tokens: cast.tokens.count,
  };
}

export function exposeProbe(current: () => Scene | undefined): void {
  const wildkin = {
    whereIs(what: Target["what"], id: number) {
      const cast = current()?.cast;
      return cast ? whereIs(cast, { what, id }) : null;
    },
    marks: () => current()?.marks.shown,
    inView() {
      const cast = current()?.cast;
      return cast ? inView(cast) : { creatures: [], things: [], figures: 0, tokens: 0 };
    },
  };
  Object.assign(window, { wildkin: Object.freeze(wildkin) });
}

/** Going to another world. Every button that starts, opens or retries one comes through here. */

import { attempt, enter, request } from "../game";
import { upload } from "../net/transfer";
import { notice, outcome } from "../state";
import { currentCard, latestOf, library } from "./library";
import { dialog } from "./panels";

/** The wild booms at first. Once that has passed, a first change shows plainly on the charts. */
const SETTLING_TICKS = 1800;
const DOUBLE_CLICK_MS = 600;

let last = { to: "", until: 0, trip: Promise.resolve() };

/** Trips are made in turn. Asking again for one that is under way, or only just made, adds none. */
function navigate(to: string, go: () => Promise<boolean>): Promise<void> {
  if (to === last.to && performance.now() < last.until) return last.trip;
  const from = dialog.peek();
  async function make(): Promise<void> {
    let arrived = false;
    try {
      arrived = await go();
    } finally {
      if (last === next) last.until = arrived ? performance.now() + DOUBLE_CLICK_MS : 0;
    }
    if (arrived && from) dialog.value = null;
  }
  const next = { to, until: Infinity, trip: last.trip.then(make, make) };
  last = next;
  return next.trip;
}

export function join(game: string): Promise<void> {
  return navigate(`join ${game}`, () => enter("join", { game }));
}

/** A new world, whatever worlds of this scenario there are. */
export function start(scenario: string, seed: number | null = null): Promise<void> {
  return navigate(`start ${scenario} ${seed}`, () => enter("start", { scenario, seed }));
}

export function openSave(file: File): Promise<void> {
  return navigate(`open ${file.name} ${file.lastModified}`, async () => {
    const game = await attempt(upload(file));
    return game !== undefined && enter("join", { game });
  });
}

/** Continue one's own latest world of a scenario, unless it is a challenge that is over, or start one. */
export function visit(scenario: string): Promise<void> {
  return navigate(`visit ${scenario}`, async () => {
    const isOver = (outcome.peek() ?? "playing") !== "playing";
    const fresh = await request("library", {});
    if (!fresh) return false;
    library.value = fresh;
    const here = currentCard.peek();
    if (here?.mine && here.scenario === scenario && !isOver) return true;
    const game = latestOf(scenario)?.game;
    if (game && (await enter("join", { game }))) return true;
    const isWild = scenario === "wild";
    if (isWild) notice.value = { text: "The wild is waking up…", tone: "news" };
    return enter("start", { scenario, ticks: isWild ? SETTLING_TICKS : 0 });
  });
}

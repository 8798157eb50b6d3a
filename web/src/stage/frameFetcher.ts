/** Pulls frames from the server, one at a time, and no more often than is useful. */

import { poll, tryAsk } from "../game";
import { areaOf, type Box, widened } from "../geometry";
import type { Frame } from "../net/protocol";
import { isFastForward, isPaused, selected, status, tint } from "../state";

const POLL_MS = 55;
const IDLE_MS = 300;
const FAST_FORWARD_MS = 150;
const MS_A_CREATURE = 0.01; // 20,000 creatures come five times a second
const MARGIN_TILES = 4;
const MARGIN_SHARE = 0.12;

export function isSameFrame(a: Frame, b: Frame): boolean {
  // The first word is the request's ref.
  const [first, second] = [a, b].map((frame) => new Uint32Array(frame.moment.era.buffer, 4));
  return first.length === second.length && first.every((word, at) => word === second[at]);
}

export class FrameFetcher {
  private last?: Frame;
  private lastRequest = "";
  private askedAt = 0;
  private stopped = false;
  private used = true;
  private readonly stopPolling: () => void;

  constructor(
    private readonly view: () => Box,
    private readonly onFrame: (frame: Frame) => void,
  ) {
    this.stopPolling = poll(POLL_MS, () => this.pull());
  }

  /** Fetch the next frame without waiting, as the player has changed something. */
  refresh(): void {
    this.askedAt = 0;
  }

  /** Allow the next fetch. A slow screen is thus never sent frames that it has no time to draw. */
  onDrawn(): void {
    this.used = true;
  }

  stop(): void {
    this.stopped = true;
    this.stopPolling();
  }

  private async pull(): Promise<void> {
    if (!this.used) return;
    const view = this.view();
    const request = {
      area: areaOf(widened(view, MARGIN_TILES + MARGIN_SHARE * (view.right - view.left))),
      follow: selected.peek(),
      tint: tint.peek(),
    };
    const asked = JSON.stringify([request, status.peek()?.tick]);
    const wait = Math.max(
      isPaused() && asked === this.lastRequest ? IDLE_MS : 0,
      isFastForward() ? FAST_FORWARD_MS : 0,
      (this.last?.creatures.count ?? 0) * MS_A_CREATURE,
    );
    if (performance.now() < this.askedAt + wait) return;
    this.askedAt = performance.now();
    this.lastRequest = asked;
    const frame = await tryAsk("frame", { ...request, since: this.last?.moment.tick[0] });
    if (!frame || this.stopped) return;
    this.last = frame;
    this.used = false;
    this.onFrame(frame);
  }
}

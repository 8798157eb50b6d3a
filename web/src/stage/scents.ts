/** The overlay of scent: a haze for each channel that is switched on, kept fresh. */

import { Container } from "pixi.js";
import { poll, tryAsk } from "../game";
import type { View } from "../geometry";
import { Haze } from "../land/haze";
import type { Setting } from "../net/protocol";
import { scentsShown } from "../state";

const REFRESH_MS = 250;

export class Scents {
  readonly layer = new Container();
  private readonly hazes = new Map<string, { haze: Haze; strength: Uint8Array }>();
  private readonly stop: () => void;

  constructor(
    private readonly setting: () => Setting,
    private readonly onChange: () => void,
  ) {
    this.stop = poll(REFRESH_MS, () =>
      Promise.all(scentsShown.peek().map((name) => this.refresh(name))),
    );
  }

  update(view: View): void {
    for (const [name, { haze }] of this.hazes) {
      if (scentsShown.peek().includes(name) && this.channelOf(name) >= 0) haze.fit(view);
      else this.remove(name);
    }
  }

  destroy(): void {
    this.stop();
    for (const name of this.hazes.keys()) this.remove(name);
    this.layer.destroy();
  }

  /** -1 once a rewind has gone back to before the scent was added. */
  private channelOf(name: string): number {
    return this.setting().scents.findIndex((scent) => scent.name === name);
  }

  private remove(name: string): void {
    this.hazes.get(name)?.haze.destroy();
    this.hazes.delete(name);
  }

  private async refresh(name: string): Promise<void> {
    const answer = await tryAsk("scent", { scent: name });
    const channel = this.channelOf(name);
    if (!answer || channel < 0 || this.layer.destroyed) return;
    const { strength } = answer.cells;
    const before = this.hazes.get(name);
    // A paused world is not drawn again for nothing.
    if (before && areEqual(before.strength, strength)) return;
    const haze = before?.haze ?? this.layer.addChild(new Haze(channel, this.setting()));
    haze.show(answer);
    this.hazes.set(name, { haze, strength });
    this.onChange();
  }
}

function areEqual(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

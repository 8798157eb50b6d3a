/** What is on the stage, and the player's ways of touching it. */

import { Container } from "pixi.js";
import type { Frame, Setting } from "../net/protocol";
import type { Camera } from "./camera";
import { Cast } from "./cast";
import { isPaused } from "./feed";
import type { Playback } from "./playback";
import type { Scenery } from "./scenery";

export class Scene {
  readonly root = new Container({ eventMode: "none" });
  readonly cast: Cast;
  private seconds = 0;

  constructor(
    playback: Playback,
    camera: Camera,
    private readonly scenery: Scenery,
    setting: () => Setting,
    _host: HTMLElement,
  ) {
    this.cast = new Cast(playback, camera, setting, scenery.standing);
    scenery.world.addChild(this.cast.tokens.layer);
    this.root.addChild(scenery.world);
  }

  show(frame: Frame | undefined): void {
    if (frame) this.cast.playback.show(frame, performance.now() / 1000);
  }

  steer(_elapsed: number): boolean {
    return false;
  }

  update(elapsed: number): void {
    const { playback, camera } = this.cast;
    if (!isPaused()) this.seconds += elapsed;
    playback.advance(elapsed);
    this.scenery.update(camera, playback.frame.moment.light[0], elapsed, this.seconds);
    this.cast.update(undefined, elapsed, this.seconds);
  }

  destroy(): void {
    this.cast.destroy();
  }
}

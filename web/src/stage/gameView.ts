/** The view of one game: it fetches frames, moves the camera and decides when to draw. */

import { computed, effect } from "@preact/signals";
import type { Container } from "pixi.js";
import { seasonTint } from "../land/seasons";
import type { Frame, WorldInfo } from "../net/protocol";
import { onPlayerEvent } from "../playerEvents";
import {
  covered,
  currentSetting,
  destination,
  following,
  isPaused,
  selected,
  status,
  tint,
  tool,
} from "../state";
import { Camera } from "./camera";
import { Entities } from "./entities";
import { FrameFetcher } from "./frameFetcher";
import { initialView, recallPlace, rememberPlace } from "./initialView";
import { Playback } from "./playback";
import { Scene } from "./scene";
import { Scenery } from "./scenery";

const SELECTION_MS = 1200; // for which a garden waits to open on its first selected creature
const AWAKE_SECONDS = 2.5; // of drawing after any change, so that what it set off can finish

export class GameView {
  readonly game: string;
  /** It is made when the first frame arrives. */
  scene?: Scene;
  private readonly camera: Camera;
  private readonly scenery: Scenery;
  private readonly fetcher: FrameFetcher;
  private readonly stops: (() => void)[];
  private awake = 0;
  private readonly began = performance.now();

  constructor(
    joined: WorldInfo,
    private readonly host: HTMLElement,
  ) {
    this.game = joined.game;
    this.camera = new Camera(joined);
    this.scenery = new Scenery(() => this.wake());
    const wholeMap = { left: 0, top: 0, right: joined.width, bottom: joined.height };
    this.fetcher = new FrameFetcher(
      () => (this.scene ? this.camera.view : wholeMap),
      (frame) => this.show(frame),
    );
    const remember = () => this.scene && rememberPlace(this.game, this.camera.goal);
    // This also fires as the page closes or reloads.
    document.addEventListener("visibilitychange", remember);
    this.stops = [
      remember,
      () => document.removeEventListener("visibilitychange", remember),
      effect(() => this.fit()),
      status.subscribe(() => this.scenery.refresh()),
      computed(() => status.value?.abundance).subscribe(() => this.wake()),
      seasonTint.subscribe(() => this.wake()),
      ...[selected, tint, tool].map((signal) => signal.subscribe(() => this.wake())),
      onPlayerEvent((event) => {
        if (event.what === "saw") return;
        this.fetcher.refresh();
        this.wake();
      }),
    ];
  }

  fit(): void {
    this.camera.resize(this.host.clientWidth, this.host.clientHeight, covered.value);
    this.wake();
  }

  /** Returns what to draw, unless that is what was last drawn. */
  advance(elapsed: number): Container | undefined {
    const { scene } = this;
    this.fetcher.onDrawn();
    if (!scene || !this.scenery.land) return;
    // The camera keeps still during a press, so that its target stays under the pointer.
    if (!scene.isPressed) this.moveCamera(scene.entities);
    scene.handleInput(elapsed);
    if (this.camera.advance(elapsed) || !isPaused()) this.wake();
    this.awake -= elapsed;
    if (this.awake < 0) return;
    scene.update(elapsed);
    return scene.root;
  }

  destroy(): void {
    for (const stop of this.stops) stop();
    this.fetcher.stop();
    this.scene?.destroy();
    this.scenery.destroy();
  }

  private wake(): void {
    this.awake = AWAKE_SECONDS;
  }

  private show(frame: Frame): void {
    if (this.scene) this.scene.show(frame);
    else this.open(frame);
  }

  private open(frame: Frame): void {
    const { camera } = this;
    const joined = currentSetting();
    const playback = new Playback(frame, joined.tick);
    const place = recallPlace(this.game);
    if (!place) {
      const row = playback.rowOf(selected.peek());
      const awaited = joined.role === "caretaker" && row === undefined;
      if (awaited && performance.now() < this.began + SELECTION_MS) return;
      const { spot, across } = initialView(joined, frame.creatures, row);
      camera.goTo(spot, (across * camera.width) / (camera.open.right - camera.open.left));
    }
    camera.jump(place);
    const entities = new Entities(playback, camera, this.scenery);
    this.scene = new Scene(entities, this.scenery, this.host, () => this.wake());
    this.wake();
  }

  /** Send the camera where the panels want it. */
  private moveCamera(entities: Entities): void {
    const wanted = destination.peek();
    if (wanted) {
      destination.value = null;
      this.camera.goTo(wanted, wanted.across);
    }
    const row = following.peek() ? entities.playback.rowOf(selected.peek()) : undefined;
    if (row !== undefined) this.camera.goTo(entities.spotOn(row, 0.5));
  }
}

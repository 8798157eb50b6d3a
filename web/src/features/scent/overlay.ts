/** The scents over the map: a mesh for each channel that is switched on, kept fresh. */

import { signal } from "@preact/signals";
import { Container } from "pixi.js";
import type { Layer } from "../../feature";
import { tryAsk } from "../../game";
import type { Scene } from "../../stage/scene";
import { currentSetting } from "../../state";
import { ScentMesh } from "./mesh";

const REFRESH_MS = 250;

/** The names of the scents that are switched on. */
export const scentsShown = signal<string[]>([]);

export class ScentOverlay implements Layer {
  private readonly layer = new Container();
  private readonly meshes = new Map<string, { mesh: ScentMesh; strength: Uint8Array }>();

  constructor(private readonly scene: Scene) {
    scene.underfoot.addChild(this.layer);
    scene.onEnd(scentsShown.subscribe(scene.wake));
    scene.onEnd(() => (scentsShown.value = []));
    scene.poll(REFRESH_MS, () => Promise.all(scentsShown.peek().map((name) => this.refresh(name))));
  }

  update(): void {
    const { scale } = this.scene.entities.camera;
    for (const [name, { mesh }] of this.meshes) {
      if (scentsShown.peek().includes(name) && this.channelOf(name) >= 0) mesh.fit(scale);
      else {
        mesh.destroy();
        this.meshes.delete(name);
      }
    }
  }

  /** -1 once a rewind has gone back to before the scent was added. */
  private channelOf(name: string): number {
    return currentSetting().scents.findIndex((scent) => scent.name === name);
  }

  private async refresh(name: string): Promise<void> {
    const answer = await tryAsk("scent", { scent: name });
    const channel = this.channelOf(name);
    if (!answer || channel < 0 || this.layer.destroyed) return;
    const { strength } = answer.cells;
    const before = this.meshes.get(name);
    // A paused world is not drawn again for nothing.
    if (before && areEqual(before.strength, strength)) return;
    const mesh = before?.mesh ?? this.layer.addChild(new ScentMesh(channel, currentSetting()));
    mesh.show(answer);
    this.meshes.set(name, { mesh, strength });
    this.scene.wake();
  }
}

function areEqual(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

/** Pointing at a carcass, or tapping it, says whose it was. */

import "./meat.css";
import type { Feature, Layer } from "../../feature";
import { add, placeAt } from "../../stage/dom";
import type { Scene } from "../../stage/scene";
import { currentSetting } from "../../state";
import { titled } from "../../words";

const GAP_PIXELS = 8;

class CarcassLabel implements Layer {
  private readonly element: HTMLElement;

  constructor(private readonly scene: Scene) {
    this.element = add(scene.overlay, "div", "stage-card stage-carcass");
    this.element.hidden = true;
  }

  update(): void {
    const { controls, entities } = this.scene;
    const target = controls.hovered ?? controls.tapped;
    const thing = target?.what === "thing" ? entities.things.shown.get(target.id) : undefined;
    const source = thing?.source;
    const kind = source && currentSetting().kinds[source.frame.things.kind[source.row]];
    if (!thing || !kind) {
      placeAt(this.element, undefined);
      return;
    }
    const words = `${titled(kind.name)} carcass`;
    if (this.element.textContent !== words) this.element.textContent = words;
    const top = entities.camera.toScreen({ x: thing.x, y: thing.y - 2 * thing.rise });
    placeAt(this.element, { x: top.x, y: top.y - GAP_PIXELS });
  }
}

export default { layers: [CarcassLabel] } satisfies Feature;

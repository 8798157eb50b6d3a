/** What the selected creature knows of the map: how far it sees, and the places in its memory. */

import { Container, Graphics } from "pixi.js";
import type { Layer } from "../../feature";
import { tryAsk } from "../../game";
import { distance, type Point } from "../../geometry";
import { clamp } from "../../maths";
import type { Knowledge, Place } from "../../net/protocol";
import { add, placeAt } from "../../stage/dom";
import type { Scene } from "../../stage/scene";
import { INK, PAPER } from "../../stage/textures";
import { currentSetting, selected } from "../../state";
import { PIN_WIDTH, pinFor, sortOf } from "./pins";

const ASK_MS = 300;
const PIN_TILES = 0.95;
const PIN_PIXELS = [26, 46] as const;
/** A pin points at the top of a thing, and is small if that is in sight, so as not to hide it. */
const PIN_LIFT_TILES = 0.45;
const IN_SIGHT_SIZE = 0.6;
const DOT_PIXELS = 13; // between the dots of its way

export class MemoryOverlay implements Layer {
  private readonly lines = new Graphics();
  private readonly layer = new Container();
  /** On the minimap, as most of a creature's pins are off the screen. */
  private readonly marks: HTMLElement;
  private pins: { pin: Container; place: Place }[] = [];
  private known?: Knowledge;

  constructor(private readonly scene: Scene) {
    this.marks = add(scene.minimap.marks, "div");
    scene.overhead.addChild(this.layer).addChild(this.lines);
    scene.poll(ASK_MS, () => this.ask());
  }

  update(): void {
    const { known, lines } = this;
    const { entities } = this.scene;
    const { camera } = entities;
    const row = known?.id === selected.peek() ? entities.playback.rowOf(known.id) : undefined;
    this.layer.visible = row !== undefined && !this.scene.controls.hand.isCarrying;
    this.marks.hidden = known?.id !== selected.peek();
    if (!known || row === undefined) return;
    const here = entities.playback.at(row);
    const feet = camera.toScreen(here);
    lines.clear();
    if (known.sight !== null) {
      const radius = known.sight * camera.scale;
      const ring = () => lines.circle(feet.x, feet.y, radius);
      ring().fill({ color: PAPER, alpha: 0.14 });
      // The stage isn't antialiased, so one hard line would be jagged.
      for (const width of [1.5, 2.5, 3.5]) ring().stroke({ color: PAPER, width, alpha: 0.25 });
    }
    if (known.seeking) this.drawRoute(feet, camera.toScreen(known.seeking));
    const size = clamp(PIN_TILES * camera.scale, ...PIN_PIXELS) / PIN_WIDTH;
    for (const { pin, place } of this.pins) {
      pin.position.copyFrom(camera.toScreen({ x: place.x, y: place.y - PIN_LIFT_TILES }));
      pin.scale.set(distance(here, place) < (known.sight ?? 0) ? IN_SIGHT_SIZE * size : size);
    }
  }

  /** Counted from the goal, so that the dots stand still as it walks. */
  private drawRoute(from: Point, to: Point): void {
    const length = distance(from, to);
    for (let along = 0; along < length - DOT_PIXELS; along += DOT_PIXELS) {
      const share = along / length;
      this.lines.circle(to.x + (from.x - to.x) * share, to.y + (from.y - to.y) * share, 2.6);
    }
    this.lines.fill(PAPER).stroke({ color: INK, width: 1, alpha: 0.6 });
  }

  private async ask(): Promise<void> {
    const { entities } = this.scene;
    const id = selected.peek();
    const asks =
      currentSetting().knowledge && id !== null && entities.playback.rowOf(id) !== undefined;
    const known = asks ? await tryAsk("knowledge", { id }) : undefined;
    if (this.layer.destroyed || JSON.stringify(known) === JSON.stringify(this.known)) return;
    this.known = known;
    for (const { pin } of this.pins) pin.destroy({ children: true });
    this.pins = (known?.places ?? [])
      .filter(({ what }) => what !== "ground")
      .reverse()
      .map((place) => ({ place, pin: this.layer.addChild(pinFor(place)) }));
    this.marks.replaceChildren();
    for (const { place } of this.pins) {
      const mark = add(this.marks, "div", "stage-minimap-place");
      mark.dataset.sort = sortOf(place);
      placeAt(mark, this.scene.minimap.toPixel(place));
    }
    this.scene.wake();
  }
}

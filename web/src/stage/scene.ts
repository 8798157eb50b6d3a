/** What is on the stage, what is shown over it, and the player's ways of touching it. */

import { Container } from "pixi.js";
import { holds, overlap } from "../geometry";
import type { Frame } from "../net/protocol";
import { onPlayerEvent } from "../playerEvents";
import { isPaused, selected } from "../state";
import { Balloons } from "./balloons";
import { Calls } from "./calls";
import { Card } from "./card";
import { Controls } from "./controls";
import { add } from "./dom";
import type { Entities } from "./entities";
import { EventEffects } from "./eventEffects";
import { isSameFrame } from "./frameFetcher";
import { Lore } from "./lore";
import { Marks } from "./marks";
import { Minimap } from "./minimap";
import { MushroomLabel } from "./mushrooms";
import { Particles } from "./particles";
import { Remarks } from "./remarks";
import type { Scenery } from "./scenery";

export class Scene {
  readonly root = new Container({ eventMode: "none" });
  private readonly overlay: HTMLElement;
  private readonly ending = new AbortController();
  private readonly controls: Controls;
  readonly marks: Marks;
  private readonly particles: Particles;
  private readonly calls: Calls;
  private readonly balloons: Balloons;
  private readonly lore: Lore;
  private readonly remarks: Remarks;
  private readonly eventEffects: EventEffects;
  private readonly cards: { selected: Card; hovered: Card };
  private readonly mushroomLabel: MushroomLabel;
  private readonly minimap: Minimap;
  private readonly stopListening: () => void;
  /** The clock of the water, the trees and the toys, which stops with the world. */
  private seconds = 0;

  constructor(
    readonly entities: Entities,
    private readonly scenery: Scenery,
    host: HTMLElement,
    private readonly wake: () => void,
  ) {
    const overhead = new Container({ isRenderGroup: true });
    scenery.world.addChild(entities.tokens.layer);
    this.root.addChild(scenery.world, overhead);
    const overlay = add(host, "div", "stage-overlay");
    this.overlay = overlay;
    this.controls = new Controls(entities, scenery, host, overlay, this.ending.signal);
    this.lore = new Lore(entities, overhead, wake);
    this.remarks = new Remarks(entities, overhead, wake);
    this.marks = new Marks(this.controls, scenery.underfoot, overhead);
    this.particles = new Particles(entities.camera, overhead);
    this.calls = new Calls(entities, overhead);
    this.balloons = new Balloons(entities, overhead);
    this.cards = {
      selected: new Card(entities, overlay, wake),
      hovered: new Card(entities, overlay, wake),
    };
    this.mushroomLabel = new MushroomLabel(entities, overlay);
    this.eventEffects = new EventEffects(entities, scenery, this.particles, overlay);
    this.minimap = new Minimap(entities, scenery, overlay, this.ending.signal);
    this.stopListening = onPlayerEvent((event) => {
      if (event.what === "applied") this.eventEffects.onApplied(event.command, event.result);
    });
  }

  get isPressed(): boolean {
    return this.controls.pointer.isPressed;
  }

  show(frame: Frame): void {
    const { playback } = this.entities;
    this.controls.hand.onFrame();
    if (isSameFrame(frame, playback.frame)) return;
    const jumped = frame.moment.era[0] !== playback.frame.moment.era[0];
    playback.show(frame, performance.now() / 1000);
    if (jumped) this.controls.hand.forget();
    else this.eventEffects.onFrame();
    this.calls.onFrame();
    this.balloons.onFrame();
    this.wake();
  }

  /** Follow the player's input. This runs even when nothing is being drawn. */
  steer(elapsed: number): void {
    if (this.controls.advance(elapsed) || this.eventEffects.isSpeaking) this.wake();
  }

  update(elapsed: number): void {
    const { entities, controls } = this;
    if (!isPaused()) this.seconds += elapsed;
    entities.playback.advance(elapsed);
    controls.update(elapsed);
    entities.update(controls.hand.load, elapsed, this.seconds);
    this.scenery.update(
      entities.camera,
      entities.playback.frame.moment.light[0],
      elapsed,
      this.seconds,
    );
    this.marks.update(elapsed);
    this.particles.update(elapsed);
    this.calls.update(elapsed);
    this.minimap.update(this.lore.places);
    this.mushroomLabel.update(controls.hovered ?? controls.tapped);
    const carded = this.showCards();
    this.eventEffects.update(elapsed, [this.cards.selected.box, this.cards.hovered.box]);
    this.lore.update(controls.hand.isCarrying);
    this.remarks.update(elapsed);
    this.balloons.update(
      elapsed,
      (id) => carded.includes(id) || controls.hand.isCarrying || this.remarks.isSpeaking(id),
    );
  }

  destroy(): void {
    this.ending.abort();
    this.stopListening();
    this.controls.hand.forget();
    for (const card of Object.values(this.cards)) card.destroy();
    this.lore.destroy();
    this.remarks.destroy();
    this.overlay.remove();
    this.entities.destroy();
    this.scenery.world.removeFromParent();
    this.root.destroy({ children: true });
  }

  /** Returns the ids of those that have one. Matchmaking needs a clear view, so it has none. */
  private showCards(): (number | undefined)[] {
    const { hand, hovered, recipient, aim } = this.controls;
    const { cards } = this;
    const matching = hand.isCarrying && hand.load?.what === "creature";
    const chosen = matching ? undefined : (selected.peek() ?? undefined);
    const pointed = recipient ?? (hovered?.what === "creature" ? hovered.id : undefined);
    const other = matching || pointed === chosen ? undefined : pointed;
    // A card would crowd out a reaction.
    const unlessReacting = (id?: number) => (this.entities.figures.isReacting(id) ? undefined : id);
    cards.selected.update(unlessReacting(chosen));
    cards.hovered.update(unlessReacting(other));
    const { box } = cards.selected;
    const underPointer = box && aim.pixel && holds(box, aim.pixel.x, aim.pixel.y);
    const underOther = box && cards.hovered.box && overlap(box, cards.hovered.box);
    cards.selected.fade(Boolean(underPointer || underOther));
    return [chosen, other];
  }
}

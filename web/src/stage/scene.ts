/** What is on the stage, what is shown over it, and the player's ways of touching it. */

import { Container } from "pixi.js";
import { featureParts, type Layer } from "../feature";
import { poll } from "../game";
import { holds, overlap } from "../geometry";
import type { Frame } from "../net/protocol";
import { isPaused, selected } from "../state";
import { Balloons } from "./balloons";
import { Card } from "./card";
import { Controls } from "./controls";
import { add } from "./dom";
import type { Entities } from "./entities";
import { EventEffects } from "./eventEffects";
import { isSameFrame } from "./frameFetcher";
import { Highlight } from "./highlight";
import { Marks } from "./marks";
import { Minimap } from "./minimap";
import type { Scenery } from "./scenery";

export class Scene {
  readonly root = new Container({ eventMode: "none" });
  /** On the ground, under the creatures. Its units are tiles. */
  readonly underfoot: Container;
  /** Above everything in the world. Its units are pixels. */
  readonly overhead = new Container({ isRenderGroup: true });
  /** For HTML over the stage. */
  readonly overlay: HTMLElement;
  readonly controls: Controls;
  readonly minimap: Minimap;
  readonly marks: Marks;
  private readonly ending = new AbortController();
  /** Aborts when the player leaves this game. */
  readonly signal = this.ending.signal;
  private readonly balloons: Balloons;
  private readonly eventEffects: EventEffects;
  private readonly cards: { selected: Card; hovered: Card };
  private readonly layers: Layer[];
  /** The clock of the water, the trees and the toys, which stops with the world. */
  private seconds = 0;

  /** A paused world is drawn again only after a call to `wake`. */
  constructor(
    readonly entities: Entities,
    readonly scenery: Scenery,
    host: HTMLElement,
    readonly wake: () => void,
  ) {
    scenery.world.addChild(entities.tokens.layer);
    this.root.addChild(scenery.world, this.overhead);
    this.underfoot = scenery.underfoot;
    this.overlay = add(host, "div", "stage-overlay");
    this.controls = new Controls(entities, scenery, host, this.overlay, this.signal);
    this.cards = { selected: new Card(this), hovered: new Card(this) };
    this.eventEffects = new EventEffects(this);
    this.minimap = new Minimap(this);
    this.layers = [Highlight, ...featureParts("layers").flat()].map((Made) => new Made(this));
    this.marks = new Marks(this);
    this.balloons = new Balloons(this);
    this.poll(scenery.swardInterval, () => scenery.refreshSward());
  }

  /** Call `stop` when the player leaves this game. */
  onEnd(stop: () => void): void {
    this.signal.addEventListener("abort", stop);
  }

  /** Repeat a job until the player leaves this game. */
  poll(milliseconds: number, job: () => Promise<unknown>): void {
    this.onEnd(poll(milliseconds, job));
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
    for (const layer of this.layers) layer.onFrame?.();
    this.balloons.onFrame();
    this.wake();
  }

  /** Follow the player's input. This runs even when nothing is being drawn. */
  handleInput(elapsed: number): void {
    if (this.controls.advance(elapsed) || this.eventEffects.isSpeaking) this.wake();
  }

  update(elapsed: number): void {
    const { entities, controls } = this;
    if (!isPaused()) this.seconds += elapsed;
    entities.playback.advance(elapsed);
    controls.update(elapsed);
    entities.update(controls.hand.load, elapsed, this.seconds);
    const [light] = entities.playback.frame.moment.light;
    this.scenery.update(entities.camera, light, elapsed, this.seconds);
    this.marks.update(elapsed);
    this.minimap.update();
    const carded = this.showCards();
    this.eventEffects.update(elapsed, [this.cards.selected.box, this.cards.hovered.box]);
    for (const layer of this.layers) layer.update(elapsed);
    const isTaken = (id: number) =>
      carded.includes(id) || this.layers.some((layer) => layer.hasBalloon?.(id));
    this.balloons.update(elapsed, (id) => controls.hand.isCarrying || isTaken(id));
  }

  destroy(): void {
    this.ending.abort();
    this.controls.hand.forget();
    this.overlay.remove();
    this.entities.destroy();
    this.scenery.world.removeFromParent();
    this.root.destroy({ children: true });
  }

  /** Returns the ids of the creatures that have cards. None has while the hand carries a creature. */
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

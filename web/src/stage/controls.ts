/** The player's ways of touching the world, and the cursor and ring that show which is in use. */

import { clamp } from "../maths";
import { tool } from "../state";
import { Aim } from "./aim";
import { Brush, isBrush } from "./brush";
import { CURSORS } from "./cursors";
import { add, placeAt } from "./dom";
import type { Entities, Target } from "./entities";
import { Hand } from "./hand";
import { Keyboard } from "./keyboard";
import { Pointer } from "./pointer";
import type { Scenery } from "./scenery";

const EDGE_PIXELS = 32;
const EDGE_PIXELS_A_SECOND = 600;
const EDGE_PATIENCE = 0.45; // seconds at the edge before it scrolls, so that passing by does not
const EDGE_LONGEST_STEP = 0.1; // seconds, so that one slow frame does not throw the view
const SMALL_TOOL_TILES = 0.5;
const MIN_RING_PIXELS = 22;
const KEEPING_GENEROSITY = 1.5;

export class Controls {
  readonly aim: Aim;
  readonly hand: Hand;
  readonly brush: Brush;
  /** What the hand is over. */
  hovered?: Target;
  /** What was last clicked, until the next press. A finger can't hover. */
  tapped?: Target;
  readonly pointer: Pointer;
  private readonly keyboard: Keyboard;
  private readonly ring: HTMLElement;
  private readonly reticle: HTMLElement;
  private cursor?: keyof typeof CURSORS;
  private needsDraw = false;
  private atEdge = 0;

  constructor(
    readonly entities: Entities,
    scenery: Scenery,
    private readonly host: HTMLElement,
    overlay: HTMLElement,
    signal: AbortSignal,
  ) {
    this.aim = new Aim(entities.camera);
    this.hand = new Hand(entities, scenery, this.aim);
    this.brush = new Brush(entities, scenery, this.hand, this.aim);
    this.pointer = new Pointer(this, host, signal);
    this.keyboard = new Keyboard(this, host, overlay, signal);
    this.ring = add(overlay, "div", "stage-ring");
    this.reticle = add(overlay, "div", "stage-reticle");
  }

  /** The id of the creature that the player is about to give something, or someone, to. */
  get recipient(): number | undefined {
    if (tool.peek().name !== "food") return this.hand.recipient;
    const row = this.hand.taker();
    return row === undefined ? undefined : this.entities.playback.creatures.id[row];
  }

  /** What the hand would take. A creature that walks out from under it stays in reach a while. */
  target(): Target | undefined {
    const { entities, hovered } = this;
    const { spot } = this.aim;
    if (!spot || tool.peek().name !== "hand") return;
    const under = entities.targetAt(spot);
    if (under || hovered?.what !== "creature") return under;
    const isHovered = (row: number) => entities.playback.creatures.id[row] === hovered.id;
    return entities.creatureAt(spot, isHovered, KEEPING_GENEROSITY) === undefined
      ? undefined
      : hovered;
  }

  /** The player has done something, so the stage may need drawing. */
  requestDraw(): void {
    this.needsDraw = true;
  }

  /** Returns whether the player is doing anything. */
  advance(elapsed: number): boolean {
    const { hand, brush } = this;
    this.keyboard.advance(elapsed);
    brush.advance(elapsed);
    hand.advance(0); // to know who is under it now, and not a frame ago
    this.scrollAtEdge(Math.min(elapsed, EDGE_LONGEST_STEP));
    const active = this.needsDraw || hand.load !== undefined || brush.isDown;
    this.needsDraw = false;
    return active;
  }

  /** Call this once the camera and the creatures have moved. */
  update(elapsed: number): void {
    const { aim, hand } = this;
    const chosen = tool.peek();
    hand.advance(elapsed);
    const closed = hand.isCarrying || this.pointer.isPanning;
    this.hovered = closed ? undefined : this.target();

    const cursor = closed ? "closed" : chosen.name === "hand" ? "open" : "tool";
    if (cursor !== this.cursor) this.host.style.cursor = CURSORS[cursor];
    this.cursor = cursor;
    placeAt(this.reticle, aim.by === "keys" ? aim.pixel : undefined);
    placeAt(this.ring, cursor === "tool" ? aim.pixel : undefined);
    if (cursor !== "tool") return;
    const radius = isBrush(chosen) ? chosen.radius : SMALL_TOOL_TILES;
    const across = Math.max(2 * radius * this.entities.camera.scale, MIN_RING_PIXELS);
    this.ring.style.setProperty("--across", `${Math.round(across)}px`);
    this.ring.dataset.tool = chosen.name;
    this.ring.classList.toggle("down", this.brush.isDown);
  }

  private scrollAtEdge(elapsed: number): void {
    const { camera } = this.entities;
    const { pixel, by, follows } = this.aim;
    if (!pixel || follows || !(this.hand.isCarrying || by === "keys")) return;
    const depth = (pixelsInside: number) => clamp(1 - pixelsInside / EDGE_PIXELS, 0, 1);
    const right = depth(camera.open.right - pixel.x) - depth(pixel.x - camera.open.left);
    const down = depth(camera.open.bottom - pixel.y) - depth(pixel.y - camera.open.top);
    // Scrolling would slide a recipient out from under the hand.
    this.atEdge = (right || down) && this.recipient === undefined ? this.atEdge + elapsed : 0;
    if (this.atEdge < EDGE_PATIENCE) return;
    camera.pan(right * EDGE_PIXELS_A_SECOND * elapsed, down * EDGE_PIXELS_A_SECOND * elapsed);
  }
}

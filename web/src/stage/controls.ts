/** The player's ways of touching the world, and the cursor and ring that show which is in use. */

import { clamp } from "../maths";
import { tool } from "../state";
import { Aim } from "./aim";
import { Brush, isBrush } from "./brush";
import { add, placeAt } from "./dom";
import type { Entities, Target } from "./entities";
import { Hand } from "./hand";
import { Keyboard } from "./keyboard";
import { Pointer } from "./pointer";
import type { Scenery } from "./scenery";

// The hand, open and closed, as CSS cursors.
const SIZE = 32; // browsers drop a larger cursor near the window's edge
const PALM = "16 14"; // the hot spot

const OPEN = `
  <path d="M14 35c-2-3-5-6-8-11c-2-3 1-5 3.5-3l3 3L9.5 10c-.7-3.2 3.3-4.2 4.2-1l2.6 9
    l-.5-12.5c0-3.3 4.4-3.3 4.5 0l.6 12l2-10.8c.6-3.1 4.7-2.4 4.3.8L25.8 19l3.7-6.7
    c1.4-2.6 4.9-1 3.8 1.8C31 20 30.5 28 27 35z"/>
  <path d="M17 26q4 2 8-.5" fill="none" stroke-width="1.2"/>`;
const CLOSED = `
  <path d="M14 35c-2-3-6-6-6.5-11c-.3-3.5 2-5 4.5-4.5l-.4-3.5c-.3-3.6 4.2-4.4 5-1.2
    c0-4 5-4.2 5.3-.4c.6-3.5 5-3 5 .7c1.2-2.5 4.8-1.7 4.6 1.7C31 23 30 29 27 35z"/>
  <path d="M16.6 14.8l.4 4.2M21.9 14.4v4.4M26.9 15l-.4 4M12 19.5l.6 4.5" fill="none"
    stroke-width="1.2"/>`;
const CUFF = `<rect x="12.5" y="33" width="16" height="5.5" rx="2.2" fill="#e9b44c"/>`;

function cursor(shape: string, fallback: string): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${SIZE}" height="${SIZE}" viewBox="0 0 40 40"
    fill="#fff6e3" stroke="#4a3728" stroke-width="1.8" stroke-linejoin="round"
    stroke-linecap="round">${shape}${CUFF}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}") ${PALM}, ${fallback}`;
}

const CURSORS = {
  open: cursor(OPEN, "grab"),
  closed: cursor(CLOSED, "grabbing"),
  tool: "crosshair",
};

const EDGE_PIXELS = 32;
const EDGE_PIXELS_A_SECOND = 600;
const EDGE_DELAY = 0.45; // seconds at the edge before it scrolls, so that passing by does not
const EDGE_LONGEST_STEP = 0.1; // seconds, so that one slow frame does not throw the view
const SMALL_TOOL_TILES = 0.5;
const MIN_RING_PIXELS = 22;
const HOVER_TOLERANCE = 1.5;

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
    const row = this.hand.giftTaker();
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
    return entities.creatureAt(spot, isHovered, HOVER_TOLERANCE) === undefined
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
    if (this.atEdge < EDGE_DELAY) return;
    camera.pan(right * EDGE_PIXELS_A_SECOND * elapsed, down * EDGE_PIXELS_A_SECOND * elapsed);
  }
}

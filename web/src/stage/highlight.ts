/** Pins over the marked creatures, dots for them on the minimap, and a camera that goes with them. */

import { Particle, ParticleContainer } from "pixi.js";
import { contextOf } from "../art/canvas";
import { lazyTexture } from "../art/textures";
import type { Layer } from "../feature";
import { tryAsk } from "../game";
import { widened } from "../geometry";
import { clamp, TURN } from "../maths";
import type { Member } from "../net/protocol";
import { currentSetting, following, marked, markedMembers, selected } from "../state";
import { add } from "./dom";
import type { Scene } from "./scene";
import { INK } from "./textures";

const MEMBERS_MS = 700;
const MARGIN_TILES = 3; // a pin may be in view while the feet below it are not
const PIN_TILES = 0.4;
const PIN_PIXELS = [11, 26] as const;
/** Below so many pixels a tile, pins would be lost in the crowd, so the creatures are faded. */
const FAR_SCALE = 14;
const FADED = 0.25;
const DOT_PIXELS = 1.8;
const CLOSE_UP_TILES = 20;
const GOLD = "#ffd45e";

const pinTexture = lazyTexture(64, 64, (pen) => {
  const outline = new Path2D("M8 8h48L32 56z");
  Object.assign(pen, { fillStyle: GOLD, strokeStyle: INK, lineWidth: 8, lineJoin: "round" });
  pen.fill(outline);
  pen.stroke(outline);
});

export class Highlight implements Layer {
  private readonly pins: ParticleContainer;
  private readonly pool: Particle[] = [];
  private readonly dots: HTMLCanvasElement;
  private ids = new Set<number>();
  /** The one that the camera goes with. Another takes its place when it dies. */
  private leader?: Member;
  private isCloseUp = false;

  constructor(private readonly scene: Scene) {
    this.pins = scene.overhead.addChild(new ParticleContainer({ texture: pinTexture() }));
    this.dots = add(scene.minimap.marks, "canvas", "stage-minimap-marks");
    scene.poll(MEMBERS_MS, async () => marked.peek() && this.refresh());
    scene.onEnd(marked.subscribe(() => this.reset()));
    scene.onEnd(following.subscribe(() => scene.wake()));
  }

  update(): void {
    this.follow();
    const { entities } = this.scene;
    const { camera, playback } = entities;
    const group = marked.peek();
    entities.tokens.layer.alpha = group && camera.scale < FAR_SCALE ? FADED : 1;
    if (!group && this.pins.particleChildren.length === 0) return;
    const { id, species } = playback.creatures;
    const isMarked = (row: number) => species[row] === group?.species || this.ids.has(id[row]);
    const rows = entities.rowsIn(widened(camera.view, MARGIN_TILES)).filter(isMarked);
    const texture = pinTexture();
    const scale = clamp(PIN_TILES * camera.scale, ...PIN_PIXELS) / texture.width;
    this.pins.particleChildren = rows.map((row, index) => {
      this.pool[index] ??= new Particle({ texture, anchorX: 0.5, anchorY: 1 });
      const spot = camera.toScreen(entities.spotOn(row, 1));
      return Object.assign(this.pool[index], spot, { scaleX: scale, scaleY: scale });
    });
    this.pins.update();
  }

  private follow(): void {
    const { entities, isPressed } = this.scene;
    if (!following.peek() || selected.peek() !== null) this.isCloseUp = false;
    else if (this.leader && !isPressed) {
      const row = entities.playback.rowOf(this.leader.id);
      if (row !== undefined) Object.assign(this.leader, entities.spotOn(row, 0.5));
      entities.camera.goTo(this.leader, this.isCloseUp ? undefined : CLOSE_UP_TILES);
      this.isCloseUp = true; // from here on, the zoom is the player's
    }
  }

  private reset(): void {
    this.ids.clear();
    this.leader = undefined;
    this.isCloseUp = false;
    markedMembers.value = null;
    this.drawDots([]);
    if (marked.peek()) this.refresh();
  }

  private async refresh(): Promise<void> {
    const group = marked.peek();
    const members = await tryAsk("members", { species: group?.species, ancestor: group?.ancestor });
    if (!members || group !== marked.peek() || this.scene.signal.aborted) return;
    markedMembers.value = members;
    this.ids = new Set(members.ids);
    const id = this.leader?.id ?? -1;
    const isInSight = this.ids.has(id) && this.scene.entities.playback.rowOf(id) !== undefined;
    if (!(isInSight && this.isCloseUp)) this.leader = members.central ?? undefined;
    this.drawDots(members.sample);
  }

  private drawDots(sample: Member[]): void {
    const { minimap } = this.scene;
    const { width, height } = currentSetting();
    const corner = minimap.toPixel({ x: width, y: height });
    this.dots.width = Math.ceil(corner.x * devicePixelRatio); // which also clears it
    this.dots.height = Math.ceil(corner.y * devicePixelRatio);
    const pen = contextOf(this.dots);
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { fillStyle: GOLD, strokeStyle: INK, lineWidth: 0.8 });
    for (const { x, y } of sample.map((member) => minimap.toPixel(member))) {
      pen.beginPath();
      pen.arc(x, y, DOT_PIXELS, 0, TURN);
      pen.fill();
      pen.stroke();
    }
    this.scene.wake();
  }
}

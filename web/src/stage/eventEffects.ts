/** Shows what has just happened: the world's events, and what came of the player's commands. */

import { featureParts } from "../feature";
import { type Box, holds, type Point, widened, within } from "../geometry";
import type { Applied } from "../net/protocol";
import { type Command, emit, onPlayerEvent } from "../playerEvents";
import { SONGS } from "../sound/phrases";
import { currentSetting, isFastForward } from "../state";
import { add, placeAt } from "./dom";
import { PARTICLES, type ParticleStyle, Particles } from "./particles";
import type { Scene } from "./scene";

const EFFECTS: Record<string, ParticleStyle> = {
  hatched: PARTICLES.sparkles,
  mated: PARTICLES.hearts,
  died: PARTICLES.spirit,
};
const SAW_MS = 250; // between two announcements of one kind of event
const CROWD = 50; // figures; among so many, only some events are marked
const CROWD_MARK_MS = 1200;
const SPEECH_SECONDS = 2;
const SPEECH_SECONDS_A_LETTER = 0.045;
const SPEECH_DROP_PIXELS = 22;
const SPEECH_INSET_PIXELS = 110;

export class EventEffects {
  private readonly doneAt = new Map<string, number>();
  private readonly particles: Particles;
  private readonly speech: HTMLElement;
  private speaking?: { id?: number; spot: Point; seconds: number };

  constructor(private readonly scene: Scene) {
    this.particles = new Particles(scene.entities.camera, scene.overhead);
    scene.onEnd(
      onPlayerEvent(
        (event) => event.what === "applied" && this.onApplied(event.command, event.result),
      ),
    );
    const region = add(scene.overlay, "div");
    region.role = "status";
    this.speech = add(region, "div", "stage-speech");
  }

  get isSpeaking(): boolean {
    return this.speaking !== undefined;
  }

  onFrame(): void {
    const { entities } = this.scene;
    const { events } = entities.playback.frame;
    const { view } = entities.camera;
    for (let row = 0; row < events.count; row++) {
      const event = currentSetting().events[events.event[row]];
      const [id, x, y] = [events.id[row], events.x[row], events.y[row]];
      if (!holds(view, x, y)) continue;
      if (entities.near && !isFastForward()) this.actOut(event, id, events.other[row]);
      const calm = entities.figures.count < CROWD || this.throttle(`mark ${event}`, CROWD_MARK_MS);
      if (entities.near && calm) this.showEffect(event, id, { x, y });
      // Any one hatchling may be the child that the player waits for.
      if (event === "hatched" || this.throttle(`saw ${event}`, SAW_MS))
        emit({ what: "saw", name: event, id, x, y });
    }
  }

  private onApplied(command: Command, { accepted, note }: Applied): void {
    if (!("x" in command) || typeof command.x !== "number" || typeof command.y !== "number") return;
    const { particles } = this;
    const { entities } = this.scene;
    const spot = { x: command.x, y: command.y };
    const taker = "to" in command ? (command.to ?? undefined) : undefined;
    const id = command.command === "drop" ? command.id : taker;
    const row = entities.playback.rowOf(id);
    if (row !== undefined && accepted !== null) {
      const how = accepted ? "delight" : "refuse";
      entities.figures.react(entities.playback.creatures.id[row], how);
      entities.voice(row, SONGS[how]);
      particles.add(PARTICLES[accepted ? "hearts" : "no"], entities.spotOn(row, 0.75));
    } else if (command.command !== "raise_land" && command.command !== "remove_spawners") {
      particles.add(PARTICLES[this.scene.scenery.isWalkable(spot) ? "dust" : "splash"], spot);
    }
    // Delight at a gift speaks for itself.
    if (!note || (accepted && command.command !== "drop")) return;
    this.speech.textContent = note;
    this.speaking = { id, spot, seconds: SPEECH_SECONDS + note.length * SPEECH_SECONDS_A_LETTER };
  }

  /** Speech hangs below the feet, and below any of `cards` that is there. */
  update(elapsed: number, cards: (Box | undefined)[]): void {
    this.particles.update(elapsed);
    const { speaking } = this;
    const { camera, playback } = this.scene.entities;
    if (speaking) speaking.seconds -= elapsed;
    if (!speaking || speaking.seconds <= 0) {
      this.speaking = undefined;
      placeAt(this.speech, undefined);
      return;
    }
    const row = playback.rowOf(speaking.id);
    const pixel = camera.toScreen(row === undefined ? speaking.spot : playback.at(row));
    for (const card of cards) {
      if (card && holds(card, pixel.x, pixel.y + SPEECH_DROP_PIXELS * 2))
        pixel.y = card.bottom - SPEECH_DROP_PIXELS / 2;
    }
    pixel.y += SPEECH_DROP_PIXELS;
    const room = {
      ...widened(camera.open, -SPEECH_INSET_PIXELS),
      top: camera.open.top,
      bottom: camera.open.bottom - 2 * SPEECH_DROP_PIXELS,
    };
    placeAt(this.speech, within(room, pixel));
  }

  /** True at most once in so many milliseconds. */
  private throttle(job: string, milliseconds: number): boolean {
    const now = performance.now();
    if (now - (this.doneAt.get(job) ?? Number.NEGATIVE_INFINITY) < milliseconds) return false;
    this.doneAt.set(job, now);
    return true;
  }

  private actOut(event: string, id: number, other: number): void {
    const { figures } = this.scene.entities;
    if (event === "died") figures.act(id, "die");
    if (event === "hit") figures.act(id, "hit");
    if (event !== "attacked") return;
    figures.act(id, "attack");
    figures.act(other, "hit");
  }

  private showEffect(event: string, id: number, spot: Point): void {
    const { entities } = this.scene;
    const effect = [EFFECTS, ...featureParts("particles")].find((all) => event in all)?.[event];
    if (!effect || isFastForward()) return;
    const row = entities.playback.rowOf(id);
    this.particles.add(effect, row === undefined ? spot : entities.spotOn(row, 0.8));
    if (event === "died") this.particles.add(PARTICLES.dust, spot);
    if (event === "hatched" && row !== undefined) {
      entities.figures.react(id, "hatch");
      entities.voice(row, SONGS.hatch);
    }
  }
}

/** The game's voices and chimes. They are silent until the player first touches the page. */

import { effect, signal } from "@preact/signals";
import { clamp } from "../maths";
import type { Look } from "../net/protocol";
import { recall, remember } from "../storage";
import { CHIMES, type Chime, phrase, type Song } from "./phrases";
import { Synth, type Timbre } from "./synth";
import { VoiceLimiter } from "./voiceLimiter";

/** Nothing is played wholly in one ear. */
const WIDEST_PAN = 0.7;
const CHIME_GAP = { pick: 0.08, drop: 0.08, splash: 0.2, goal: 1, species: 5 };

const BELL: Timbre = { harmonics: [1, 0.12, 0, 0.06], vibrato: [5, 4], struck: true };
const COO: Timbre = { harmonics: [1, 0.35, 0.14, 0.05], vibrato: [7, 22], struck: false };
/** A bleat, a nasal yip and a purr. */
const BY_GUILD: Timbre[] = [
  { harmonics: [1, 0.5, 0.35, 0.2, 0.1], vibrato: [12, 70], struck: false },
  { harmonics: [1, 0.05, 0.55, 0.05, 0.25], vibrato: [6, 15], struck: false },
  { harmonics: [1, 0.7, 0.45, 0.3, 0.2, 0.1], vibrato: [27, 130], struck: false },
];

export const muted = signal(recall("muted") === true);

let audio: AudioContext | undefined;
let synth: Synth | undefined;
const limiter = new VoiceLimiter();
const chimed = new Map<Chime, number>();

effect(() => {
  const silent = muted.value;
  remember("muted", silent);
  if (synth) synth.silent = silent;
});

function wake(): void {
  // Not every event counts as a gesture: Escape doesn't, nor does the start of a touch.
  if (navigator.userActivation?.isActive === false) return;
  audio ??= new AudioContext();
  synth ??= new Synth(audio);
  if (audio.state !== "running") void audio.resume();
}

for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(gesture, wake, { capture: true, passive: true });
}

const audible = () => !muted.peek() && !document.hidden;

/** `pan` runs from -1 at the left of the screen to 1 at the right. */
export function speak(look: Look, song: Song, pan: number): void {
  if (!synth || !audible() || !limiter.allow(song, synth.context.currentTime)) return;
  const timbre = look.stance === "upright" ? COO : (BY_GUILD[look.guild] ?? COO);
  synth.play(phrase(look, song, Math.random()), timbre, WIDEST_PAN * clamp(pan, -1, 1));
}

export function chime(name: Chime): void {
  if (!synth || !audible()) return;
  const now = synth.context.currentTime;
  if (now - (chimed.get(name) ?? -Infinity) < CHIME_GAP[name]) return;
  chimed.set(name, now);
  synth.play(CHIMES[name], BELL, 0);
}

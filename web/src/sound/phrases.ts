/** What is sung, as notes. All are on one pentatonic scale, so any two sound well together. */

import type { Reaction } from "../art/reactions";
import { clamp } from "../maths";
import type { Brief, Look } from "../net/protocol";

export type Chime = "pick" | "drop" | "goal" | "species" | "splash";

export interface Note {
  /** Seconds into the phrase. */
  start: number;
  seconds: number;
  /** It glides between these, in hertz. */
  from: number;
  to: number;
  /** From 0 to 1. */
  loudness: number;
}

/** A step of the scale, the step that it glides to, and a length in beats. */
type Syllable = readonly [from: number, to: number, beats: number];

export interface Song {
  loudness: number;
  tunes: Syllable[][];
  /** An answer to the player is always heard, and news may interrupt other voices. */
  priority?: "answer" | "news";
}

const PENTATONIC = [0, 2, 4, 7, 9];
const MIDDLE_C = 261.63;

function hertz(step: number): number {
  const octave = Math.floor(step / PENTATONIC.length);
  return MIDDLE_C * 2 ** (octave + PENTATONIC[step - PENTATONIC.length * octave] / 12);
}

// biome-ignore format: a tune to a line
export const SONGS: Partial<Record<Brief["pose"] | Reaction, Song>> = {
  talk: { loudness: 0.6, tunes: [
    [[0, 1, 1], [2, 1, 1], [0, 0, 1], [1, 3, 2]],
    [[2, 2, 1], [1, 1, 1], [2, 0, 2]],
    [[0, 2, 1.5], [1, 1, 0.8], [1, 1, 0.8], [3, 2, 1.5]],
    [[1, 0, 1], [0, 3, 2]],
    [[3, 2, 1], [2, 1, 1], [0, 1, 1], [2, 2, 1], [1, 0, 1.5]],
  ] },
  eat: { loudness: 0.5, tunes: [
    [[0, -2, 1.2], [0, -2, 1.2], [-1, 1, 2.5]],
    [[1, -1, 1], [0, -2, 1], [1, -1, 1]],
  ] },
  drink: { loudness: 0.35, tunes: [[[-2, 1, 0.8], [-2, 1, 0.8], [-2, 2, 0.8]]] },
  play: { loudness: 0.55, tunes: [
    [[4, 3, 0.7], [4, 3, 0.7], [3, 2, 0.7], [2, 1, 0.9]],
    [[0, 5, 2.5], [4, 3, 1]],
  ] },
  dance: { loudness: 0.6, tunes: [
    [[0, 0, 1.5], [2, 2, 1.5], [3, 3, 1.5], [2, 2, 1], [5, 5, 3]],
    [[3, 3, 2], [2, 2, 1], [3, 3, 2], [4, 4, 1], [3, 5, 3]],
  ] },
  flee: { loudness: 0.55, tunes: [[[3, 6, 0.8], [3, 6, 0.8]], [[6, 3, 1.6]]] },
  chase: { loudness: 0.45, tunes: [[[-2, 0, 1], [0, -3, 2.5]]] },
  sleep: { loudness: 0.3, tunes: [[[-1, 1, 3], [1, -3, 6]]] },
  held: { priority: "answer", loudness: 0.65, tunes: [[[0, 4, 2.2]], [[1, 0, 1], [1, 5, 2]]] },
  delight: { priority: "answer", loudness: 0.85, tunes: [[[0, 1, 1], [2, 3, 1], [4, 6, 2.6]], [[2, 4, 1.2], [3, 6, 2.6]]] },
  refuse: { priority: "answer", loudness: 0.75, tunes: [[[1, 1, 1.4], [-1, -2, 2.2]]] },
  hatch: { priority: "news", loudness: 0.8, tunes: [[[2, 4, 0.7], [2, 4, 0.7], [3, 6, 2.2]]] },
};

/** How a guild's voice lies against an upright creature's, in steps. */
const REGISTER = [-1, -2, -5];

/** The step about which it speaks: higher for its voice gene, and for being small. */
function keyOf(look: Look): number {
  const register = look.stance === "upright" ? 0 : (REGISTER[look.guild] ?? 0);
  const smallness = clamp(1 - look.height, -0.5, 0.7);
  return Math.round(-1 + 5 * look.voice + 5 * smallness + register);
}

function sing(tune: Syllable[], key: number, beat: number, loudness: number): Note[] {
  let next = 0;
  return tune.map(([from, to, beats]) => {
    const start = next;
    next += beat * (beats + 0.25);
    return { start, seconds: beat * beats, from: hertz(key + from), to: hertz(key + to), loudness };
  });
}

/** `choice`, from 0 up to 1, picks one of the song's tunes. */
export function phrase(look: Look, song: Song, choice: number): Note[] {
  const beat = 0.07 + 0.03 * look.height + 0.04 * look.fade;
  return sing(song.tunes[Math.floor(choice * song.tunes.length)], keyOf(look), beat, song.loudness);
}

function peal(steps: number[], gap: number, seconds: number): Note[] {
  return steps.map((step, index) => {
    return { start: gap * index, seconds, from: hertz(step), to: hertz(step), loudness: 0.6 };
  });
}

export const CHIMES: Record<Chime, Note[]> = {
  pick: sing([[2, 7, 1]], 0, 0.13, 0.8),
  drop: sing([[3, -3, 1]], 0, 0.17, 0.9),
  splash: sing(
    [
      [0, 7, 1.5],
      [5, 10, 1],
      [3, 9, 1],
      [7, 12, 1],
    ],
    0,
    0.06,
    0.5,
  ),
  goal: peal([5, 7, 8, 10], 0.11, 1.1),
  species: peal([0, 3, 5, 6, 8, 9, 11], 0.13, 1.7),
};

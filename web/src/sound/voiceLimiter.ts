/** Limits how often creatures' voices play, so that a crowd is not noisy. */

import type { Song } from "./phrases";

/** Least seconds between answers to the player, between any chatter, and between the same again. */
const GAPS = { answer: 0.25, chatter: 1.6, repeat: 5 };

export class VoiceLimiter {
  private lastAnswer = -Infinity;
  private lastSound = -Infinity;
  private readonly last = new Map<Song, number>();

  /** Whether a song may play now. If it may, it is recorded as played. */
  allow(song: Song, seconds: number): boolean {
    if (song.priority === "answer") {
      if (seconds - this.lastAnswer < GAPS.answer) return false;
      this.lastAnswer = seconds;
    } else {
      if (!song.priority && seconds - this.lastSound < GAPS.chatter) return false;
      if (seconds - (this.last.get(song) ?? -Infinity) < GAPS.repeat) return false;
      this.last.set(song, seconds);
    }
    this.lastSound = seconds;
    return true;
  }
}

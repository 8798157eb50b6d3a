/** Keeps a crowd from becoming a din. */

import type { Utterance } from "./phrases";

/** Least seconds between answers to the player, between any chatter, and between the same again. */
const GAPS = { answer: 0.25, chatter: 1.6, repeat: 5 };
const ANSWERS: Utterance[] = ["delight", "refuse", "held"];
/** These may interrupt. */
const NEWS: Utterance[] = ["hatch", "alarm"];

export class VoiceLimiter {
  private lastAnswer = -Infinity;
  private lastSound = -Infinity;
  private readonly last = new Map<Utterance, number>();

  /** Whether it may be said now. If so, it is taken to have been. */
  allow(utterance: Utterance, seconds: number): boolean {
    if (ANSWERS.includes(utterance)) {
      if (seconds - this.lastAnswer < GAPS.answer) return false;
      this.lastAnswer = seconds;
    } else {
      if (!NEWS.includes(utterance) && seconds - this.lastSound < GAPS.chatter) return false;
      if (seconds - (this.last.get(utterance) ?? -Infinity) < GAPS.repeat) return false;
      this.last.set(utterance, seconds);
    }
    this.lastSound = seconds;
    return true;
  }
}

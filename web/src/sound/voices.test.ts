import { expect, test } from "vitest";
import type { Look } from "../net/protocol";
import { phrase, SONGS, type Song } from "./phrases";
import { VoiceLimiter } from "./voiceLimiter";

const { talk, eat, delight } = SONGS as Record<string, Song>;
const PLAIN = { stance: "four_legged", guild: 0, height: 1, fade: 0, voice: 0.5 } as Look;
const pitch = (genes: Partial<Look>) => phrase({ ...PLAIN, ...genes }, talk, 0)[0].from;

test("the small and the high-voiced speak higher, and hunters lower", () => {
  expect(pitch({ height: 0.4 })).toBeGreaterThan(pitch({}));
  expect(pitch({ voice: 0.9 })).toBeGreaterThan(pitch({}));
  expect(pitch({ guild: 2 })).toBeLessThan(pitch({}));
});

test("walking is silent", () => {
  expect(SONGS.walk).toBeUndefined();
});

test("a minute of a crowd's talk is a dozen phrases", () => {
  const limiter = new VoiceLimiter();
  const frames = Array.from({ length: 3600 }, (_, frame) => frame / 60);
  expect(frames.filter((seconds) => limiter.allow(talk, seconds))).toHaveLength(12);
});

test("chatter never drowns an answer to the player", () => {
  const limiter = new VoiceLimiter();
  expect(limiter.allow(talk, 0)).toBe(true);
  expect(limiter.allow(eat, 0.1)).toBe(false);
  expect(limiter.allow(delight, 0.1)).toBe(true);
});

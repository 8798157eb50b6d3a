export const TURN = 2 * Math.PI;

export const clamp = (value: number, low = 0, high = 1) => Math.min(Math.max(value, low), high);
export const mix = (from: number, to: number, share: number) => from + (to - from) * share;

/** 0 at `from`, rising smoothly to 1 at `to`. */
export function ramp(value: number, from: number, to: number): number {
  const share = clamp((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/** The share of the remaining way to go in `elapsed` seconds, whatever the frame rate. */
export function easing(elapsed: number, timeConstant: number): number {
  return 1 - Math.exp(-elapsed / timeConstant);
}

/** The part of the world on screen, in tiles. `scale` is CSS pixels a tile. */
export type View = { left: number; top: number; right: number; bottom: number; scale: number };

let stillness: MediaQueryList | undefined;

/** The clock for wind, waves and fireflies. It stands still for those who ask for less motion. */
export function ambient(seconds: number): number {
  stillness ??= matchMedia("(prefers-reduced-motion: reduce)");
  return stillness.matches ? 0 : seconds;
}

/** The part of the world on screen, in tiles. `scale` is CSS pixels a tile. */
export type View = { left: number; top: number; right: number; bottom: number; scale: number };

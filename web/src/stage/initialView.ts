/** Where the camera opens: where it was left in this game, or somewhere lively. */

import { around, type Point, within } from "../geometry";
import type { WorldInfo } from "../net/protocol";
import { isTerraced } from "../state";
import { recall, remember } from "../storage";
import type { Place } from "./camera";
import type { Creatures } from "./rows";

const MAX_REMEMBERED = 30;
const OPENING_TILES = { caretaker: 15.5, ecologist: 31 }; // across what the panels leave
const WIDEST_TILES = 64;
const LEAN_TILES = 1.5; // from the selected creature toward the crowd

/** By game, the latest first. */
function remembered(): Record<string, Place | undefined> {
  return Object(recall("places"));
}

export function recallPlace(game: string): Place | undefined {
  const place = remembered()[game];
  return place && [place.x, place.y, place.scale].every(Number.isFinite) ? place : undefined;
}

export function rememberPlace(game: string, place: Place): void {
  const others = Object.entries(remembered()).filter(([other]) => other !== game);
  remember("places", Object.fromEntries([[game, place], ...others].slice(0, MAX_REMEMBERED)));
}

/** A garden opens on the creature in `row`, the wild on most life, and terraces on them all. */
export function initialView(setting: WorldInfo, creatures: Creatures, row: number | undefined) {
  const middle = { x: setting.width / 2, y: setting.height / 2 };
  if (isTerraced(setting)) return { spot: middle, across: Math.min(setting.width, WIDEST_TILES) };
  const across = OPENING_TILES[setting.role];
  const crowd = busiestSpot(creatures, across / 2) ?? middle;
  if (row === undefined || setting.role !== "caretaker") return { spot: crowd, across };
  return {
    spot: within(around({ x: creatures.x[row], y: creatures.y[row] }, LEAN_TILES), crowd),
    across,
  };
}

/** The middle of the crowd in the square, `side` tiles wide, that has the most life of all guilds. */
function busiestSpot(creatures: Creatures, side: number): Point | undefined {
  const squares = new Map<string, { x: number; y: number; count: number; guilds: number[] }>();
  for (let row = 0; row < creatures.count; row++) {
    const [x, y, guild] = [creatures.x[row], creatures.y[row], creatures.guild[row]];
    const key = `${Math.floor(x / side)} ${Math.floor(y / side)}`;
    const square = squares.get(key) ?? { x: 0, y: 0, count: 0, guilds: [] };
    squares.set(key, square);
    square.x += x;
    square.y += y;
    square.count++;
    square.guilds[guild] = (square.guilds[guild] ?? 0) + 1;
  }
  const life = (guilds: number[]) => guilds.reduce((sum, count) => sum + Math.sqrt(count), 0);
  const [best] = [...squares.values()].sort((a, b) => life(b.guilds) - life(a.guilds));
  return best && { x: best.x / best.count, y: best.y / best.count };
}

/** Lays out the food web: foods in the bottom row, and a row above for each trophic level. */

import type { Point } from "../../geometry";
import type { Eater, FoodWeb, Link } from "../../net/protocol";
import { notable } from "../species/links";

export const SPECIES_BOX = { width: 104, height: 112 };
export const FOOD_BOX = { width: 92, height: 32 };
export const THICKEST = 20;
const THINNEST = 1.2;
const COLUMN = 112;
const LEAST_WIDTH = 640;
const GAP = 84; // between rows
const PORT_GAP = 9; // between the arrows on one side of a box
const LOOP_GAP = 30;
const PLANT_EATER = 2;

export interface Place extends Point {
  /** A food's name, or a species. */
  what: string | Eater;
  row: number;
  height: number;
}

/** Where an arrow meets a box: on its top (-1) or its bottom (1). */
export interface Port extends Point {
  side: -1 | 1;
}

export interface Arrow {
  link: Link & { share: number };
  from: Port;
  to: Port;
  width: number;
}

const sourceOf = ({ food, prey }: Link) => food ?? prey;
const keyOf = (what: Place["what"]) => (typeof what === "string" ? what : what.id);

export function layOut({ species, links: all }: FoodWeb) {
  const ids = new Set(species.map(({ id }) => id));
  // By eater, and each one's largest first.
  const links = species
    .flatMap(({ id }) => notable(all.filter(({ eater }) => eater === id)))
    .filter(({ food, prey }) => food !== null || ids.has(prey ?? -1));
  const rows = rowsOf(species, links);
  const width = Math.max(LEAST_WIDTH, ...rows.map((row) => COLUMN * row.length));
  const places = new Map<string | number | null, Place>();
  // An arrow within the top row arches over it.
  const isOnTop = (id: number | null) => rows.at(-1)?.some((it) => keyOf(it) === id);
  let top = links.some(({ prey, eater }) => isOnTop(prey) && isOnTop(eater)) ? GAP * 0.75 : 6;
  for (let row = rows.length - 1; row >= 0; row--) {
    const { height } = typeof rows[row][0] === "string" ? FOOD_BOX : SPECIES_BOX;
    const mainX = (what: Place["what"]) => position(what, rows, links);
    rows[row].sort((a, b) => mainX(a) - mainX(b));
    rows[row].forEach((what, column) => {
      const x = ((column + 0.5) * width) / rows[row].length;
      places.set(keyOf(what), { what, row, height, x, y: top + height / 2 });
    });
    top += height + GAP;
  }
  const height = Math.max(SPECIES_BOX.height, top - GAP + 6);
  return { width, height, places: [...places.values()], arrows: arrowsOf(links, places) };
}

/** From the bottom. Foods stand in the order of those that eat most of them. */
function rowsOf(species: Eater[], links: Link[]): Place["what"][][] {
  const levelOf = ({ level }: Eater) => Math.round(level ?? PLANT_EATER);
  const levels = [...new Set(species.map(levelOf))].sort((a, b) => a - b);
  const byEnergy = links.toSorted((a, b) => b.energy - a.energy);
  const chiefEater = (food: string) => byEnergy.find((link) => link.food === food)?.eater ?? 0;
  const foods = [...new Set(links.flatMap(({ food }) => food ?? []))];
  return [
    foods.sort((a, b) => chiefEater(a) - chiefEater(b)),
    ...levels.map((level) => species.filter((it) => levelOf(it) === level)),
  ].filter((row) => row.length > 0);
}

/** A plant-eater stands over its staple, so that the thickest arrows don't cross. */
function position(what: Place["what"], [foods]: Place["what"][][], links: Link[]): number {
  if (typeof what === "string") return 0;
  const staple = links.find(({ eater }) => eater === what.id)?.food;
  return staple ? foods.indexOf(staple) : foods.length;
}

function arrowsOf(links: Arrow["link"][], places: Map<unknown, Place>): Arrow[] {
  const most = Math.max(...links.map(({ energy }) => energy));
  const ends: { port: Port; place: Place; toward: number; width: number }[] = [];
  function portOf(place: Place, other: Place, width: number): Port {
    const side = other.row < place.row ? 1 : -1;
    const port: Port = { x: place.x, y: place.y + (side * place.height) / 2, side };
    // A cannibal's arrow loops back to it, on the right of its others.
    const [toward, gap] = other === place ? [Number.MAX_VALUE, LOOP_GAP] : [other.x, PORT_GAP];
    ends.push({ port, place, toward, width: width + gap });
    return port;
  }
  const arrows = links.flatMap((link) => {
    const [source, eater] = [places.get(sourceOf(link)), places.get(link.eater)];
    if (!source || !eater) return [];
    const width = Math.max(THINNEST, (THICKEST * link.energy) / most);
    return [{ link, width, from: portOf(source, eater, width), to: portOf(eater, source, width) }];
  });
  // Side by side, in the order of their far ends.
  ends.sort((a, b) => a.toward - b.toward);
  for (const place of places.values()) {
    for (const side of [-1, 1]) {
      const here = ends.filter((end) => end.place === place && end.port.side === side);
      const total = here.reduce((sum, { width }) => sum + width, 0);
      const squeeze = Math.min(1, FOOD_BOX.width / total);
      let left = -total / 2;
      for (const { port, width } of here) {
        port.x += squeeze * (left + width / 2);
        left += width;
      }
    }
  }
  return arrows;
}

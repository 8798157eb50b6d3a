/** Numbers and names as people write them. */

import { IRREGULAR_PLURALS } from "./net/protocol";
import type { Tool } from "./state";

/** 260 is "4:20", and 3725 is "1:02:05". */
export function clock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds + 1e-6));
  const pad = (part: number) => String(part).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  const front = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  return `${front}:${pad(whole % 60)}`;
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const TENTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const HUNDREDTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** About three figures. */
export function figure(value: number | null | undefined): string {
  if (value == null) return "–";
  const size = Math.abs(value);
  return (size >= 100 ? WHOLE : size >= 10 ? TENTHS : HUNDREDTHS).format(value);
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** "flee_range" is "flee range". It is for a scenario's names, never for a player's own text. */
export function spaced(name: string): string {
  return name.replaceAll(/[_-]/g, " ");
}

/** "flee_range" is "Flee range". */
export function titled(name: string): string {
  return capitalised(spaced(name));
}

/** Changes only the first letter, as the text may hold a name that the player typed. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A tool in a sentence: the word on its button, in quotes. */
export function named(name: Tool["name"] | "climate"): string {
  return `“${titled(name)}”`;
}

const WHEN_MET = new Map([
  ["hunger", "Fed"],
  ["thirst", "Watered"],
]);

/** A need's level is how well it is met, so a long bar must not read "Hunger". */
export function needLabel(name: string): string {
  return WHEN_MET.get(name) ?? titled(name);
}

const CURVE_POINT = /_(0|25|50|75|100)$/;

/** Whether a gene is one point of a personality curve, as hunger_25 is. */
export function isCurveGene(name: string): boolean {
  return CURVE_POINT.test(name);
}

/** "hunger_25" is "Hunger urge at 25%", and "eye_alpha" is "Eye opacity". */
export function geneLabel(name: string): string {
  return titled(name.replace(CURVE_POINT, " urge at $1%").replace(/_alpha$/, " opacity"));
}

/** How a gene's values are written. */
export function geneFigure(name: string): typeof figure {
  return (value) => (name === "life_span" && value != null ? clock(value) : figure(value));
}

/** A generation is 1 more than the parents' mean, and is shown rounded down, as in the Chronicle. */
export function generation(mean: number): string {
  return figure(Math.floor(mean));
}

/** Rounding must not make a value look as if it had reached a mark that it has missed. */
export function shortOf(value: number, mark: number, format: (value: number) => string): string {
  if (format(value) !== format(mark)) return format(value);
  return `just ${value < mark ? "under" : "over"} ${format(mark)}`;
}

const IRREGULAR = new Map(Object.entries(IRREGULAR_PLURALS));

/** "grey_wolf" is "grey wolves", by the same rules as the server's runtime/words.py. */
export function plural(noun: string): string {
  return noun.replaceAll("_", " ").replace(/\S+$/, (last) => {
    const irregular = IRREGULAR.get(last.toLowerCase());
    if (irregular) return last[0] + irregular.slice(1);
    const stem = last.replace(/([^aeiou])y$/, "$1ie");
    return stem + (/(s|x|z|ch|sh)$/.test(stem) ? "es" : "s");
  });
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${figure(count) === "1" ? noun : plural(noun)}`;
}

const COMPASS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];

/** An offset on the map, where y grows southward: (3, -4) is "5 tiles NE". */
export function whereabouts(x: number, y: number): string {
  const tiles = Math.round(Math.hypot(x, y));
  const point = COMPASS.at(Math.round(Math.atan2(y, x) / (Math.PI / 4)));
  return tiles ? `${counted(tiles, "tile")} ${point}` : "here";
}

export function ago(seconds: number): string {
  const units = { day: 86400, hour: 3600, minute: 60 };
  const unit = Object.entries(units).find(([, length]) => seconds >= length);
  return unit ? `${counted(Math.floor(seconds / unit[1]), unit[0])} ago` : "just now";
}

/** The hours between which the stage is dark. */
const DUSK = 20.4;
const DAWN = 3.6;

export function isNight(hour: number): boolean {
  return hour > DUSK || hour < DAWN;
}

/** As on a 24-hour clock, to the ten minutes, as a day passes quickly. */
export function timeOfDay(hour: number): string {
  return `${String(Math.floor(hour)).padStart(2, "0")}:${Math.floor((hour % 1) * 6)}0`;
}

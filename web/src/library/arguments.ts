/**
 * Turns a caller's values into the library's. It refuses only what would be misread on the way,
 * such as a fraction for an id, and leaves ranges and rules to the library.
 */

import type { Argument } from "./calls";
import type { Parameter } from "./declarations";
import { WildkinError } from "./error";

export type Lists = Record<string, readonly string[]>;

const encoder = new TextEncoder();

function refuse(name: string, wanted: string, value: unknown): never {
  const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
  const given = typeof value === "bigint" ? `${shown}n` : isTable(value) ? "an object" : shown;
  throw new WildkinError("invalid", `${name} must be ${wanted}, not ${given}.`);
}

function isTable(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function codeOf(name: string, word: unknown, words: readonly string[]): number {
  const code = words.indexOf(word as string);
  if (code >= 0) return code;
  return refuse(name, `one of the world's (${[...new Set(words)].join(", ") || "none"})`, word);
}

function numberOf({ name, type, names, isOptional }: Parameter, value: unknown, lists: Lists) {
  if (names) return codeOf(name, value, lists[names]);
  if (type === "flag") {
    return typeof value === "boolean" ? Number(value) : refuse(name, "true or false", value);
  }
  // The library would take a NaN or a NONE for something left out.
  if (typeof value !== "number" || Number.isNaN(value)) refuse(name, "a number", value);
  if (type.startsWith("double")) return value;
  const bits = type === "int64" ? 53 : 31;
  if (!Number.isInteger(value) || Math.abs(value) >= 2 ** bits) {
    refuse(name, `a whole number of up to ${bits} bits`, value);
  }
  return isOptional && value === DECLARED.constants.none ? refuse(name, "0 or more", value) : value;
}

/** One role is for every guild. Beside a table of roles, the guilds that it leaves out have none. */
function withGuilds(role: unknown, lists: Lists): unknown {
  const [usual, named] = isTable(role) ? ["ignored", role] : [role, {}];
  return { ...Object.fromEntries(lists.guild.map((guild) => [guild, usual])), ...named };
}

function arrayOf(it: Parameter, places: readonly string[], value: unknown, lists: Lists) {
  if (!isTable(value)) refuse(it.name, "an object", value);
  const items =
    it.type === "ints"
      ? new Int32Array(places.length).fill(DECLARED.constants.none)
      : new Float64Array(places.length).fill(Number.NaN);
  for (const [key, item] of Object.entries(value)) {
    const place = codeOf(`A key of ${it.name}`, key, places);
    if (item != null) items[place] = numberOf({ ...it, name: `${it.name}.${key}` }, item, lists);
  }
  return items;
}

export function argumentOf(it: Parameter, given: unknown, lists: Lists = {}): Argument[] {
  const value = given ?? it.usual;
  const isLeftOut = value == null && it.isOptional;
  if (it.places) {
    if (isLeftOut) return [0, 0];
    const table = it.places === "sorts" ? withGuilds(value, lists) : value;
    const items = arrayOf(it, lists[it.places], table, lists);
    return [items, items.length];
  }
  if (it.type === "text") {
    if (isLeftOut) return [0];
    const isText = typeof value === "string" && !/[\0\p{Surrogate}]/u.test(value);
    return isText ? [encoder.encode(`${value}\0`)] : refuse(it.name, "printable text", value);
  }
  const nothing = it.type === "double" ? Number.NaN : DECLARED.constants.none;
  const number = isLeftOut ? nothing : numberOf(it, value, lists);
  return [it.type === "int64" ? BigInt(number) : number];
}

export function argumentsOf(parameters: Parameter[], options: unknown = {}, lists?: Lists) {
  if (!isTable(options)) refuse("The options", "an object", options);
  const known = parameters.map(({ name }) => name);
  const stray = Object.keys(options).find((key) => !known.includes(key));
  if (stray !== undefined) refuse("An option", `one of ${known.join(", ")}`, stray);
  return parameters.flatMap((it) => argumentOf(it, options[it.name], lists));
}

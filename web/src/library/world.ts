/** A world's methods. Its commands and its numbers are those that the engine declares. */

import { argumentOf, argumentsOf, type Lists } from "./arguments";
import { type Calls, textOf } from "./calls";
import type { Command, Parameter } from "./declarations";
import type { Commands, Numbers, Rows } from "./declared";
import { columnsOf, rowsOf } from "./tables";
import type { Taken, World } from "./types";

const EDGES = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const EXTRAS = ["looks", "anatomy", "genes"];
const FRAME: Parameter[] = [
  ...Object.entries(EDGES).map(([name, usual]) => ({ name, type: "double" as const, usual })),
  ...EXTRAS.map((name) => ({ name, type: "flag" as const, usual: false })),
];

function namesIn(calls: Calls, list: number): readonly string[] {
  const length = calls.number("name_count", list);
  return Object.freeze(Array.from({ length }, (_, code) => calls.text("name", list, code) ?? ""));
}

function give(calls: Calls, lists: Lists, command: Command, options: unknown) {
  calls.run(command.call, ...argumentsOf(command.parameters, options, lists));
  if (command.gives === "ids") {
    const first = calls.number("first_added");
    return Array.from({ length: calls.number("added") }, (_, later) => first + later);
  }
  if (command.gives !== "taken") return;
  const creature = calls.number("taken_creature");
  return {
    thing: lists.things[calls.number("taken_thing")],
    energy: calls.number("taken_energy"),
    creature: creature === DECLARED.constants.none ? null : creature,
    kind: lists.kinds[calls.number("taken_kind")] ?? null,
  } satisfies Taken;
}

export function worldOf(calls: Calls): World {
  const lists: Lists = Object.fromEntries(
    Object.entries(DECLARED.lists).map(([name, list]) => [name, namesIn(calls, list)]),
  );
  const rows = <Name extends keyof Rows>(name: Name) => rowsOf(calls, lists, name);
  const world: Omit<World, keyof Numbers | keyof Commands<Taken> | "names"> = {
    step(ticks) {
      calls.run("step", ...argumentOf({ name: "ticks", type: "int", usual: 1 }, ticks));
    },
    advance(seconds, options) {
      const time = argumentOf({ name: "seconds", type: "double" }, seconds);
      const budget = argumentsOf([{ name: "mostTicks", type: "int", usual: 0 }], options);
      calls.run("advance", ...time, ...budget);
    },
    frame(options) {
      const [left, top, right, bottom, ...wanted] = argumentsOf(FRAME, options);
      const bits = EXTRAS.map((name, at) => (wanted[at] ? DECLARED.constants[`with_${name}`] : 0));
      const extras = bits.reduce((sum, bit) => sum + bit);
      calls.run("frame", left, top, right, bottom, extras);
      return {
        moment: rows("moment")[0],
        creatures: columnsOf(calls, "creatures"),
        things: columnsOf(calls, "things"),
        events: rows("events"),
        missedEvents: calls.number("missed_events") !== 0,
      };
    },
    inspect(id) {
      calls.run("inspect", ...argumentOf({ name: "id", type: "int64" }, id));
      const terms = rows("terms");
      const termsOf = (rank: number) =>
        terms.filter(({ option }) => option === rank).map(({ term, amount }) => [term, amount]);
      return {
        genes: Object.fromEntries(rows("genes").map(({ gene, value }) => [gene, value])),
        needs: Object.fromEntries(rows("needs").map(({ need, ...levels }) => [need, levels])),
        options: rows("options").map((it, at) => ({
          ...it,
          terms: Object.fromEntries(termsOf(at)),
        })),
      };
    },
    species() {
      calls.run("list_species");
      return rows("species").map((it, id) => ({ id, name: lists.species[id] ?? null, ...it }));
    },
    actors() {
      calls.run("list_actors");
      return rows("actors");
    },
    spawners() {
      calls.run("list_spawners");
      return rows("spawners");
    },
    tiles() {
      calls.run("list_tiles");
      return columnsOf(calls, "tiles");
    },
    actorName(actor) {
      return calls.text("actor_name", ...argumentOf({ name: "actor", type: "int64" }, actor));
    },
    save() {
      const size = calls.number("save_size");
      return calls.written(size, (at) => calls.run("save", at, size));
    },
    digest() {
      const size = DECLARED.constants.digest_bytes;
      return textOf(calls.written(size, (at) => calls.run("digest", at)));
    },
    close: () => calls.close(),
  };
  Object.defineProperty(world, "names", { value: Object.freeze(lists) });
  for (const [name, call] of Object.entries(DECLARED.numbers)) {
    Object.defineProperty(world, name, { get: () => calls.number(call) });
  }
  for (const [name, command] of Object.entries(DECLARED.commands)) {
    Object.assign(world, { [name]: (options: unknown) => give(calls, lists, command, options) });
  }
  return world as World;
}

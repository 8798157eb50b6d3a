import { expect, test } from "vitest";
import type { Species, Status, WorldInfo } from "../../net/protocol";
import type { Command, PlayerEvent } from "../../playerEvents";
import { status } from "../../state";
import { STEPS, stepDoneBy, stepOnOffer } from "./steps";

const world = {
  role: "ecologist",
  sea_level: 0.1,
  things: [
    { name: "apple", diet: "plants" },
    { name: "ball", diet: null },
  ],
} as WorldInfo;
const garden = { ...world, role: "caretaker" } as WorldInfo;

function applied(command: Command, accepted: boolean | null = null, name = "apple"): PlayerEvent {
  return {
    what: "applied",
    command,
    result: { added: [], thing: { id: 1, name }, taken: null, accepted, note: "" },
  };
}

test("an apple counts only if it is taken", () => {
  const gift: Command = { command: "drop_thing", id: 1, x: 0, y: 0, to: 2 };
  expect(stepDoneBy(applied(gift, false), [], garden)).toBeUndefined();
  expect(stepDoneBy(applied(gift, true, "ball"), [], garden)).toBeUndefined();
  expect(stepDoneBy(applied(gift, true), [], garden)?.name).toBe("feed");
  expect(stepDoneBy(applied(gift, true), ["feed"], garden)).toBeUndefined();
});

test("feeding a grazer is not feeding an Orphib", () => {
  const gift = applied({ command: "drop_thing", id: 1, x: 0, y: 0, to: 2 }, true);
  expect(stepDoneBy(gift, [], world)).toBeUndefined();
});

test("an undo that leaves the flood has not taken it back", () => {
  status.value = { sea_level: 0.5 } as Status;
  expect(stepDoneBy({ what: "undone" }, ["flood"], world)).toBeUndefined();
  status.value = null;
});

test("undoing counts only after a flood, and a low tide is no flood", () => {
  const sea = (level: number) => applied({ command: "set_sea_level", level });
  expect(stepDoneBy(sea(0.05), [], world)).toBeUndefined();
  expect(stepDoneBy(sea(0.35), [], world)?.name).toBe("flood");
  expect(stepDoneBy({ what: "undone" }, [], world)).toBeUndefined();
  expect(stepDoneBy({ what: "undone" }, ["flood"], world)?.name).toBe("undo");
});

test("a player who runs ahead to the wild is offered its steps, then those left behind", () => {
  expect(stepOnOffer(["wild"], world)?.name).toBe("flood");
  expect(stepOnOffer(["wild", "flood", "undo"], world)?.name).toBe("feed");
  expect(
    stepOnOffer(
      STEPS.map(({ name }) => name),
      garden,
    ),
  ).toBeUndefined();
});

test("origins has steps of its own, and its founder is no new species", () => {
  const origins = { ...world, scenario: "origins" };
  const met = (parent: number | null, is_killer = false): PlayerEvent => ({
    what: "met",
    species: { parent, is_killer } as Species,
  });
  expect(stepOnOffer([], origins)?.name).toBe("split");
  expect(stepDoneBy(met(null), [], origins)).toBeUndefined();
  expect(stepDoneBy(met(0), [], origins)?.name).toBe("split");
  expect(stepDoneBy(met(0), ["split"], origins)).toBeUndefined();
  expect(stepDoneBy(met(0, true), ["split"], origins)?.name).toBe("killer");
  expect(stepDoneBy(met(0, true), [], world)).toBeUndefined();
  expect(
    stepDoneBy(applied({ command: "set_sea_level", level: 0.5 }), [], origins),
  ).toBeUndefined();
});

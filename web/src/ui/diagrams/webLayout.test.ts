import { expect, test } from "vitest";
import type { Eater, Link } from "../../net/protocol";
import { layOut, THICKEST } from "./webLayout";

const species = [2, 2.1, 3.2, null].map((level, id) => ({ id, level }) as Eater);

function link(eater: number, source: string | number, energy: number): Link {
  const [food, prey] = typeof source === "string" ? [source, null] : [null, source];
  return { eater, food, prey, energy, killed: 0 };
}

const { places, arrows } = layOut({
  species,
  minutes: 2,
  links: [
    link(1, "grass", 1000),
    link(0, "moss", 500),
    link(2, 1, 250),
    link(2, 2, 200),
    link(2, 9, 100),
    link(0, "reeds", 5),
  ],
});
const at = (key: string | number) =>
  places.filter(({ what }) => what === key || what === species[key as number])[0];

test("arrows are as thick as their energy, and none is for a stray bite or the dead", () => {
  expect(arrows.map(({ link, width }) => [link.eater, width / THICKEST])).toEqual([
    [0, 0.5],
    [1, 1],
    [2, 0.25],
    [2, 0.2],
  ]);
  expect(at("reeds")).toBeUndefined();
});

test("a cannibal's arrow leaves its top and comes back there, within the picture", () => {
  const { from, to } = arrows[3];
  expect([from.side, to.side, to.y]).toEqual([-1, -1, from.y]);
  expect(to.x - from.x).toBeGreaterThan(THICKEST);
  expect(from.y).toBeGreaterThan(50);
});

test("eaters stand above their food and in its order, and one that has not eaten with the grazers", () => {
  expect(at(2).y).toBeLessThan(at(1).y);
  expect([at(0).y, at(3).y]).toEqual([at(1).y, at(1).y]);
  expect(at(1).y).toBeLessThan(at("grass").y);
  expect(at(0).x < at(1).x).toBe(at("moss").x < at("grass").x);
});

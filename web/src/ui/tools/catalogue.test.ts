import { expect, test } from "vitest";
import type { WorldInfo } from "../../net/protocol";
import { named } from "../../words";
import { STEPS } from "../goals/steps";
import { offers } from "./catalogue";

const world = {
  things: [{ name: "apple", diet: "plants" }],
  fences: [] as WorldInfo["fences"],
  spawners: [{ name: "apple_tree" }],
  kinds: [{ name: "grazer" }],
} as WorldInfo;
/** Each tool's label, and a command that a challenge must allow for it to be of use. */
const TOOLS = new Map<string, string>([
  ...offers(world).map(({ tool, command }) => [named(tool.name), command ?? "pick_up"] as const),
  [named("climate"), "set_sea_level"],
]);
const OTHER_WORDS = /\b(dig|sink|send|drop|spawn|sow|delete|erase)\b/i;

const CHALLENGES = import.meta.glob<string>(
  "../../../../src/wildkin/scenario/shipped/challenge-*",
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

test("each challenge's hint names tools by their labels, and only those that it allows", () => {
  expect(Object.keys(CHALLENGES)).toHaveLength(9);
  for (const toml of Object.values(CHALLENGES)) {
    const read = (key: string) => JSON.parse(toml.match(`\n${key} = (.*)`)?.[1] ?? "");
    const words = `${read("brief")} ${read("hint")}`;
    const commands = words.match(/“.*?”/g)?.map((label) => TOOLS.get(label)) ?? [undefined];
    expect(read("commands"), words).toEqual(expect.arrayContaining(commands));
    expect(words).not.toMatch(OTHER_WORDS);
  }
});

test("the goals name tools by their labels", () => {
  const bare = [...TOOLS.keys()].map((label) => label.slice(1, -1)).join("|");
  for (const { how, keys, hint, praise } of STEPS) {
    const words = [how, keys, hint, praise].join(" ");
    expect(words).not.toMatch(new RegExp(`(?<!“)\\b(${bare})\\b`));
    expect(words).not.toMatch(OTHER_WORDS);
  }
});

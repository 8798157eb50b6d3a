/** The first five minutes, as small goals that are offered one at a time. */

import type { WorldInfo } from "../../net/protocol";
import type { PlayerEvent } from "../../playerEvents";
import { status } from "../../state";
import { named } from "../../words";
import type { IconName } from "../kit/drawings";

export interface Step {
  name: string;
  icon: IconName;
  /** The world in which it is offered. */
  role: WorldInfo["role"];
  title: string;
  how: string;
  /** The same by keyboard. */
  keys?: string;
  hint: string;
  praise: string;
  /** A step without which this one doesn't count. */
  after?: string;
  /** Whether it counts in a world of the other role too, as its praise is true there. */
  anywhere?: boolean;
  isDoneBy(event: PlayerEvent, world: WorldInfo): boolean;
}

/** How far the sea must rise to count as a flood. */
const HIGH_WATER = 0.05;

function isFlood(level: number, world: WorldInfo): boolean {
  return level >= world.sea_level + HIGH_WATER;
}

/** The event, if it is a gift that was taken or a match that was made. */
function accepted(event: PlayerEvent) {
  return event.what === "applied" && event.result.accepted ? event : undefined;
}

export const STEPS: Step[] = [
  {
    name: "feed",
    icon: "food",
    role: "caretaker",
    title: "Hand an apple to an Orphib",
    how: "Drag one from a tree or the grass to an Orphib.",
    keys: `Press T for the tools, and take ${named("food")}. N aims at the next Orphib, and Enter gives.`,
    hint: `Take ${named("food")} on the left, then click an Orphib. A full one will refuse.`,
    praise: "Delicious! A well-fed Orphib starts to think of family.",
    isDoneBy: (event, { things }) =>
      things.some(({ name, diet }) => diet && name === accepted(event)?.result.thing?.name),
  },
  {
    name: "pair",
    icon: "family",
    role: "caretaker",
    title: "Put one well-fed adult beside another",
    how: `Hearts mark those that are ready. Carry one onto another with the ${named("hand")}.`,
    keys: `Escape takes the ${named("hand")}. N selects one, and Enter lifts it. N finds a partner, and Enter puts it down.`,
    hint: `Too few hearts? Give two adults ${named("food")} until theirs appear, then take the ${named("hand")} again.`,
    praise: "A match! Watch them dance.",
    isDoneBy: (event) => accepted(event)?.command.command === "drop",
  },
  {
    name: "hatch",
    icon: "egg",
    role: "caretaker",
    after: "pair",
    title: "See the egg hatch",
    how: "After the dance, your pair lay an egg. Keep it in sight.",
    hint: "Eggs hatch only while time runs. If you missed it, match another pair.",
    praise: "It hatched! Whose colours does it have?",
    isDoneBy: (event) => event.what === "saw" && event.name === "hatched",
  },
  {
    name: "why",
    icon: "why",
    role: "caretaker",
    anywhere: true,
    title: "Ask an Orphib why",
    how: "Click one, and open “Why?” to see what it weighed up.",
    keys: "N selects one. Press P for its page, and Tab to “Why?”.",
    hint: "“Why?” is on the Creature page, below its needs and its feelings.",
    praise: "Every creature can tell you its reasons, at any moment.",
    isDoneBy: (event) => event.what === "asked why",
  },
  {
    name: "rewind",
    icon: "rewind",
    role: "caretaker",
    anywhere: true,
    title: "Turn back time",
    how: "Drag the timeline at the bottom to the left.",
    keys: "Press L for the timeline, and then Page Down.",
    hint: "Nothing is lost until you play on: you can drag it forward again.",
    praise: "The world is as it was. Press “Play” to go on from there.",
    isDoneBy: (event) => event.what === "rewound",
  },
  {
    name: "wild",
    icon: "wild",
    role: "caretaker",
    anywhere: true,
    title: "Visit the wild",
    how: "Choose “Wild” at the top. Your garden will wait for you.",
    keys: "Press B for the bar at the top, and then Tab.",
    hint: "The switch is at the top left, and “Garden” brings you back.",
    praise: "Grazers, scavengers and hunters are all evolving here.",
    isDoneBy: (event) => event.what === "entered the wild",
  },
  {
    name: "flood",
    icon: "flood",
    role: "ecologist",
    title: "Flood the wild",
    how: "Press “Flood”, and watch the population chart.",
    hint: `“Flood” is under ${named("climate")}, the last of the tools on the left.`,
    praise: "The waters rise, and take the orchards. Who will suffer first?",
    isDoneBy: (event, world) =>
      event.what === "applied" &&
      event.command.command === "set_sea_level" &&
      isFlood(event.command.level, world),
  },
  {
    name: "undo",
    icon: "undo",
    role: "ecologist",
    after: "flood",
    title: "Take it back",
    how: "Run at 20x until the chart shows the harm, then press “Undo”.",
    keys: "4 is 20x, and Ctrl+Z is “Undo”.",
    hint: "“Undo” is at the bottom, by the timeline. It returns to the moment before your last change.",
    praise: "As if it had never happened. No experiment here is final.",
    isDoneBy: (event, world) =>
      event.what === "undone" && !isFlood(status.peek()?.sea_level ?? 0, world),
  },
];

const ORIGINS_STEPS: Step[] = [
  {
    name: "split",
    icon: "skip",
    role: "ecologist",
    title: "See one species become two",
    how: "They begin as one grass-eater. Press “Skip ahead” until a new species splits off.",
    keys: "K skips ahead.",
    hint: "“Skip ahead” is at the bottom, by the speeds. If there are two already, open the newer in “Species”.",
    praise: "Its page shows what changed, and why.",
    isDoneBy: (event) => event.what === "met" && event.species.parent !== null,
  },
  {
    name: "name",
    icon: "pencil",
    role: "ecologist",
    title: "Name a species",
    how: "Click the name at the top of its page, and type your own.",
    keys: "Press P for the side panel, and Tab to the name.",
    hint: "Open “Species” on the right, and click one of them.",
    praise: "The charts and the Chronicle will call it that.",
    isDoneBy: (event) => event.what === "named a species",
  },
  {
    name: "killer",
    icon: "paw",
    role: "ecologist",
    title: "Meet a killer",
    how: "All that meat is going to waste. Skip ahead until a species lives by killing.",
    keys: "K skips ahead.",
    hint: "It may take several skips. If “Species” lists a killer already, open its page.",
    praise: "Its ancestors ate grass. Now watch its prey change.",
    isDoneBy: (event) => event.what === "met" && event.species.is_killer,
  },
  {
    name: "web",
    icon: "web",
    role: "ecologist",
    title: "See who eats whom",
    how: "Open “Food web”, at the top of “Species”.",
    hint: "“Species” is the second page of the panel on the right.",
    praise: "Drag the timeline back to see this web come apart, and forward to see it grow.",
    isDoneBy: (event) => event.what === "opened the web",
  },
  {
    name: "tree",
    icon: "tree",
    role: "ecologist",
    title: "Trace them back to one ancestor",
    how: "Open “Tree of life”, at the top of “Species”.",
    hint: "“Species” is the second page of the panel on the right.",
    praise: "Every branch began as that one small animal.",
    isDoneBy: (event) => event.what === "opened the tree",
  },
  {
    name: "niche",
    icon: "remove",
    role: "ecologist",
    title: "Empty a niche",
    how: `Take ${named("remove")}, choose a species, and press “Remove all”.`,
    hint: "Try the killer. “Undo” brings it back.",
    praise: "Now skip ahead. Will something else evolve to take its place?",
    isDoneBy: (event) =>
      event.what === "applied" &&
      event.command.command === "remove" &&
      event.command.species != null,
  },
];

/** The garden and the wild share one run of steps, and origins has its own. */
export function stepsOf({ scenario }: WorldInfo): Step[] {
  return scenario === "origins" ? ORIGINS_STEPS : STEPS;
}

/** The first step left that suits this world, or else the first left. */
export function stepOnOffer(passed: string[], world: WorldInfo): Step | undefined {
  const left = stepsOf(world).filter(({ name }) => !passed.includes(name));
  return left.find((step) => step.role === world.role) ?? left[0];
}

export function stepDoneBy(
  event: PlayerEvent,
  passed: string[],
  world: WorldInfo,
): Step | undefined {
  return stepsOf(world).find(
    ({ name, role, anywhere, after, isDoneBy }) =>
      !passed.includes(name) &&
      (anywhere || role === world.role) &&
      (!after || passed.includes(after)) &&
      isDoneBy(event, world),
  );
}

/** The page's words: the date, and the mind of the creature that was clicked. */

import { drawPortrait } from "../art/portrait";
import type { Failure, Frame, Inspection, World } from "../library/types";
import { spaced, timeOfDay, titled } from "../words";
import type { Picture } from "./picture";

const REFRESH_SECONDS = 0.25;

export const element = <Sort extends HTMLElement>(id: string) =>
  document.getElementById(id) as Sort;

function made<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function showDate({ season, hour }: Frame["moment"], population: number): void {
  const parts = [season && titled(season), timeOfDay(hour), `${population.toLocaleString()} alive`];
  const words = parts.filter(Boolean).join(" · ");
  if (element("date").textContent !== words) element("date").textContent = words;
}

function needItem([name, { level }]: [string, { level: number }]): HTMLElement {
  const bar = made("meter", { value: level, low: 0.25, high: 0.5, optimum: 1, ariaLabel: name });
  return made("li", {}, titled(name), bar);
}

function optionItem({ action, actor, score, chosen, terms }: Inspection["options"][number]) {
  const notable = Object.entries(terms).filter(([, amount]) => Math.abs(amount) >= 0.005);
  const reasons = notable.map(
    ([term, it]) => `${spaced(term)} ${it > 0 ? "+" : ""}${it.toFixed(2)}`,
  );
  return made(
    "li",
    { className: chosen ? "chosen" : "" },
    made("b", {}, titled(action ?? ""), actor ? ` (${actor === "player" ? "you" : actor})` : ""),
    made("span", {}, score.toFixed(2)),
    made("small", {}, reasons.join(", ") || "for when nothing presses"),
  );
}

export class Mind {
  /** Of the creature that is shown. */
  id?: number;
  private shown?: number;
  private age = 0;

  constructor(private readonly world: World) {
    element("close").onclick = () => {
      this.id = undefined;
    };
  }

  show(picture: Picture, seconds: number): void {
    const { id } = this;
    this.age += seconds;
    if (id === this.shown && this.age < REFRESH_SECONDS) return;
    const isNew = id !== this.shown;
    [this.shown, this.age] = [id, 0];
    const found = id === undefined ? undefined : this.inspect(id);
    element("mind").hidden = !found;
    if (id === undefined || !found) return;
    if (isNew) this.introduce(id, picture);
    const options = found.options.map(optionItem);
    if (!options.length) options.push(made("li", {}, "It has not chosen anything yet."));
    element("needs").replaceChildren(...Object.entries(found.needs).map(needItem));
    element("options").replaceChildren(...options);
  }

  private inspect(id: number): Inspection | undefined {
    try {
      return this.world.inspect(id);
    } catch (error) {
      if ((error as Failure).status !== "not_found") throw error;
      this.id = undefined; // it has died
    }
  }

  private introduce(id: number, picture: Picture): void {
    const { names } = this.world;
    const shown = picture.creatures.get(id);
    if (!shown) return;
    element("who").textContent = `${titled(names.kinds[shown.kind])} ${id}`;
    element("species").textContent = `Species: ${names.species[shown.species] ?? shown.species}`;
    drawPortrait(element("portrait"), shown.look, shown.state.pose === "egg");
  }
}

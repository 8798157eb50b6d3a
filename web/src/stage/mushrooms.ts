/** Mushrooms' genes: read from a frame, and put in words over the one that is pointed at or tapped. */

import "./mushrooms.css";
import type { MushroomGenes } from "../art/props/mushrooms";
import type { Frame } from "../net/protocol";
import { figure, spaced } from "../words";
import { add, placeAt } from "./dom";
import type { Entities, Target } from "./entities";
import { WHOLE } from "./rows";

const GAP_PIXELS = 8;
const WORDS: Record<keyof MushroomGenes, string[]> = {
  toxin: ["barely toxic", "mildly toxic", "toxic", "very toxic", "fiercely toxic"],
  nourishment: ["meagre", "wholesome", "plump and rich"],
  spread: ["spores fall close", "spores drift", "spores fly far"],
};

export function genesOf(things: Frame["things"], row: number): MushroomGenes {
  const share = (gene: keyof MushroomGenes) => things[gene][row] / WHOLE;
  return { toxin: share("toxin"), nourishment: share("nourishment"), spread: share("spread") };
}

export class MushroomLabel {
  private readonly element: HTMLElement;
  private written?: number;

  constructor(
    private readonly entities: Entities,
    overlay: HTMLElement,
  ) {
    this.element = add(overlay, "div", "stage-card stage-mushroom");
    this.element.hidden = true;
  }

  update(hovered: Target | undefined): void {
    const thing =
      hovered?.what === "thing" ? this.entities.things.shown.get(hovered.id) : undefined;
    if (!thing?.genes) {
      this.written = undefined;
      placeAt(this.element, undefined);
      return;
    }
    if (thing.id !== this.written) this.write(thing.title, thing.genes);
    this.written = thing.id;
    const top = this.entities.camera.toScreen({ x: thing.x, y: thing.y - 2 * thing.rise });
    placeAt(this.element, { x: top.x, y: top.y - GAP_PIXELS });
  }

  private write(name: string, genes: MushroomGenes): void {
    this.element.replaceChildren();
    add(add(this.element, "div", "stage-card-heading"), "b", "", spaced(name));
    const list = add(this.element, "div", "stage-mushroom-genes");
    for (const [gene, words] of Object.entries(WORDS)) {
      const amount = genes[gene as keyof MushroomGenes];
      add(list, "span", "", `${gene} ${figure(amount)}`);
      add(list, "b", "", words[Math.min(words.length - 1, Math.floor(amount * words.length))]);
    }
  }
}

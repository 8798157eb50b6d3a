/** Mushrooms show their genes, and pointing at one or tapping it shows them in words. */

import "./fungi.css";
import { iconTexture } from "../../art/icons";
import type { Feature, Layer } from "../../feature";
import type { Frame } from "../../net/protocol";
import { add, placeAt } from "../../stage/dom";
import { WHOLE } from "../../stage/rows";
import type { Scene } from "../../stage/scene";
import { BERRY, CREAM } from "../../ui/kit/drawings";
import { figure, spaced } from "../../words";
import { type MushroomGenes, mushroom } from "./mushroom";

const GAP_PIXELS = 8;
const TYPICAL: MushroomGenes = { spread: 0.5, nourishment: 0.5, toxin: 0.5 };
const SIZES = [1, 1.7]; // even the smallest must be big enough to show its genes
const WORDS: Record<keyof MushroomGenes, string[]> = {
  toxin: ["barely toxic", "mildly toxic", "toxic", "very toxic", "fiercely toxic"],
  nourishment: ["meagre", "wholesome", "plump and rich"],
  spread: ["spores fall close", "spores drift", "spores fly far"],
};

function genesOf({ things }: Frame, row: number): MushroomGenes {
  const share = (gene: keyof MushroomGenes) => things[gene][row] / WHOLE;
  return { toxin: share("toxin"), nourishment: share("nourishment"), spread: share("spread") };
}

class MushroomLabel implements Layer {
  private readonly element: HTMLElement;
  private written?: number;

  constructor(private readonly scene: Scene) {
    this.element = add(scene.overlay, "div", "stage-card stage-mushroom");
    this.element.hidden = true;
  }

  update(): void {
    const { controls, entities } = this.scene;
    const target = controls.hovered ?? controls.tapped;
    const thing = target?.what === "thing" ? entities.things.shown.get(target.id) : undefined;
    if (!thing?.source?.info.is_fungus) {
      this.written = undefined;
      placeAt(this.element, undefined);
      return;
    }
    const { info, frame, row } = thing.source;
    if (thing.id !== this.written) this.write(info.name, genesOf(frame, row));
    this.written = thing.id;
    const top = entities.camera.toScreen({ x: thing.x, y: thing.y - 2 * thing.rise });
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

export default {
  layers: [MushroomLabel],
  thingArt(info, at) {
    if (!info.is_fungus) return;
    return { part: mushroom(at ? genesOf(at.frame, at.row) : TYPICAL), sizes: SIZES };
  },
  particles: {
    sickened: {
      texture: () => iconTexture("sick"),
      count: 1,
      size: 0.6,
      spread: 0,
      rise: 0.7,
      seconds: 2,
    },
  },
  charts: {
    fungi: {
      icon: [
        ["M9.5 13 9 21h6l-.5-8z", CREAM],
        ["M2.5 13a9.5 9.5 0 0 1 19 0z", BERRY],
      ],
      caption:
        "A toxic cap is red and warty, a nourishing one is plump, and a tall one spreads its " +
        "spores far. Point at one to read its genes.",
    },
  },
} satisfies Feature;

import "./infection.css";
import type { Expression } from "../../art/expression";
import type { Feature } from "../../feature";
import { WORDS, type WorldInfo } from "../../net/protocol";
import { Icon } from "../../ui/kit/Icon";
import { Badges } from "./badges";
import { IMMUNE, SICK } from "./drawings";

/** A sick creature hangs its head and sways. */
const UNWELL: Expression = {
  strength: 1,
  eyes: "sad",
  mouth: "frown",
  adjust(it, _, time) {
    it.nod += 0.3;
    it.droop += 0.6;
    it.tail -= 0.5;
    it.lean += 0.04 * Math.sin(2 * time);
  },
};

function Legend({ world }: { world: WorldInfo }) {
  if (!world.features.includes("infection")) return null;
  return (
    <section class="card row infection" aria-label="Infection on the map">
      <b>Infection</b>
      <Icon name={SICK} /> Sick
      <Icon name={IMMUNE} /> Immune
    </section>
  );
}

export default {
  layers: [Badges],
  expression: ({ infection }, row) =>
    WORDS.infection[infection[row]] === "sick" ? UNWELL : undefined,
  Legend,
  charts: {
    infection: {
      icon: SICK,
      caption: "On the map, a spiky germ marks the sick and a shield marks the immune.",
    },
  },
} satisfies Feature;

import { STAGE_KEYS } from "../../stage/keyboard";
import { named } from "../../words";
import { PANEL_KEYS } from "../keyboard";
import { Dialog } from "../kit/Dialog";
import type { IconName } from "../kit/drawings";
import { Icon } from "../kit/Icon";
import { dialog } from "../panels";

const WAYS: [IconName, string, string][] = [
  [
    "hand",
    "Lend a hand.",
    `With the ${named("hand")}, drag a creature, an egg, food or a toy to carry it. Drag the ground to look around, and scroll or pinch to zoom.`,
  ],
  [
    "family",
    "Breed.",
    "Put one well-fed adult beside another. Hearts mark those that are ready, and the young take after both.",
  ],
  [
    "why",
    "Ask why.",
    "Click any creature to see its needs, its family, its genes, and its reasons for what it is doing.",
  ],
  [
    "flood",
    "Experiment.",
    `Under ${named("climate")}, bring on a “Flood” or a “Drought”, and watch the charts. “Fork” first, and they also show what would have happened.`,
  ],
  [
    "species",
    "Watch evolution.",
    "In “Origins”, press “Skip ahead” until one animal has become many. “Species” has their pages, the food web and the tree of life.",
  ],
  [
    "rewind",
    "Nothing is final.",
    "“Undo” takes back your last change, and the timeline rewinds the whole world.",
  ],
];

export function Help() {
  return (
    <Dialog title="How to play" class="help" onClose={() => (dialog.value = null)}>
      <div class="halves">
        <ul class="column">
          {WAYS.map(([icon, lead, words]) => (
            <li key={icon} class="row">
              <Icon name={icon} />
              <p>
                <b>{lead}</b> {words}
              </p>
            </li>
          ))}
        </ul>
        <dl aria-label="Keys">
          {[...PANEL_KEYS, ...STAGE_KEYS].map(([keys, does]) => (
            <div key={keys}>
              <dt>
                <kbd>{keys}</kbd>
              </dt>
              <dd>{does}</dd>
            </div>
          ))}
        </dl>
      </div>
    </Dialog>
  );
}

import "./species.css";
import type { Species, WorldInfo } from "../../net/protocol";
import { emit } from "../../playerEvents";
import { capitalised, figure } from "../../words";
import { focusOn } from "../keyboard";
import { Avatar } from "../kit/Avatar";
import { Fold } from "../kit/Fold";
import { Icon } from "../kit/Icon";
import { diagram, openSpecies, showSpecies } from "../panels";
import { allSpecies, livingSpecies, summary } from "./list";
import { Page } from "./Page";

export function SpeciesTab({ world }: { world: WorldInfo }) {
  const id = openSpecies.value;
  return (
    <div class="column">
      <div class="pair">
        <DiagramButton name="web" label="Food web" />
        <DiagramButton name="tree" label="Tree of life" />
      </div>
      {id === null ? <Lists /> : <Page key={id} id={id} world={world} />}
    </div>
  );
}

function DiagramButton({ name, label }: { name: "web" | "tree"; label: string }) {
  const isOpen = diagram.value === name;
  function toggle({ detail: clicks }: MouseEvent): void {
    diagram.value = isOpen ? null : name;
    if (!isOpen) emit({ what: `opened the ${name}` });
    // Only for the keyboard. After a click, Space must pause.
    if (clicks === 0) requestAnimationFrame(() => focusOn(".diagram-view"));
  }
  return (
    <button type="button" aria-pressed={isOpen} onClick={toggle}>
      <Icon name={name} />
      {label}
    </button>
  );
}

function Lists() {
  const gone = allSpecies.value.filter(({ population }) => population === 0).reverse();
  return (
    <div class="column">
      <List label="Living species" species={livingSpecies.value} />
      {gone.length > 0 && (
        <Fold name="gone" title={`Gone (${figure(gone.length)})`} icon="bone">
          <List label="Species that are gone" species={gone} />
        </Fold>
      )}
    </div>
  );
}

function List({ label, species }: { label: string; species: Species[] }) {
  function open(id: number): void {
    showSpecies(id);
    focusOn(".side [tabindex='0']"); // as this button is about to go
  }
  return (
    <ul class="spread" aria-label={label}>
      {species.map((it) => (
        <li key={it.id}>
          <button type="button" class="item listed" onClick={() => open(it.id)}>
            <Avatar look={it.look} size={50} gone={it.population === 0} />
            <span class="grow">
              <span class="name">{it.name}</span>
              <span class="aside">{capitalised(summary(it))}</span>
            </span>
            {it.population > 0 && <b>{figure(it.population)}</b>}
          </button>
        </li>
      ))}
    </ul>
  );
}

import type { ComponentChildren } from "preact";
import type { WorldInfo } from "../../net/protocol";
import { status } from "../../state";
import { counted, figure, plural, spaced, titled } from "../../words";
import { Avatar } from "../kit/Avatar";
import { Icon } from "../kit/Icon";
import { showSpecies } from "../panels";
import { allSpecies, groupingOf, livingSpecies, populations } from "../species/list";

const PORTRAIT = 30;
/** With more counters than these, there is no room for names, and then none for the rest. */
const MAX_NAMED = 3;
const MAX_SPECIES = 5;
const MAX_KINDS = 7;

/** The head counts of what this world has. */
export function Counts({ world }: { world: WorldInfo }) {
  const Items = groupingOf(world) === "species" ? BySpecies : ByKind;
  return (
    <ul class="row counts" aria-label="Head counts">
      {world.role === "caretaker" ? <WithEggs world={world} /> : <Items world={world} />}
    </ul>
  );
}

function WithEggs({ world: { kinds } }: { world: WorldInfo }) {
  const { population = 0, eggs = 0 } = status.value ?? {};
  return (
    <>
      <Count count={population - eggs} of={kinds.length === 1 ? titled(kinds[0].name) : "creature"}>
        <Icon name="creature" />
      </Count>
      <Count count={eggs} of="egg">
        <Icon name="egg" />
      </Count>
    </>
  );
}

/** A kind that has died out stays, at 0. One that never lived here is left out. */
function ByKind({ world }: { world: WorldInfo }) {
  const kinds = world.kinds.flatMap(({ name }, code) => {
    const own = allSpecies.value.filter(({ kind }) => kind === name);
    const [largest] = own.toSorted((a, b) => b.population - a.population);
    const count = populations.value[code];
    return largest || count ? [{ name, count, look: largest?.look }] : [];
  });
  return (
    <>
      {kinds.slice(0, MAX_KINDS).map(({ name, count, look }) => (
        <Count key={name} count={count} of={spaced(name)} brief={kinds.length > MAX_NAMED}>
          {look && <Avatar look={look} size={PORTRAIT} gone={count === 0} />}
        </Count>
      ))}
      {kinds.length > MAX_NAMED && <AllSpecies />}
    </>
  );
}

function BySpecies() {
  const living = livingSpecies.value;
  // In a steady order, so that a counter doesn't move from under the pointer.
  const shown = living
    .toSorted((a, b) => b.population - a.population)
    .slice(0, MAX_SPECIES)
    .sort((a, b) => a.id - b.id);
  return (
    <>
      {shown.map(({ id, name, population, look }) => (
        <li key={id}>
          <button type="button" class="plain" title={name} onClick={() => showSpecies(id)}>
            <Avatar look={look} size={PORTRAIT} />
            {figure(population)}{" "}
            <bdi class={living.length > MAX_NAMED ? "unseen" : "aside spare"}>{name}</bdi>
          </button>
        </li>
      ))}
      {(living.length > MAX_NAMED || living.length === 0) && <AllSpecies />}
    </>
  );
}

function AllSpecies() {
  return (
    <li>
      <button type="button" class="stacked" onClick={() => showSpecies(null)}>
        <b>{figure(status.value?.score.living ?? 0)}</b> species
      </button>
    </li>
  );
}

interface CountProps {
  count: number;
  of: string;
  brief?: boolean;
  children: ComponentChildren;
}

function Count({ count, of, brief, children }: CountProps) {
  return (
    <li class="count" title={counted(count, of)}>
      {children}
      <b>{figure(count)}</b>{" "}
      <span class={brief ? "unseen" : "aside spare"}>{count === 1 ? of : plural(of)}</span>
    </li>
  );
}

import { apply } from "../../game";
import type { WorldInfo } from "../../net/protocol";
import { type Group, notice, setting, type Tool, tool } from "../../state";
import { counted, figure, plural, spaced, titled } from "../../words";
import { focusOnMap } from "../keyboard";
import { Choice } from "../kit/Choice";
import { Slider } from "../kit/Slider";
import { allSpecies, populations, speciesOf } from "../species/list";
import { offers, plantFoods } from "./catalogue";

const WIDEST_BRUSH = 20;
const MAX_RELEASED = 50;

/** What the tool in hand does, and its settings. */
export function ToolOptions() {
  const world = setting.value;
  const now = tool.value;
  if (!world || now.name === "hand") return null;
  const names = (list: { name: string }[]) => list.map(({ name }) => name);
  return (
    <section class="card column tray" aria-label="Tool settings">
      <div>
        <h3>{titled(now.name)}</h3>
        <p class="aside">{offers(world).find((offer) => offer.tool.name === now.name)?.about}</p>
      </div>
      {now.name === "food" && (
        <Choice
          label="Kind of food"
          value={now.food}
          options={plantFoods(world)}
          onChoose={(food) => (tool.value = { ...now, food })}
        />
      )}
      {now.name === "plant" && (
        <Choice
          label="Kind of plant"
          value={now.spawner}
          options={names(world.spawners)}
          onChoose={(spawner) => (tool.value = { ...now, spawner })}
        />
      )}
      {now.name === "fence" && (
        <Choice
          label="Kind of fence"
          none="None: take them down"
          value={now.fence}
          options={names(world.fences)}
          onChoose={(fence) => (tool.value = { ...now, fence: fence || null })}
        />
      )}
      {now.name === "release" && (
        <>
          <Choice
            label="Kind of creature"
            value={now.kind}
            options={names(world.kinds)}
            onChoose={(kind) => (tool.value = { ...now, kind })}
          />
          <Slider
            label="How many"
            min={1}
            max={MAX_RELEASED}
            step={1}
            value={now.count}
            onSlide={(count) => (tool.value = { ...now, count })}
          />
        </>
      )}
      {now.name === "remove" && <Removal now={now} world={world} />}
      {"radius" in now && (
        <Slider
          label="Brush size"
          min={1}
          max={WIDEST_BRUSH}
          step={1}
          value={now.radius}
          format={(radius) => counted(2 * radius, "tile")}
          onSlide={(radius) => (tool.value = { ...now, radius })}
        />
      )}
      {(now.name === "raise" || now.name === "lower") && <Belts world={world} />}
    </section>
  );
}

/** The key to what grows at each height. */
function Belts({ world: { belts, terrain } }: { world: WorldInfo }) {
  if (!belts.length) return null;
  const colourOf = (name: string) => terrain.find((it) => it.name === name)?.colour;
  return (
    <div>
      <p class="aside">What grows, highest first</p>
      <ol class="belts" aria-label="What grows">
        {belts.map((belt) => (
          <li key={`${belt.terrain} ${belt.food}`} class="row">
            <i style={{ background: colourOf(belt.terrain) }} />
            <span class="grow">{titled(belt.terrain)}</span>
            <b>{spaced(belt.food)}</b>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Whom the tool takes, and a button that takes them all. */
function Removal({ now, world }: { now: Tool & { name: "remove" }; world: WorldInfo }) {
  const { only } = now;
  const all = allSpecies.value;
  const option = (group: Group, words: string): [string, string] => [JSON.stringify(group), words];
  const options = [
    ...world.kinds.map(({ name }) => option({ kind: name }, titled(plural(name)))),
    ...all
      .filter(({ id, population }) => population > 0 || id === only?.species)
      .map(({ id, name, kind }) => option({ species: id }, `${name} (${spaced(kind)})`)),
  ];
  const ofKind = populations.value[world.kinds.findIndex(({ name }) => name === only?.kind)];
  const count = speciesOf(only?.species)?.population ?? ofKind ?? 0;
  async function removeAll(): Promise<void> {
    focusOnMap();
    if (!(await apply({ command: "remove", ...only }))) return;
    notice.value = { text: "They are gone. “Undo” brings them back.", tone: "news" };
  }
  return (
    <>
      <Choice
        label="Kind or species"
        none="Any creature"
        value={only ? JSON.stringify(only) : null}
        options={options}
        onChoose={(chosen) =>
          (tool.value = { ...now, only: chosen ? JSON.parse(chosen) : undefined })
        }
      />
      {only && (
        <button type="button" disabled={count === 0} onClick={removeAll}>
          {count ? `Remove all ${figure(count)}` : "None are left"}
        </button>
      )}
    </>
  );
}

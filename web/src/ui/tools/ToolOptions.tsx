import { setting, tool } from "../../state";
import { counted, titled } from "../../words";
import { Choice } from "../kit/Choice";
import { Slider } from "../kit/Slider";
import { offers, plantFoods } from "./catalogue";
import { Removal } from "./Removal";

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
    </section>
  );
}

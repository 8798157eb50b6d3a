import "./tools.css";
import { useMemo } from "preact/hooks";
import type { WorldInfo } from "../../net/protocol";
import { allows, FORBIDDEN, notice, type Tool, tool } from "../../state";
import { named, titled } from "../../words";
import { focusOn, focusOnMap, rove } from "../keyboard";
import { Icon } from "../kit/Icon";
import { climateShown } from "../panels";
import { offers } from "./catalogue";

function toggleClimate({ detail: clicks }: MouseEvent): void {
  climateShown.value = !climateShown.value;
  // Only for the keyboard. After a click, Space must pause, and not flood.
  if (clicks === 0) requestAnimationFrame(() => focusOn(".lever:enabled"));
}

export function Toolbox({ world }: { world: WorldInfo }) {
  // Each tool is taken up again as it was put down.
  const putDown = useMemo(() => new Map<Tool["name"], Tool>(), [world.game]);
  putDown.set(tool.value.name, tool.value);
  return (
    <div
      class="card toolbox"
      role="toolbar"
      aria-label="Tools"
      aria-orientation="vertical"
      onKeyDown={rove}
    >
      {offers(world).map(({ tool: fresh, about, command }) => {
        const { name } = fresh;
        const allowed = !command || allows(command);
        function take(): void {
          if (allowed) {
            tool.value = putDown.get(name) ?? fresh;
            focusOnMap(); // so that Enter uses it
          } else {
            notice.value = {
              text: `This challenge doesn't allow ${named(name)}.`,
              tone: "refusal",
            };
          }
        }
        return (
          <button
            type="button"
            class="stacked"
            key={name}
            title={allowed ? about : FORBIDDEN}
            aria-pressed={tool.value.name === name}
            aria-disabled={!allowed}
            tabIndex={tool.value.name === name ? 0 : -1}
            onClick={take}
          >
            <Icon name={name} />
            {titled(name)}
          </button>
        );
      })}
      <hr />
      <button
        type="button"
        class="stacked"
        title="The sea level, and how much food grows."
        aria-expanded={climateShown.value}
        tabIndex={-1}
        onClick={toggleClimate}
      >
        <Icon name="climate" />
        Climate
      </button>
    </div>
  );
}

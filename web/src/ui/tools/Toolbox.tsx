import "./tools.css";
import { useMemo } from "preact/hooks";
import type { Setting } from "../../net/protocol";
import { notice, type Tool, tool } from "../../state";
import { titled } from "../../words";
import { allows, FORBIDDEN } from "../facts";
import { Icon } from "../kit/Icon";
import { climateShown } from "../panels";
import { offers } from "./catalogue";

export function Toolbox({ world }: { world: Setting }) {
  // Each tool is taken up again as it was put down.
  const putDown = useMemo(() => new Map<Tool["name"], Tool>(), [world.game]);
  putDown.set(tool.value.name, tool.value);
  return (
    <fieldset class="card toolbox" aria-label="Tools">
      {offers(world).map(({ tool: fresh, about, command }) => {
        const { name } = fresh;
        const allowed = !command || allows(command);
        function take(): void {
          if (allowed) tool.value = putDown.get(name) ?? fresh;
          else
            notice.value = {
              text: `This challenge doesn't allow “${titled(name)}”.`,
              tone: "refusal",
            };
        }
        return (
          <button
            type="button"
            class="stacked"
            key={name}
            title={allowed ? about : FORBIDDEN}
            aria-pressed={tool.value.name === name}
            aria-disabled={!allowed}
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
        onClick={() => (climateShown.value = !climateShown.value)}
      >
        <Icon name="climate" />
        Climate
      </button>
    </fieldset>
  );
}

import { apply } from "../../game";
import type { Setting } from "../../net/protocol";
import { type Group, notice, type Tool, tool } from "../../state";
import { figure, plural, spaced, titled } from "../../words";
import { focusOnMap } from "../focus";
import { Choice } from "../kit/Choice";
import { usePolled } from "../kit/polling";

const TREE_MS = 1000;

/** Whom the tool takes, and a button that takes them all. */
export function Removal({ now, world }: { now: Tool & { name: "remove" }; world: Setting }) {
  const { only } = now;
  const all = usePolled("tree", {}, TREE_MS)?.species ?? [];
  const option = (group: Group, words: string): [string, string] => [JSON.stringify(group), words];
  const options = [
    ...world.kinds.map(({ name }) => option({ kind: name }, titled(plural(name)))),
    ...all
      .filter(({ id, population }) => population > 0 || id === only?.species)
      .map(({ id, name, kind }) => option({ species: id }, `${name} (${spaced(kind)})`)),
  ];
  const count = all
    .filter(({ id, kind }) => id === only?.species || kind === only?.kind)
    .reduce((sum, { population }) => sum + population, 0);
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

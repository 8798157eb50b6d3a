import type { Species } from "../../net/protocol";
import { setting, status } from "../../state";
import { clock, counted, spaced } from "../../words";
import { Avatar } from "../kit/Avatar";
import { usePolled } from "../kit/polling";
import { treeRows } from "./ancestry";
import { styleOf } from "./series";

const TREE_MS = 2000;
const MAX_ROWS = 24;

export function SpeciesTree({ large }: { large: boolean }) {
  const all = usePolled("tree", {}, TREE_MS)?.species ?? [];
  const rows = treeRows(all, MAX_ROWS);
  const now = Math.max(1, status.peek()?.time ?? 0);
  const across = (time: number) => Math.min(100, (100 * time) / now);
  const rowOf = (id: number | null) => rows.findIndex((species) => species.id === id);
  const named = (id: number | null) => all.find((species) => species.id === id)?.name;
  function fate({ extinct, merged_into, population, kind }: Species): string {
    if (extinct === null) return counted(population, spaced(kind));
    return merged_into === null ? `extinct at ${clock(extinct)}` : `rejoined ${named(merged_into)}`;
  }
  return (
    <>
      <div class="tree">
        <svg viewBox={`0 0 100 ${rows.length}`} preserveAspectRatio="none" aria-hidden="true">
          {rows.map(({ id, parent, appeared, extinct }, row) => {
            const [x, y, stroke] = [across(appeared), row + 0.5, styleOf(id).colour];
            const from = parent === null ? y : rowOf(parent) + 0.5;
            return (
              <g key={id}>
                {extinct !== null && <path class="leader" d={`M${across(extinct)} ${y}H100`} />}
                <path stroke={stroke} d={`M${x} ${from}V${y}H${across(extinct ?? now)}`} />
              </g>
            );
          })}
        </svg>
        <ul aria-label="Species">
          {rows.map((species) => (
            <li
              key={species.id}
              class="row"
              title={
                species.parent === null
                  ? "A founding species"
                  : `From ${named(species.parent)}, at ${clock(species.appeared)}`
              }
            >
              <Avatar look={species.look} size={large ? 64 : 38} gone={species.extinct !== null} />
              <p class="grow">
                <i class="name">{species.name}</i>
                <span class="aside">{fate(species)}</span>
              </p>
            </li>
          ))}
        </ul>
        <p class="row aside">
          <span class="grow">0:00</span>
          {clock(now)}
        </p>
      </div>
      {setting.value?.role === "caretaker" && <p class="aside">Eggs are counted.</p>}
      {all.length > rows.length && (
        <p class="aside">{counted(all.length - rows.length, "short-lived species")} left out.</p>
      )}
    </>
  );
}

import "./family.css";
import { peek } from "../../game";
import type { Portrait, Relative } from "../../net/protocol";
import { Likeness } from "../kit/Likeness";
import { goTo, showCreature } from "../panels";
import { counted } from "../words";

export function Family({ who }: { who: Portrait }) {
  const { parents, children, child_count } = who;
  const latest = child_count > children.length ? `, the latest ${children.length} shown` : "";
  return (
    <>
      {parents.length ? (
        <div class="lineage">
          <ul aria-label="Parents">
            {parents.map((parent) => (
              <Kin key={parent.id} kin={parent} size={68} />
            ))}
          </ul>
          <p class="kin">
            <Likeness look={who.look} size={68} egg={who.now?.stage === "egg"} gone={!who.now} />
            <span>{who.name}</span>
          </p>
        </div>
      ) : (
        <p class="aside">A founder, with no parents in this world.</p>
      )}
      <p class="aside">
        {child_count
          ? `${counted(child_count, "child", "children")}${latest}`
          : `No children${who.now ? " yet" : ""}.`}
      </p>
      {children.length > 0 && (
        <ul class="brood" aria-label="Children">
          {children.map((child) => (
            <Kin key={child.id} kin={child} size={52} />
          ))}
        </ul>
      )}
    </>
  );
}

async function meet({ id, alive }: Relative): Promise<void> {
  showCreature(id);
  const now = alive && (await peek("glance", { id }));
  if (now) goTo(now);
}

function Kin({ kin, size }: { kin: Relative; size: number }) {
  return (
    <li>
      <button type="button" class="plain kin" title={kin.name} onClick={() => meet(kin)}>
        <Likeness look={kin.look} size={size} gone={!kin.alive} />
        <span>{kin.name}</span>
        {!kin.alive && <small>died</small>}
      </button>
    </li>
  );
}

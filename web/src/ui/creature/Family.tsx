import "./family.css";
import type { Portrait, Relative } from "../../net/protocol";
import { counted } from "../../words";
import { Avatar } from "../kit/Avatar";
import { Icon } from "../kit/Icon";
import { follow, showOnMap } from "../panels";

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
            <Avatar look={who.look} size={68} egg={who.now?.stage === "egg"} gone={!who.now} />
            <span>{who.name}</span>
          </p>
        </div>
      ) : (
        <p class="aside">
          {who.generation
            ? "Its parents are long forgotten."
            : "A founder, with no parents in this world."}
        </p>
      )}
      <p class="aside">
        {child_count
          ? `${counted(child_count, "child")}${latest}`
          : `No children${who.now ? " yet" : ""}.`}
      </p>
      {who.is_partial && (
        <p class="aside">Partial: some births are not on record, so it may have had more.</p>
      )}
      {children.length > 0 && (
        <ul class="brood" aria-label="Children">
          {children.map((child) => (
            <Kin key={child.id} kin={child} size={52} />
          ))}
        </ul>
      )}
      <button type="button" onClick={() => showOnMap({ ancestor: who.id, name: who.name })}>
        <Icon name="pin" />
        Show its descendants
      </button>
    </>
  );
}

function Kin({ kin, size }: { kin: Relative; size: number }) {
  return (
    <li>
      <button type="button" class="plain kin" title={kin.name} onClick={() => follow(kin.id)}>
        <Avatar look={kin.look} size={size} gone={!kin.alive} />
        <span>{kin.name}</span>
        {!kin.alive && <small>died</small>}
      </button>
    </li>
  );
}

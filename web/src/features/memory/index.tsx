import "./memory.css";
import type { Feature, InspectorProps } from "../../feature";
import type { Brief } from "../../net/protocol";
import { Fold } from "../../ui/kit/Fold";
import { Meter } from "../../ui/kit/Meter";
import { usePolled } from "../../ui/kit/polling";
import { goTo } from "../../ui/panels";
import { percent, spaced, titled, whereabouts } from "../../words";
import { GossipBalloons } from "./gossip";
import { MemoryOverlay } from "./overlay";

const ASK_MS = 600;

function Section({ who, world }: InspectorProps) {
  if (!world.knowledge || !who.now) return null;
  return (
    <Fold name="places" title="What it knows" icon="follow">
      <Places now={who.now} />
    </Fold>
  );
}

/** The pins on the map, in words. */
function Places({ now }: { now: Brief }) {
  const known = usePolled("knowledge", { id: now.id }, ASK_MS);
  if (!known) return null;
  const places = known.places.filter(({ what }) => what !== "ground");
  return (
    <>
      <p class="aside">
        {known.sight !== null && `It sees ${known.sight.toFixed(1)} tiles in this light. `}
        {places.length
          ? "On the map, round pins are places that it saw, and square ones are hearsay."
          : "It knows of no places."}
      </p>
      <ul class="needs places" aria-label="Places, the surest first">
        {places.map((place) => (
          <li key={[place.what, place.x, place.y].join()}>
            <button type="button" class="item" onClick={() => goTo(place)}>
              {place.empty ? `No ${spaced(place.what)}` : titled(place.what)}
            </button>
            <span class="aside">{whereabouts(place.x - now.x, place.y - now.y)}</span>
            <Meter
              label={`Sureness of ${spaced(place.what)}`}
              share={place.sureness}
              colour={place.told ? "var(--sky)" : undefined}
            />
            <span class="aside">
              {percent(place.sureness)}, {place.told ? "told" : "seen"}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}

export default { layers: [MemoryOverlay, GossipBalloons], Section } satisfies Feature;

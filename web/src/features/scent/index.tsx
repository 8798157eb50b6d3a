import "./scent.css";
import type { Feature } from "../../feature";
import type { WorldInfo } from "../../net/protocol";
import { titled } from "../../words";
import { MOTIF_SIZE, MOTIF_STROKE, SCENT_LOOKS } from "./mesh";
import { ScentOverlay, scentsShown } from "./overlay";

function toggle(name: string): void {
  const others = scentsShown.value.filter((shown) => shown !== name);
  scentsShown.value = others.length < scentsShown.value.length ? others : [...others, name];
}

/** The key to the overlay of scent, in which each entry is also its switch. */
function Legend({ world: { scents } }: { world: WorldInfo }) {
  if (scents.length === 0) return null;
  return (
    <section class="card scents" aria-label="Scent on the map">
      {scents
        .filter(({ name, about }) => about && scentsShown.value.includes(name))
        .map(({ name, about }) => (
          <p class="aside" key={name}>
            {titled(name)}: {about}
          </p>
        ))}
      <b>Scent</b>
      {scents.map(({ name, about }, channel) => (
        <button
          type="button"
          key={name}
          title={about}
          aria-pressed={scentsShown.value.includes(name)}
          onClick={() => toggle(name)}
        >
          <svg
            viewBox={`0 0 ${MOTIF_SIZE} ${MOTIF_SIZE}`}
            style={{ color: SCENT_LOOKS[channel].colour }}
            aria-hidden="true"
          >
            <path d={SCENT_LOOKS[channel].motif} stroke-width={MOTIF_STROKE} />
          </svg>
          {titled(name)}
        </button>
      ))}
    </section>
  );
}

export default { layers: [ScentOverlay], Legend } satisfies Feature;

import "./seasons.css";
import type { Feature } from "../../feature";
import { apply } from "../../game";
import { tintOf } from "../../land/seasons";
import type { WorldInfo } from "../../net/protocol";
import { allows, FORBIDDEN, status } from "../../state";
import { LEAF } from "../../ui/kit/drawings";
import { percent, spaced, timeOfDay, titled } from "../../words";

/** The date, and the year as a bar whose seasons the player can go to. */
function Legend({ world }: { world: WorldInfo }) {
  const date = status.value?.date;
  const now = world.seasons.find(({ name }) => name === date?.season);
  if (!date || !now) return null;
  const allowed = allows("set_date");
  return (
    <section class="card calendar" aria-label="Calendar">
      <p class="row">
        <b class="grow">{titled(now.name)}</b>
        <span class="aside">
          Year {date.year} · {now.days > 1 && `day ${date.day} of ${now.days} · `}
          {timeOfDay(date.hour)}
        </span>
      </p>
      <div>
        {world.seasons.map((season) => (
          <button
            type="button"
            class="plain"
            key={season.name}
            aria-label={`Go to ${spaced(season.name)}`}
            aria-current={season === now ? "date" : undefined}
            title={allowed ? `Go to ${spaced(season.name)}` : FORBIDDEN}
            disabled={!allowed}
            style={{ flexGrow: season.days, "--tint": tintOf(season) ?? LEAF }}
            onClick={() => apply({ command: "set_date", season: season.name })}
          >
            {season === now && (
              <i style={{ left: percent((date.day - 1 + date.hour / 24) / now.days) }} />
            )}
          </button>
        ))}
      </div>
    </section>
  );
}

export default { Legend } satisfies Feature;

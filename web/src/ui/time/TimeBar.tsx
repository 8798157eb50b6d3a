import "./time.css";
import { control } from "../../game";
import type { WorldInfo } from "../../net/protocol";
import { forked, notice, speed, status } from "../../state";
import { clock, figure, isNight } from "../../words";
import { entries } from "../chronicle/entries";
import { Icon, IconButton } from "../kit/Icon";
import { Slider } from "../kit/Slider";
import { tab } from "../panels";
import { isSkipping, SPEEDS, togglePause, toggleSkip } from "./speeds";
import { Redo, Undo } from "./Undo";

const FORK =
  "A twin of the world runs on untouched. Change one thing: the charts show the twin dashed.";
const MARK_PLACES = 80;

export function TimeBar({ world }: { world: WorldInfo }) {
  const paused = speed.value === 0;
  return (
    <section class="card time" aria-label="Time">
      <div class="row speeds">
        <button
          type="button"
          aria-label={paused ? "Play" : "Pause"}
          title="Space"
          data-repeats
          onClick={togglePause}
        >
          <Icon name={paused ? "play" : "pause"} />
        </button>
        <IconButton icon="step" label="Step" repeats onClick={() => control("step", {})} />
        {SPEEDS.map((times) => (
          <button
            type="button"
            class="plain"
            key={times}
            aria-pressed={speed.value === times && !isSkipping.value}
            title={times === "top" ? "As fast as it goes" : undefined}
            onClick={() => control("speed", { speed: times })}
          >
            {times === "top" ? "Top" : `${times}x`}
          </button>
        ))}
        <button
          type="button"
          class="stacked skip-ahead"
          aria-pressed={isSkipping.value}
          title="Run until there is a new species, a first kill or an extinction"
          onClick={toggleSkip}
        >
          <Icon name="skip" />
          Skip ahead
        </button>
      </div>
      <Clock countsDays={world.day > 0 && world.seasons.length === 0} />
      <Timeline tick={world.tick} />
      <div class="row second-thoughts">
        <Undo />
        <Redo />
        <Fork />
      </div>
    </section>
  );
}

/** Where there are seasons, days count within each, and the calendar shows them. */
function Clock({ countsDays }: { countsDays: boolean }) {
  if (!status.value) return null;
  const { time, real_speed, date } = status.value;
  const night = isNight(date.hour);
  const real = real_speed < 10 ? real_speed.toFixed(1) : figure(Math.round(real_speed));
  return (
    <p class="row clock">
      <Icon name={night ? "moon" : "sun"} />
      <span>
        <b role="timer" aria-label="Clock">
          {clock(time)}
        </b>
        <span class="aside" title="The speed that it really runs at">
          {countsDays && `Day ${date.day} · `}
          {speed.value ? `${real}x` : "paused"}
        </span>
      </span>
    </p>
  );
}

function Timeline({ tick: seconds }: { tick: number }) {
  if (!status.value) return null;
  const { tick, first_tick, last_tick } = status.value;
  const span = Math.max(1, last_tick - first_tick);
  // Crowded marks share a place, and the weightier kinds are painted over the rest.
  const marks = new Map(
    entries.value
      .filter((entry) => entry.tick >= first_tick && entry.tick <= last_tick)
      .map(({ tick, what }) => {
        const place = Math.round((MARK_PLACES * (tick - first_tick)) / span);
        return [`${place} ${what}`, { what, left: `${(100 * place) / MARK_PLACES}%` }];
      }),
  );
  return (
    <div class="timeline">
      <div class="marks" aria-hidden="true">
        {[...marks].map(([key, { what, left }]) => (
          <i key={key} class={what} style={{ left }} />
        ))}
      </div>
      <Slider
        label="Timeline"
        min={first_tick}
        max={last_tick}
        step={1}
        value={tick}
        format={(at) => clock(at * seconds)}
        onSlide={(at) => control("seek", { tick: at })}
      />
      <span class="aside">
        {tick < last_tick
          ? `Rewound from ${clock(last_tick * seconds)}. Play goes on from here.`
          : "Drag back to rewind"}
      </span>
    </div>
  );
}

function Fork() {
  async function fork(): Promise<void> {
    await control("fork", {});
    if (forked.peek() === null) return;
    tab.value = "charts";
    notice.value = { text: FORK, tone: "news" };
  }
  const began = forked.value;
  return (
    <button
      type="button"
      class="fork"
      title={began === null ? FORK : `Set aside the twin that began at ${clock(began)}`}
      onClick={() => (began === null ? fork() : control("unfork", {}))}
    >
      <Icon name="branch" />
      {began === null ? "Fork" : "End fork"}
    </button>
  );
}

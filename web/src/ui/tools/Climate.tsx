import { apply } from "../../game";
import { chime } from "../../sound/sound";
import { abundance, allows, FORBIDDEN, seaLevel, setting } from "../../state";
import { percent } from "../../words";
import type { IconName } from "../kit/drawings";
import { Icon } from "../kit/Icon";
import { Slider } from "../kit/Slider";
import { climateShown } from "../panels";

const FLOOD_RISE = 0.4;
const DROUGHT = 0.25;
const HIGHEST_SEA = 0.9;
const MAX_ABUNDANCE = 3;
/** Levels come back from the world rounded. */
const SLACK = 1e-4;

function setSea(level: number, continues = false) {
  return apply({ command: "set_sea_level", level }, continues);
}

function setFood(level: number, continues = false) {
  return apply({ command: "set_abundance", level }, continues);
}

export function Climate() {
  if (!climateShown.value || !setting.value) return null;
  const usual = setting.value.sea_level;
  const flood = Math.min(usual + FLOOD_RISE, HIGHEST_SEA);
  const flooded = seaLevel.value >= flood - SLACK;
  const parched = abundance.value <= DROUGHT + SLACK;
  const sea = allows("set_sea_level");
  const food = allows("set_abundance");
  async function turnTide(): Promise<void> {
    if (await setSea(flooded ? usual : flood)) chime("splash");
  }
  return (
    <section class="card column tray" aria-label="Climate">
      <div class="row">
        <Lever icon="flood" name="Flood" on={flooded} allowed={sea} onPull={turnTide} />
        <Lever
          icon="sun"
          name="Drought"
          on={parched}
          allowed={food}
          onPull={() => setFood(parched ? 1 : DROUGHT)}
        />
      </div>
      <div>
        <Slider
          label="Sea level"
          min={0}
          max={HIGHEST_SEA}
          step={0.01}
          value={seaLevel.value}
          disabled={!sea}
          onSlide={setSea}
        />
        <Slider
          label="Food abundance"
          min={0}
          max={MAX_ABUNDANCE}
          step={0.05}
          value={abundance.value}
          format={percent}
          disabled={!food}
          onSlide={setFood}
        />
      </div>
      {!(sea && food) && (
        <p class="aside">This challenge fixes {sea ? "the food" : food ? "the sea" : "both"}.</p>
      )}
    </section>
  );
}

interface LeverProps {
  icon: IconName;
  name: string;
  on: boolean;
  allowed: boolean;
  onPull(): unknown;
}

function Lever({ icon, name, on, allowed, onPull }: LeverProps) {
  const does = on ? `End the ${name.toLowerCase()}` : `Bring on a ${name.toLowerCase()}`;
  return (
    <button
      type="button"
      class="stacked lever"
      aria-pressed={on}
      disabled={!allowed}
      title={allowed ? does : FORBIDDEN}
      onClick={onPull}
    >
      <Icon name={icon} />
      {name}
    </button>
  );
}

import { control } from "../../game";
import { setting, status } from "../../state";
import { clock } from "../../words";
import { Icon } from "../kit/Icon";

/** A shorter future than this is set aside without a warning. */
const LITTLE_SECONDS = 60;

export function Rewound() {
  if (!status.value || !setting.value) return null;
  const { tick, last_tick } = status.value;
  const ahead = (last_tick - tick) * setting.value.tick;
  if (ahead <= LITTLE_SECONDS) return null;
  return (
    <section class="card row rewound" aria-label="Rewound">
      <Icon name="warning" />
      <p class="grow">
        You are <b>{clock(ahead)}</b> in the past. Playing or changing anything sets aside what came
        after, until you undo that.
      </p>
      <button type="button" class="primary" onClick={() => control("seek", { tick: last_tick })}>
        Back to the present
      </button>
    </section>
  );
}

import { useMemo, useRef, useState } from "preact/hooks";
import { figure, percent } from "../../words";
import { latestOnly } from "./latest";

/** How long a slider keeps the player's value, for the world's own to catch up. */
const SETTLE_MS = 700;

interface Props {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  disabled?: boolean;
  format?(value: number): string;
  /** Called throughout a drag, one call at a time. `continues` is false for a drag's first. */
  onSlide(value: number, continues: boolean): unknown;
}

/** A slider for a value that the world may also change, which doesn't jump under the finger. */
export function Slider({ label, value, format = figure, onSlide, ...range }: Props) {
  const [draft, setDraft] = useState<number | null>(null);
  const drag = useRef({ onSlide, begun: false, moving: false, timer: 0 }).current;
  drag.onSlide = onSlide;
  const send = useMemo(
    () =>
      latestOnly(async (wanted: number) => {
        const continues = drag.begun;
        drag.begun = true;
        await drag.onSlide(wanted, continues);
      }),
    [],
  );

  async function slide(wanted: number): Promise<void> {
    setDraft(wanted);
    clearTimeout(drag.timer);
    await send(wanted);
    settle();
  }

  function settle(): void {
    clearTimeout(drag.timer);
    if (drag.moving) return;
    drag.timer = window.setTimeout(() => {
      drag.begun = false;
      setDraft(null);
    }, SETTLE_MS);
  }

  function release(): void {
    drag.moving = false;
    settle();
  }

  const shown = draft ?? value;
  return (
    <div class="field slider">
      <span class="row" aria-hidden="true">
        <span class="grow">{label}</span>
        <span class="aside">{format(shown)}</span>
      </span>
      <input
        type="range"
        {...range}
        value={shown}
        aria-label={label}
        aria-valuetext={format(shown)}
        style={{ "--filled": percent((shown - range.min) / (range.max - range.min || 1)) }}
        onPointerDown={() => Object.assign(drag, { begun: false, moving: true })}
        onPointerUp={release}
        onPointerCancel={release}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

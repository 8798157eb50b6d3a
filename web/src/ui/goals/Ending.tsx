import { useEffect, useRef, useState } from "preact/hooks";
import { control } from "../../game";
import type { WorldInfo } from "../../net/protocol";
import { chime } from "../../sound/sound";
import { outcome, setting, status } from "../../state";
import { clock } from "../../words";
import { Dialog } from "../kit/Dialog";
import { Icon } from "../kit/Icon";
import { nextChallenge } from "../library";
import { start, visit } from "../navigation";

/** The moment at which a challenge is won or lost. The world holds still for it. */
export function Ending({ world }: { world: WorldInfo }) {
  const [shown, setShown] = useState(false);
  const before = useRef(outcome.peek());
  const now = outcome.value;
  useEffect(() => {
    const looking = status.peek()?.tick !== status.peek()?.last_tick; // along the timeline
    const decided = before.current === "playing" && now !== "playing" && !looking;
    before.current = now;
    setShown(decided);
    if (decided) control("speed", { speed: 0 });
    if (decided && now === "won") chime("goal");
  }, [now]);
  const progress = status.peek()?.challenge;
  if (!shown || !progress || !world.challenge) return null;
  const won = now === "won";
  function keepPlaying(): void {
    setShown(false);
    control("speed", { speed: 1 });
  }
  return (
    <Dialog
      title={won ? "Challenge won!" : "Not this time"}
      class={`ending ${now}`}
      onClose={() => setShown(false)}
    >
      <div class="column">
        <p class="laurels">
          {won && <Icon name="star" />}
          <Icon name={won ? "star" : "leaf"} />
          {won && <Icon name="star" />}
        </p>
        <h3>{world.challenge.title}</h3>
        <p>{won ? `You did it with ${clock(progress.left)} to spare.` : progress.reason}</p>
        {!won && (
          <p class="hint">{world.challenge.hint} You can also rewind, and try another way.</p>
        )}
        <NextButtons onStay={keepPlaying} />
      </div>
    </Dialog>
  );
}

/** Where to go from a challenge that is over. */
export function NextButtons({ onStay }: { onStay?(): void }) {
  const won = outcome.value === "won";
  const next = nextChallenge.value;
  const scenario = setting.value?.scenario;
  return (
    <div class="wrap onward">
      <button
        type="button"
        class={won ? undefined : "primary"}
        onClick={() => scenario && start(scenario)}
      >
        Try again
      </button>
      {next && (
        <button
          type="button"
          class={won ? "primary" : undefined}
          title={next.title}
          onClick={() => visit(next.name)}
        >
          Next challenge
        </button>
      )}
      {onStay && (
        <button type="button" onClick={onStay}>
          Keep playing
        </button>
      )}
    </div>
  );
}

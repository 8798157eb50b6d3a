/** Undo and Redo, and telling the player which play a rewind or an undo sets aside. */

import { computed, effect } from "@preact/signals";
import { control } from "../../game";
import type { Aside, Status } from "../../net/protocol";
import { notice, setting, status } from "../../state";
import { clock } from "../../words";
import { withdrawNews } from "../bar/Notices";
import { Icon } from "../kit/Icon";

/** What a branch holds, in words. It is empty if the branch has no later play and no twin. */
function contents({ until, twin }: Aside): string {
  const parts = [until !== null && `play up to ${clock(until)}`, twin && "the twin"];
  return parts.filter(Boolean).join(" and ");
}

/** When this changes, notices are withdrawn, as they told of another world, branch or twin. */
function branchKey(of: Status | null): string {
  return `${of?.game} ${of?.set_aside?.id} ${of?.forked}`;
}

let before: Status | null = null;
effect(() => {
  const now = status.value;
  if (branchKey(now) !== branchKey(before)) withdrawNews();
  const aside = now?.game === before?.game && now?.set_aside;
  if (aside && aside.id !== before?.set_aside?.id && contents(aside)) {
    const button = aside.id === now.redo?.id ? "Redo" : "Undo";
    notice.value = {
      text: `Set aside: ${contents(aside)}. ${button} brings that back.`,
      tone: "news",
    };
  }
  before = now;
});

const undoable = computed(() => status.value?.undo?.about ?? "");
const undoneTo = computed(() => clock(status.value?.undo?.time ?? 0));
const broughtBack = computed(() => {
  const aside = status.value?.undo?.brings_back;
  return aside && contents(aside);
});

export function Undo() {
  const [what, back] = [undoable.value, broughtBack.value];
  const title = `Go back to ${undoneTo.value}, just before: ${what}.`;
  return (
    <button
      type="button"
      class="undo"
      aria-label="Undo"
      data-repeats
      title={
        what ? (back ? `${title} It brings back ${back}.` : title) : "There is nothing to undo"
      }
      disabled={!what}
      onClick={() => control("undo", {})}
    >
      <Icon name="undo" />
      <span>
        Undo
        {what && <span class="aside">{back ? `bring back ${back}` : what}</span>}
      </span>
    </button>
  );
}

const redoable = computed(() => {
  const aside = status.value?.redo;
  return aside && (contents(aside) ? `Bring back ${contents(aside)}` : `Redo: ${aside.about}`);
});

export function Redo() {
  return (
    <button
      type="button"
      class="redo"
      aria-label="Redo"
      data-repeats
      title={redoable.value ?? "Undo has set nothing aside"}
      disabled={!redoable.value}
      onClick={() => control("redo", {})}
    >
      <Icon name="undo" />
    </button>
  );
}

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

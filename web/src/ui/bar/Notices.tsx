import { computed, effect, signal } from "@preact/signals";
import { connectError, link } from "../../net/connection";
import { notice, status } from "../../state";
import { counted } from "../../words";
import { Icon } from "../kit/Icon";

const MAX_TOASTS = 3;
const TOAST_MS = 3500;
const READING_MS_A_LETTER = 40;
/** Of the limit: a population below this share has room again. */
const CROWDED = 0.95;

const toasts = signal<NonNullable<typeof notice.value>[]>([]);

effect(() => {
  const toast = notice.value;
  if (!toast?.text) return;
  const others = toasts.peek().filter(({ text }) => text !== toast.text);
  toasts.value = [...others, toast].slice(-MAX_TOASTS);
  setTimeout(
    () => (toasts.value = toasts.value.filter((other) => other !== toast)),
    TOAST_MS + READING_MS_A_LETTER * toast.text.length,
  );
});

export function withdrawNews(): void {
  toasts.value = toasts.peek().filter(({ tone }) => tone !== "news");
}

export function Notices() {
  return (
    <div class="toasts" role="status" aria-label="Notices" aria-atomic="false">
      {toasts.value.map(({ text, tone }) => (
        <p key={text} class={`card row toast ${tone}`}>
          <Icon name={tone === "news" ? "star" : "warning"} />
          {text}
        </p>
      ))}
    </div>
  );
}

const warning = computed(() => status.value?.warning);
const crowding = computed(() => {
  const now = status.value;
  if (!now?.refused_births || now.population < CROWDED * now.population_limit) return;
  const refused = counted(now.refused_births, "birth");
  return `The world is full at ${counted(now.population_limit, "creature")}: ${refused} refused.`;
});

/** What stays on show for as long as it is true. */
export function Warnings() {
  return (
    <>
      {link.value === "lost" && (
        <Warning text={connectError.value ?? "The connection was lost. Reconnecting…"} />
      )}
      {link.value === "outdated" && (
        <p class="card row toast refusal" role="alert">
          Wildkin has been updated, and this page is out of date.
          <button type="button" class="primary" onClick={() => location.reload()}>
            Reload
          </button>
        </p>
      )}
      {warning.value && <Warning text={warning.value} />}
      {crowding.value && <p class="card toast aside">{crowding.value}</p>}
    </>
  );
}

function Warning({ text }: { text: string }) {
  return (
    <p class="card row toast refusal" role="alert">
      <Icon name="warning" />
      {text}
    </p>
  );
}

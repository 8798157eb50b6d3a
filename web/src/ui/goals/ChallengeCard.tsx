import { useEffect, useState } from "preact/hooks";
import type { Aim, ChallengeCard as Challenge } from "../../net/protocol";
import { onPlayerEvent } from "../../playerEvents";
import { outcome, status } from "../../state";
import { clock, figure, percent, shortOf } from "../../words";
import { Icon } from "../kit/Icon";
import { Meter } from "../kit/Meter";
import { NextButtons } from "./Ending";

/** Pixels of width. On an upright tablet, the story would hide too much of the world. */
const ROOM_FOR_A_STORY = 900;

export function ChallengeCard({ challenge }: { challenge: Challenge }) {
  const [shownText, setShownText] = useState<"brief" | "hint" | null>(() =>
    innerWidth < ROOM_FOR_A_STORY ? null : "brief",
  );
  // The story gives its room back to the world once the player sets to work.
  useEffect(
    () =>
      onPlayerEvent(({ what }) => {
        if (what === "applied") setShownText((now) => (now === "brief" ? null : now));
      }),
    [],
  );
  const over = outcome.value === "won" || outcome.value === "lost";
  const toggleButton = (what: "brief" | "hint", label: string) => (
    <button
      type="button"
      class="plain"
      aria-pressed={shownText === what}
      onClick={() => setShownText(shownText === what ? null : what)}
    >
      {label}
    </button>
  );
  return (
    <section class="card goal challenge" aria-label="Goal">
      <div class="row">
        <Icon name={outcome.value === "won" ? "done" : "goals"} class="emblem" />
        <div class="grow">
          <h2>{challenge.title}</h2>
          <TimeLeft />
        </div>
        {toggleButton("brief", "Story")}
        {toggleButton("hint", "Hint")}
      </div>
      {shownText && <p class="hint">{challenge[shownText]}</p>}
      {over ? <NextButtons /> : <Aims hold={challenge.hold} />}
    </section>
  );
}

function TimeLeft() {
  const progress = status.value?.challenge;
  if (!progress) return null;
  const words = { playing: `${clock(progress.left)} left`, won: "Won!", lost: "Lost" };
  return <p class="aside">{words[progress.outcome]}</p>;
}

function amount({ is_share }: Aim, value: number | null): string {
  return is_share && value !== null ? percent(value) : figure(value);
}

function reading(aim: Aim): string {
  const { value, met, at_least, at_most } = aim;
  const missed = at_least !== null && (value ?? 0) < at_least ? at_least : at_most;
  if (met || value === null || missed === null) return amount(aim, value);
  return shortOf(value, missed, (number) => amount(aim, number));
}

function target(aim: Aim): string {
  const { at_least, at_most } = aim;
  if (at_least === null) return `needs ${amount(aim, at_most)} or less`;
  return `needs ${amount(aim, at_least)}${at_most === null ? "+" : ` to ${amount(aim, at_most)}`}`;
}

function Aims({ hold }: { hold: number }) {
  const progress = status.value?.challenge;
  if (!progress) return null;
  return (
    <ul class="aims" aria-label="Aims">
      {progress.aims.map((aim) => (
        <li key={aim.about} class="row">
          <Icon name={aim.met ? "done" : "undone"} />
          <span class="unseen">{aim.met ? "Met:" : "Not met:"}</span>
          <span class="grow">{aim.about}</span>
          <b>{reading(aim)}</b>
          <span class="aside">{target(aim)}</span>
        </li>
      ))}
      {hold > 0 && (
        <li class="row aside">
          Hold for {clock(hold)}
          <span class="grow">
            <Meter label="Time held" share={progress.held / hold} />
          </span>
          {clock(progress.held)}
        </li>
      )}
    </ul>
  );
}

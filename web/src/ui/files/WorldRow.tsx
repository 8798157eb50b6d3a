import { useState } from "preact/hooks";
import { request } from "../../game";
import type { GameCard } from "../../net/protocol";
import { game } from "../../state";
import { ago, clock, counted, titled } from "../../words";
import { library } from "../library";
import { join } from "../navigation";
import { WorldName } from "./WorldName";

function consequence({ mine, owner }: GameCard): string {
  if (mine) return "This can't be undone.";
  if (library.value?.host) return `${owner} will lose it, and this can't be undone.`;
  return "It only leaves your list. Its owner keeps it.";
}

export function WorldRow({ card }: { card: GameCard }) {
  const [doubting, setDoubting] = useState(false);
  const { name } = card;
  async function forget(): Promise<void> {
    library.value = (await request("forget", { game: card.game })) ?? library.peek();
    setDoubting(false);
  }
  return (
    <li class="row">
      <img src={`api/games/${card.game}/picture.png?saved=${card.saved}`} alt="" loading="lazy" />
      <div class="grow">
        <WorldName game={card.game} name={name} label={`Rename ${name}`} />
        <p class="aside">
          {!card.mine && <b>{card.owner} · </b>}
          {card.title ?? titled(card.scenario)} · seed {card.seed}
          {card.shared && " · shared"}
          {card.outcome && card.outcome !== "playing" && ` · ${card.outcome}`}
        </p>
        <p class="aside">
          {clock(card.time)} · {counted(card.population, "creature")} ·{" "}
          {ago(Date.now() / 1000 - card.saved)}
        </p>
        {doubting && (
          <p class="question" role="alert">
            Forget “<bdi>{name}</bdi>”? {consequence(card)}
          </p>
        )}
      </div>
      {card.game === game.value ? (
        <b class="aside">Playing now</b>
      ) : (
        // "Keep it" takes the place and the focus of "Forget", so pressing twice deletes nothing.
        <>
          <button
            type="button"
            class={doubting ? "danger" : undefined}
            aria-label={doubting ? undefined : `Continue ${name}`}
            onClick={doubting ? forget : () => join(card.game)}
          >
            {doubting ? "Yes, forget it" : "Continue"}
          </button>
          <button
            type="button"
            class="plain"
            aria-label={doubting ? undefined : `Forget ${name}`}
            onClick={() => setDoubting(!doubting)}
          >
            {doubting ? "Keep it" : "Forget"}
          </button>
        </>
      )}
    </li>
  );
}

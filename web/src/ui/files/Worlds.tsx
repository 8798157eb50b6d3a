import type { Stray } from "../../net/protocol";
import { library } from "../library";
import { join } from "../travel";
import { WorldRow } from "./WorldRow";

export function Worlds() {
  const { games = [], strays = [], host, player } = library.value ?? {};
  const rows = (mine: boolean) =>
    games
      .filter((card) => card.mine === mine)
      .map((card) => <WorldRow key={card.game} card={card} />);
  const others = rows(false);
  return (
    <section class="column">
      <h3>Your worlds</h3>
      <p class="aside">
        Each one saves itself as you play.{" "}
        {host ? "You are the host." : games.some((card) => card.mine) && `You are ${player}.`}
      </p>
      <div class="games">
        <ul aria-label="Your worlds">
          {rows(true)}
          {strays.map((stray) => (
            <StrayFile key={stray.note} stray={stray} />
          ))}
        </ul>
        {others.length > 0 && (
          <>
            <h3>Other players' worlds</h3>
            <ul aria-label="Other players' worlds">{others}</ul>
          </>
        )}
      </div>
    </section>
  );
}

function StrayFile({ stray: { note, game } }: { stray: Stray }) {
  return (
    <li class="row">
      <p class="grow aside stray">{note}</p>
      {game && (
        <button type="button" onClick={() => join(game)}>
          Open
        </button>
      )}
    </li>
  );
}

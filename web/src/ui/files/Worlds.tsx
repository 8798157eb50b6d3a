import type { Stray } from "../../net/protocol";
import { library } from "../library";
import { join } from "../travel";
import { WorldRow } from "./WorldRow";

/** A first click changes the rows, so a second would land on a button that was never chosen. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

export function Worlds() {
  return (
    <section class="column">
      <h3>Your worlds</h3>
      <p class="aside">Each one saves itself as you play.</p>
      <ul class="games" aria-label="Your worlds" onClickCapture={ignoreSecondClick}>
        {library.value?.games.map((card) => (
          <WorldRow key={card.game} card={card} />
        ))}
        {library.value?.strays.map((stray) => (
          <StrayFile key={stray.note} stray={stray} />
        ))}
      </ul>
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

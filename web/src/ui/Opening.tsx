import { namedWorld } from "../address";
import { enter, joinError } from "../game";
import { connectError, type Refusal } from "../net/connection";
import { Notices, Warnings } from "./bar/Notices";
import { start } from "./navigation";

const NOT_YOURS =
  "This address names a world that was deleted, or is another player's. " +
  "To visit a friend's, ask them to share a link. " +
  "If it is yours, use the browser that you played it in, or the host's link.";

/** The page until it has a world. */
export function Opening() {
  const refusal = connectError.value ? null : joinError.value;
  return (
    <main class="opening">
      <h1>Wildkin</h1>
      {refusal ? <JoinError refusal={refusal} /> : !connectError.value && <p>Waking the world…</p>}
      <Warnings />
      <Notices />
    </main>
  );
}

function JoinError({ refusal }: { refusal: Refusal }) {
  const { game } = namedWorld();
  const isUnknown =
    game !== null && (!/^[0-9a-f]{12}$/.test(game) || refusal.code === "no_such_game");
  return (
    <>
      <p class="card toast refusal" role="alert">
        {isUnknown ? NOT_YOURS : refusal.message}
      </p>
      <div class="row">
        {game !== null && (
          <button type="button" class="primary" onClick={() => enter("join", {})}>
            Go to my own world
          </button>
        )}
        <button type="button" onClick={() => start("garden")}>
          Start a new garden
        </button>
      </div>
    </>
  );
}

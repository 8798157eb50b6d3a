import { useRef, useState } from "preact/hooks";
import { request } from "../../game";
import type { GameCard } from "../../net/protocol";
import { notice } from "../../state";
import { refreshLibrary } from "../library";

const IS_LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** Letting others into a world by a link, and putting them out again. */
export function Share({ card }: { card: GameCard }) {
  const [link, setLink] = useState<string | null>(null);
  const field = useRef<HTMLInputElement>(null);
  async function share(shared: boolean): Promise<void> {
    const answer = await request("share", { game: card.game, shared });
    if (!answer) return;
    setLink(answer.link && new URL(answer.link, location.href).href);
    await refreshLibrary();
  }
  function copy(): void {
    field.current?.select();
    // A page that is served to other machines without HTTPS has no navigator.clipboard.
    if (document.execCommand("copy")) notice.value = { text: "The link is copied.", tone: "news" };
  }
  return (
    <>
      <div class="pair">
        <button type="button" onClick={() => share(true)}>
          {card.shared ? "Show the link" : "Share a link"}
        </button>
        <button type="button" disabled={!card.shared} onClick={() => share(false)}>
          Stop sharing
        </button>
      </div>
      {link && (
        <>
          <div class="row">
            <label class="field grow">
              <input
                ref={field}
                type="text"
                aria-label="Link to this world"
                readOnly
                value={link}
                onFocus={(event) => event.currentTarget.select()}
              />
            </label>
            <button type="button" onClick={copy}>
              Copy
            </button>
          </div>
          <p class="aside">
            Whoever opens it can play and change this world, but not delete it.
            {IS_LOOPBACK && " It works only on this computer."}
          </p>
        </>
      )}
    </>
  );
}

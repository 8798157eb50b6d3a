/** The chronicle, kept fresh, with its greater news passed on as notices. */

import { signal } from "@preact/signals";
import { poll, tryAsk } from "../../game";
import type { Entry, Status } from "../../net/protocol";
import { chime } from "../../sound/sound";
import { notice, status } from "../../state";

const LOOK_MS = 600;
const NEWS: Entry["what"][] = ["species", "killer", "extinction"];

export const entries = signal<Entry[]>([]);

function notify(fresh: Entry[]): void {
  const news = fresh.filter(({ what }) => NEWS.includes(what));
  const onCard = status.peek()?.skip?.news?.text;
  for (const { text } of news) if (text !== onCard) notice.value = { text, tone: "news" };
  if (news.some(({ what }) => what === "species")) chime("species");
}

export function pollChronicle(): void {
  let read: Status | undefined;
  poll(LOOK_MS, async () => {
    const now = status.peek();
    const sameGame = now?.game === read?.game;
    if (!now || (sameGame && now.chronicle_version === read?.chronicle_version)) return;
    const chronicle = await tryAsk("chronicle", {});
    if (!chronicle) return;
    const known = entries.peek().at(-1)?.tick ?? -1;
    // While paused, entries appear only because the player is moving along the timeline.
    if (sameGame && now.speed) notify(chronicle.entries.filter(({ tick }) => tick > known));
    entries.value = chronicle.entries;
    read = now;
  });
}

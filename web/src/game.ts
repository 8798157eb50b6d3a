/** Being in a game: joining one, keeping its status fresh, and acting on it. */

import { batch, signal } from "@preact/signals";
import { namedWorld, nameWorld } from "./address";
import {
  type Answer,
  type Ask,
  ask,
  connect,
  type Details,
  Disconnection,
  link,
  Refusal,
} from "./net/connection";
import type { Applied } from "./net/protocol";
import { type Command, emit } from "./playerEvents";
import {
  carrying,
  following,
  marked,
  notice,
  selected,
  setting,
  status,
  tint,
  tool,
} from "./state";

const STATUS_MS = 200;

/** Above 0 while joining. Requests are held back then, as they would go to a world not yet shown. */
let entering = 0;

/** The server's refusal of the world that the address names. No other is shown in its place. */
export const joinError = signal<Refusal | null>(null);

const UNANSWERED = "Wildkin can't be reached. Check that it is running, and try again.";

/** Wait for a player's request. If it fails, show a notice and return undefined. */
export async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Disconnection)) throw error;
    notice.value = { text: error instanceof Refusal ? error.message : UNANSWERED, tone: "refusal" };
  }
}

export function request<A extends Ask>(
  what: A,
  details: Details<A>,
): Promise<Answer<A> | undefined> {
  return attempt(ask(what, details));
}

let queue: Promise<unknown> = Promise.resolve();

/** Sends panels' requests one at a time, so that a command or a frame never waits for them all. */
function enqueue<Result>(send: () => Promise<Result> | undefined): Promise<Result | undefined> {
  const sent = queue.then(send);
  queue = sent.catch(() => {});
  return sent;
}

/** Ask for something to show. A refusal, such as for a creature that just died, gives no notice. */
export async function tryAsk<A extends Ask>(
  what: A,
  details: Details<A>,
  onRefusal?: () => Promise<void>,
): Promise<Answer<A> | undefined> {
  const send = () =>
    link.peek() === "open" && entering === 0 && setting.peek() ? ask(what, details) : undefined;
  try {
    return await (what === "frame" ? send() : enqueue(send));
  } catch (error) {
    if (error instanceof Refusal) await onRefusal?.();
    else if (!(error instanceof Disconnection)) throw error;
  }
}

/** Repeat a job while the page is visible, never two at once. Returns a function that stops it. */
export function poll(milliseconds: number, job: () => Promise<unknown>): () => void {
  let timer: number | undefined;
  let stopped = false;
  async function turn(): Promise<void> {
    if (!document.hidden) await job();
    if (!stopped) timer = window.setTimeout(turn, milliseconds);
  }
  turn();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

export async function apply(command: Command, continues = false): Promise<Applied | undefined> {
  if (entering > 0) return;
  const result = await request("apply", { command, continues });
  if (!result) return;
  emit({ what: "applied", command, result });
  refreshStatus();
  return result;
}

const PLAYER_EVENTS = { seek: "rewound", undo: "undone", fork: "forked" } as const;

/** A request that is answered with the new status. */
export async function control<
  A extends "speed" | "skip" | "step" | "unfork" | "redo" | keyof typeof PLAYER_EVENTS,
>(what: A, details: Details<A>): Promise<void> {
  const answer = entering > 0 ? undefined : await request(what, details);
  if (!answer) return;
  status.value = answer;
  if (what in PLAYER_EVENTS) emit({ what: PLAYER_EVENTS[what as keyof typeof PLAYER_EVENTS] });
}

/** Join a game or start one. Returns whether that worked. */
export async function enter<A extends "join" | "start">(
  what: A,
  details: Details<A>,
  wait = attempt,
): Promise<boolean> {
  const from = location.href;
  entering++;
  const entered = await wait(ask(what, details));
  const now = entered && (await request("status", {}));
  entering--;
  if (!entered || !now) return false;
  if (location.href === from) nameWorld(entered.game); // unless the player has pressed Back
  batch(() => {
    joinError.value = null;
    if (entered.game !== setting.value?.game) {
      selected.value = marked.value = tint.value = null;
      following.value = false;
      tool.value = { name: "hand" };
    }
    carrying.value = false;
    setting.value = entered;
    status.value = now;
  });
  return true;
}

/** It never settles, so its caller stops polling. A second reload would cancel a slow one. */
function reload(): Promise<never> {
  return new Promise(() => location.reload());
}

/** Join the world that the address names, or else the player's usual one. */
async function followAddress(): Promise<void> {
  await enter("join", namedWorld(), async (joining) => {
    try {
      return await joining;
    } catch (error) {
      if (error instanceof Disconnection) return;
      if (!(error instanceof Refusal)) throw error;
      if (setting.peek()) await reload(); // to stop showing the old world
      joinError.value = error;
    }
  });
}

async function refreshStatus(): Promise<void> {
  const before = status.peek();
  // The status is refused once the owner stops sharing the world.
  const now = await tryAsk("status", {}, followAddress);
  if (!now || now.game !== setting.peek()?.game) return;
  status.value = now;
  if (before?.game === now.game && before.setting_version !== now.setting_version) {
    setting.value = (await tryAsk("setting", {})) ?? setting.peek();
  }
}

/** The world stands still unless someone can see it. */
function reportWatching(): void {
  ask("watch", { watching: !document.hidden }).catch(() => {}); // a new socket is told again
}

export function startClient(): void {
  connect(() => {
    reportWatching();
    followAddress();
  });
  document.addEventListener("visibilitychange", reportWatching);
  addEventListener("popstate", followAddress);
  poll(STATUS_MS, refreshStatus);
}

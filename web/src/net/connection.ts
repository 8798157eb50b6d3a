/** The socket: numbered requests, their replies, and reconnecting. */

import { signal } from "@preact/signals";
import { type Calls, type Hello, VERSION } from "./protocol";
import { type Layout, readTables, refOf } from "./tables";

export type Ask = keyof Calls;
export type Details<A extends Ask> = Omit<Calls[A]["request"], "ask" | "ref">;
export type Answer<A extends Ask> = Calls[A]["reply"];

/** The server's refusal of a request, in words for the player. */
export class Refusal extends Error {
  /** Names the cause, for the refusals that a client may treat specially. */
  code?: string;
}

/** The socket closed before the reply came. */
export class Disconnection extends Error {}

const RETRY_MS = 1000;

interface Waiting {
  ask: Ask;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

type Text =
  | { hello: Hello }
  | { ref: number; reply: unknown }
  | { ref: number | null; error: string; code?: string };

/** "outdated" means that the server speaks another version, so the page must be reloaded. */
export const link = signal<"connecting" | "open" | "lost" | "outdated">("connecting");
/** Why the server last turned this page away. It keeps trying, as the cause may pass. */
export const connectError = signal<string | null>(null);

const waiting = new Map<number, Waiting>();
let socket: WebSocket | undefined;
let lastRef = 0;
let layouts: Hello["layouts"] = {};

/** `onOpen` runs at every connection, before any other request can be sent on it. */
export function connect(onOpen: () => void): void {
  socket = new WebSocket(new URL("ws", location.href.replace(/^http/, "ws")));
  socket.binaryType = "arraybuffer";
  let objection: string | null = null;
  socket.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) {
      const asked = settle(refOf(data));
      asked?.resolve(readTables(layouts[asked.ask] as Layout, data));
      return;
    }
    const message: Text = JSON.parse(data);
    if ("error" in message) {
      const refusal = Object.assign(new Refusal(message.error), { code: message.code });
      if (message.ref !== null) settle(message.ref)?.reject(refusal);
      else if (link.peek() !== "open") objection = message.error;
    } else if ("reply" in message) settle(message.ref)?.resolve(message.reply);
    else if (message.hello.protocol !== VERSION) link.value = "outdated";
    else {
      layouts = message.hello.layouts;
      connectError.value = null;
      onOpen();
      link.value = "open";
    }
  };
  socket.onclose = () => {
    connectError.value = objection;
    link.value = "lost";
    for (const ref of waiting.keys()) settle(ref)?.reject(new Disconnection());
    setTimeout(connect, RETRY_MS, onOpen);
  };
}

function settle(ref: number): Waiting | undefined {
  const asked = waiting.get(ref);
  waiting.delete(ref);
  return asked;
}

export function ask<A extends Ask>(what: A, details: Details<A>): Promise<Answer<A>> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) return reject(new Disconnection());
    waiting.set(++lastRef, { ask: what, resolve, reject });
    socket.send(JSON.stringify({ ...details, ask: what, ref: lastRef }));
  });
}

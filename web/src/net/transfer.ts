/** Files to and from the server. These fail as the socket's requests do. */

import { Disconnection, Refusal } from "./connection";

/** Gives the browser time to begin reading a file that it has been handed. */
const HANDOVER_MS = 60_000;

function disconnected(): never {
  throw new Disconnection();
}

async function send(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(path, options).catch(disconnected);
  if (response.ok) return response;
  const answer = await response.json().catch(() => undefined);
  throw new Refusal(answer?.error ?? `Wildkin refused that, with status ${response.status}.`);
}

/** Returns the id of the game that it became. */
export async function upload(file: File): Promise<string> {
  const path = `api/saves?${new URLSearchParams({ name: file.name })}`;
  const response = await send(path, { method: "POST", body: file });
  const answer: { game: string } | { error: string } = await response.json().catch(disconnected);
  if ("error" in answer) throw new Refusal(answer.error);
  return answer.game;
}

/** For each table under this path, the time from which it has every row. */
export async function completeFrom(folder: string): Promise<Record<string, number>> {
  const response = await send(`${folder}/tables`);
  return (await response.json().catch(disconnected)).complete_from;
}

/** The browser gets the file only once it is whole, so an error is never saved in its place. */
export async function download(path: string): Promise<void> {
  const response = await send(path);
  const header = response.headers.get("Content-Disposition") ?? "";
  const name = /filename\*=UTF-8''(.+)/.exec(header) ?? /filename="(.+)"/.exec(header);
  saveAs(decodeURIComponent(name?.[1] ?? ""), await response.blob().catch(disconnected));
}

export function saveAs(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), HANDOVER_MS);
}

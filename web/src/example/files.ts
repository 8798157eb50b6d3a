/** The files that `wildkin web` puts beside the page. */

import type { WorldInfo } from "../net/protocol";

/** What the game's drawings need, and the library doesn't hold: colours, stances and the like. */
export interface Scenery {
  info: WorldInfo;
  /** In tiles. */
  spawners: { x: number[]; y: number[]; spawner: number[] };
  /** By the code of a plant's food. */
  plants: { height: number[]; energy: number[] };
}

/** A page that is opened from the disk may fetch nothing, so a script has the files for it too. */
export async function addresses(): Promise<(file: string) => string> {
  if (location.protocol !== "file:") return (file) => new URL(file, location.href).href;
  await new Promise((onload, fail) => {
    const onerror = () => fail(new Error("offline.js is missing, so this page needs a server."));
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: "offline.js", onload, onerror }));
  });
  return (file) => Reflect.get(window, "OFFLINE")[file];
}

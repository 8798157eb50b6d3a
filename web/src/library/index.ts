/** The JavaScript binding. `wildkin native` puts the declarations before it, as `wildkin.js`. */

import { bytesOf, Calls } from "./calls";
import { WildkinError } from "./error";
import type { Library, Source } from "./types";
import { worldOf } from "./world";

export { WildkinError };

async function read(source: Source): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return bytesOf(source);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  const isAddress = typeof source === "string" || source instanceof URL;
  try {
    const file = isAddress ? await fetch(source) : source;
    if (file instanceof Response && !file.ok) throw new Error(`Its status was ${file.status}.`);
    if (!file?.arrayBuffer) throw new Error("It is no address, response, blob or array of bytes.");
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    const what = isAddress ? String(source).slice(0, 200) : "The file";
    const why = (cause as Error).message;
    throw new WildkinError("unreadable", `${what} could not be read. ${why}`, { cause });
  }
}

async function start(module: WebAssembly.Module): Promise<Calls> {
  const instance = await WebAssembly.instantiate(module).catch((cause: Error) => {
    const status = cause instanceof RangeError ? "no_memory" : "damaged";
    throw new WildkinError(status, `The library could not start. ${cause.message}`, { cause });
  });
  if ("wk_version" in instance.exports) return new Calls(instance);
  throw new WildkinError("damaged", "That WebAssembly is not Wildkin's library.");
}

export async function load(source?: Source): Promise<Library> {
  // Bundlers know this form, and so carry the file along.
  const bytes = await read(source ?? new URL(/* @vite-ignore */ "wildkin.wasm", import.meta.url));
  const module = await WebAssembly.compile(bytes as BufferSource).catch((cause: Error) => {
    const what = "The library is damaged, or this browser can't run it.";
    throw new WildkinError("damaged", `${what} ${cause.message}`, { cause });
  });
  const { version } = await start(module);
  if (version !== DECLARED.version) {
    const both = `wildkin.wasm is from release ${version}, and wildkin.js from ${DECLARED.version}.`;
    throw new WildkinError("other_version", `${both} Use the two from one build.`);
  }
  return {
    version,
    async open(source) {
      const [file, calls] = await Promise.all([read(source), start(module)]);
      calls.open(file);
      return worldOf(calls);
    },
  };
}

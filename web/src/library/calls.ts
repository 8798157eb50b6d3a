/** Calls to one instance of the WebAssembly, which holds one world. */

import { WildkinError } from "./error";

/** An array is copied into the instance's memory, and passed by its address. */
export type Argument = number | bigint | ArrayBufferView;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const bytesOf = (view: ArrayBufferView) =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

export const textOf = (bytes: Uint8Array) => decoder.decode(bytes.subarray(0, bytes.indexOf(0)));

export class Calls {
  private exports: WebAssembly.Exports | undefined;
  private world = 0;

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports;
  }

  get version(): string | null {
    return this.textAt(this.plain("version"));
  }

  open(file: Uint8Array): void {
    const size = 4 + DECLARED.constants.message_bytes; // the world's address, and then a message
    let status = 0;
    const written = this.written(size, (at) => {
      status = this.plain("try_open", file, file.length, at, at + 4);
    });
    if (status) throw new WildkinError(DECLARED.statuses[status], textOf(written.subarray(4)));
    this.world = new DataView(written.buffer).getUint32(0, true);
  }

  /** The instance goes, and all its memory with it. */
  close(): void {
    this.exports = undefined;
  }

  number(name: string, ...given: Argument[]): number {
    return this.plain(name, this.world, ...given);
  }

  text(name: string, ...given: Argument[]): string | null {
    return this.textAt(this.number(name, ...given));
  }

  /** For a call that returns a status. */
  run(name: string, ...given: Argument[]): void {
    const status = this.number(name, ...given);
    if (status) throw new WildkinError(DECLARED.statuses[status], this.text("message") ?? "");
  }

  /** A copy of what `write` puts at an address with so much room. */
  written(size: number, write: (at: number) => void): Uint8Array<ArrayBuffer> {
    const at = this.allocate(size);
    try {
      write(at);
      return this.bytes(at, size).slice();
    } finally {
      this.plain("free", at);
    }
  }

  /** It is good only until the next call, which may make the memory grow. */
  bytes(at: number, size?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array((this.living.memory as WebAssembly.Memory).buffer, at >>> 0, size);
  }

  private get living(): WebAssembly.Exports {
    if (!this.exports) throw new WildkinError("closed", "The world is closed.");
    return this.exports;
  }

  private textAt(at: number): string | null {
    return at ? textOf(this.bytes(at)) : null;
  }

  private allocate(size: number): number {
    const at = this.plain("allocate", size);
    if (!at) throw new WildkinError("no_memory", "There is not enough memory.");
    return at;
  }

  private plain(name: string, ...given: Argument[]): number {
    const call = this.living[`wk_${name}`] as (...given: (number | bigint)[]) => number | bigint;
    const lent: number[] = [];
    const lend = (view: ArrayBufferView) => {
      const at = this.allocate(view.byteLength);
      lent.push(at);
      this.bytes(at).set(bytesOf(view));
      return at;
    };
    try {
      return Number(call(...given.map((it) => (typeof it === "object" ? lend(it) : it))));
    } finally {
      for (const at of lent) this.plain("free", at);
    }
  }
}

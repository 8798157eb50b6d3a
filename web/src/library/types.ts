import type { Columns, Commands, Names, Numbers, Rows, Status } from "./declared";

/** A file's address, the response that has it, or its bytes. Node's `fetch` can't read a file. */
export type Source = string | URL | Response | Blob | ArrayBuffer | ArrayBufferView;

export interface Library {
  /** The release of Wildkin that it was built from. */
  readonly version: string;
  /** Open a baked file or a save. Each world has a memory of its own. */
  open(source: Source): Promise<World>;
}

/** All that this module throws. Unless its status is "broken", the world is as it was. */
export interface Failure extends Error {
  readonly status: Status | "closed" | "unreadable";
}

export interface FrameOptions {
  /** The edges of the area to show. One that is left out is that of the map. */
  left?: number;
  top?: number;
  right?: number;
  bottom?: number;
  /** Fill `creatures.looks` with the features of colour and markings. */
  looks?: boolean;
  /** Fill it with all the features. */
  anatomy?: boolean;
  /** Fill `creatures.genes`. */
  genes?: boolean;
}

/** A copy, which is yours to keep or to post to another thread. */
export interface Frame {
  moment: Rows["moment"];
  /** Those in the area, in order of id. */
  creatures: Columns["creatures"];
  things: Columns["things"];
  /** All since the last frame, anywhere on the map. */
  events: Rows["events"][];
  /** Whether the log had dropped some before this frame could show them. */
  missedEvents: boolean;
}

export interface Inspection {
  genes: Record<string, number>;
  needs: Record<string, Omit<Rows["needs"], "need">>;
  /** Its best at its last decision, the best first. A score is the sum of its terms. */
  options: (Rows["options"] & { terms: Record<string, number> })[];
}

/** What a command took from the world. */
export interface Taken {
  thing: string;
  energy: number;
  /** Whose carcass it came from, and that creature's kind. */
  creature: number | null;
  kind: string | null;
}

/** Places and lengths are in your own units. Ids are plain numbers. */
export interface World extends Numbers, Commands<Taken> {
  /** For the codes in columns, as in `names.kinds[creatures.kind[row]]`. */
  readonly names: Names;
  /** Run whole ticks: one, unless you say. */
  step(ticks?: number): void;
  /** Run the ticks that a frame's time makes due. Later calls make up a little of any over budget. */
  advance(seconds: number, options?: { mostTicks?: number }): void;
  /** The moment that was reached, with places that glide between ticks. */
  frame(options?: FrameOptions): Frame;
  /** Why a living creature does what it does. */
  inspect(id: number): Inspection;
  /** All that have lived, in order of id. */
  species(): (Rows["species"] & { id: number; name: string | null })[];
  /** Those that are present. */
  actors(): Rows["actors"][];
  /** All that stand, in no fixed order. */
  spawners(): Rows["spawners"][];
  /** West to east, and then north to south. */
  tiles(): Columns["tiles"];
  /** The name for a number in a column of actors. */
  actorName(actor: number): string | null;
  /** Bytes that `open`, the other libraries and Python's `wildkin.load` all open. */
  save(): Uint8Array<ArrayBuffer>;
  /** A hash of the state: the same as Python's `World.digest()`. */
  digest(): string;
  /** Give up its memory. Any later use of it throws, but for closing it again. */
  close(): void;
}

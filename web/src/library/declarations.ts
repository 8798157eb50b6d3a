/** The library's interface as data. native/javascript.py writes it at the top of `wildkin.js`. */

import type { Status } from "./declared";

export interface Parameter {
  name: string;
  type: "int" | "int64" | "double" | "flag" | "text" | "ints" | "doubles";
  /** The list that it is a word of, or that each of its items is. */
  names?: string;
  /** The list that its keys are from. */
  places?: string;
  isOptional?: boolean;
  usual?: number | boolean;
}

export interface Command {
  call: string;
  parameters: Parameter[];
  gives?: "ids" | "taken";
}

export interface Field {
  code: number;
  name: string;
  type: "double" | "float" | "int64" | "int8";
  meaning: "number" | "share" | "flag" | "count" | "id" | "word" | "actor";
  names?: string;
  isMatrix?: boolean;
}

export interface Declarations {
  version: string;
  constants: Record<string, number>;
  statuses: Record<number, Status>;
  /** The code of each list of names. */
  lists: Record<string, number>;
  /** The call that reads each. */
  numbers: Record<string, string>;
  commands: Record<string, Command>;
  tables: Record<string, { code: number; fields: Field[] }>;
}

declare global {
  const DECLARED: Declarations;
}

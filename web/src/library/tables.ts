/** Copies the library's tables out, as a view of its memory would empty when that grows. */

import type { Lists } from "./arguments";
import { bytesOf, type Calls } from "./calls";
import type { Field } from "./declarations";
import type { Columns, Rows } from "./declared";

type Column = Float64Array | Float32Array | Int8Array;

const ARRAYS = { double: Float64Array, float: Float32Array, int64: Float64Array, int8: Int8Array };

/** Turns 64-bit integers into doubles where they lie, with no BigInt for each. */
function toDoubles({ buffer, byteOffset, length }: Column): void {
  const halves = new Int32Array(buffer, byteOffset, 2 * length);
  const doubles = new Float64Array(buffer, byteOffset, length);
  for (let at = 0; at < length; at++) {
    doubles[at] = halves[2 * at + 1] * 2 ** 32 + (halves[2 * at] >>> 0);
  }
}

function copyOf(calls: Calls, name: string) {
  const { code, fields } = DECLARED.tables[name];
  const count = calls.number("rows", code);
  const widths = fields.map((it) => (it.isMatrix ? calls.number("width", it.code) : 1));
  const sizes = fields.map(
    (it, at) => 8 * Math.ceil((count * widths[at] * ARRAYS[it.type].BYTES_PER_ELEMENT) / 8),
  );
  const buffer = new ArrayBuffer(sizes.reduce((sum, size) => sum + size));
  let offset = 0;
  const columns = fields.map((it, at): Column => {
    const column = new ARRAYS[it.type](buffer, offset, count * widths[at]);
    offset += sizes[at];
    bytesOf(column).set(calls.bytes(calls.number("column", it.code), column.byteLength));
    if (it.type === "int64") toDoubles(column);
    return column;
  });
  return { count, fields, columns, widths };
}

export function columnsOf<Name extends keyof Columns>(calls: Calls, name: Name): Columns[Name] {
  const { count, fields, columns, widths } = copyOf(calls, name);
  const named = fields.flatMap((it, at) => [
    [it.name, columns[at]],
    ...(it.isMatrix ? [[`${it.name}Width`, widths[at]]] : []),
  ]);
  return Object.fromEntries([["count", count], ...named]);
}

/** As objects, with names in place of codes. */
export function rowsOf<Name extends keyof Rows>(calls: Calls, lists: Lists, name: Name) {
  function plain({ meaning, names }: Field, value: number) {
    if (names) return lists[names][value] ?? null;
    if (meaning === "actor") return calls.text("actor_name", BigInt(value));
    if (meaning === "id" && value === DECLARED.constants.none) return null;
    return meaning === "flag" ? value !== 0 : value;
  }

  const { count, fields, columns } = copyOf(calls, name);
  const rowAt = (row: number): unknown =>
    Object.fromEntries(fields.map((it, at) => [it.name, plain(it, columns[at][row])]));
  return Array.from({ length: count }, (_, row) => rowAt(row) as Rows[Name]);
}

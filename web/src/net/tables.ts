/** Reads the protocol's binary messages as typed arrays over the same bytes. */

const ARRAYS = { u1: Uint8Array, u4: Uint32Array, i4: Int32Array, f4: Float32Array };

export type Layout = Record<string, Record<string, keyof typeof ARRAYS>>;

export type Tables<L extends Layout> = {
  [Table in keyof L]: { count: number } & {
    [Column in keyof L[Table]]: `${Column & string}_upper` extends keyof L[Table]
      ? Float64Array
      : InstanceType<(typeof ARRAYS)[L[Table][Column]]>;
  };
};

export function refOf(message: ArrayBuffer): number {
  return new DataView(message).getUint32(0, true);
}

/** Whole numbers from their two halves. `Float64Array.from` would box each, and is far slower. */
function joined(lower: ArrayLike<number>, upper: ArrayLike<number>): Float64Array {
  const whole = new Float64Array(lower.length);
  for (let row = 0; row < whole.length; row++) {
    whole[row] = upper[row] * 2 ** 32 + (lower[row] >>> 0);
  }
  return whole;
}

export function readTables<L extends Layout>(layout: L, message: ArrayBuffer): Tables<L> {
  const names = Object.keys(layout);
  const counts = new Uint32Array(message, 4, names.length);
  let offset = 4 + counts.byteLength;
  const tables = names.map((table, index) => {
    const count = counts[index];
    const columns = Object.entries(layout[table]).map(([name, type]) => {
      const column = new ARRAYS[type](message, offset, count);
      offset += Math.ceil(column.byteLength / 4) * 4;
      return [name, column];
    });
    const named: Record<string, ArrayLike<number>> = Object.fromEntries(columns);
    for (const [name, lower] of Object.entries(named)) {
      const upper = named[`${name}_upper`];
      if (upper) named[name] = joined(lower, upper);
    }
    return [table, { count, ...named }];
  });
  return Object.fromEntries(tables);
}

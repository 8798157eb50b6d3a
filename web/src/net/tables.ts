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
      if (upper)
        named[name] = Float64Array.from(lower, (bits, row) => upper[row] * 2 ** 32 + (bits >>> 0));
    }
    return [table, { count, ...named }];
  });
  return Object.fromEntries(tables);
}

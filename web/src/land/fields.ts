/** Turns square tiles into smooth fields. Each grid is row by row, `width` tiles across. */

/** Tiles from the waterline beyond which distance isn't told apart. */
export const SHORE_REACH = 16;
/** How far from the waterline the middle of a tile always is, so that the picture never lies. */
const SHORE_CLEARANCE = 0.25;

export const [DRY, SHALLOW, DEEP] = [0, 1, 2];
/** Water is drawn deeper the further out it is. In shallows, distance counts for this much. */
const SHELVING = 0.35;

/** Blurs in place with weights 1, 2, 1, across and then down. */
function blur(field: Float32Array, width: number): Float32Array {
  for (let row = 0; row < field.length; row += width) {
    const last = row + width - 1;
    let west = field[row];
    for (let tile = row; tile <= last; tile++) {
      const here = field[tile];
      field[tile] = (west + 2 * here + (tile < last ? field[tile + 1] : here)) / 4;
      west = here;
    }
  }
  const north = field.slice(0, width);
  for (let row = 0; row < field.length; row += width) {
    const down = row + width < field.length ? width : 0;
    for (let x = 0; x < width; x++) {
      const here = field[row + x];
      field[row + x] = (north[x] + 2 * here + field[row + x + down]) / 4;
      north[x] = here;
    }
  }
  return field;
}

/** Tiles from the waterline: positive on land, negative in water. */
export function shoreDistance(wet: Uint8Array, width: number): Float32Array {
  const count = wet.length;
  const distance = new Float32Array(count).fill(SHORE_REACH);
  function reach(tile: number, from: number, step: number): void {
    const crosses = !wet[tile] !== !wet[from];
    const far = crosses ? step - 0.5 : distance[from] + step;
    if (far < distance[tile]) distance[tile] = far;
  }
  // A chamfer transform: one sweep from the north-west, and one back.
  for (let way = 1; way >= -1; way -= 2) {
    for (let row = 0; row < count; row += width) {
      for (let x = 0; x < width; x++) {
        const tile = way > 0 ? row + x : count - 1 - row - x;
        if (x > 0) reach(tile, tile - way, 1);
        if (row === 0) continue;
        const behind = tile - way * width;
        reach(tile, behind, 1);
        if (x > 0) reach(tile, behind - way, Math.SQRT2);
        if (x < width - 1) reach(tile, behind + way, Math.SQRT2);
      }
    }
  }
  for (let tile = 0; tile < count; tile++) {
    if (wet[tile] === SHALLOW) distance[tile] = 0.5 + SHELVING * (distance[tile] - 0.5);
    if (wet[tile]) distance[tile] *= -1;
  }
  blur(distance, width);
  for (let tile = 0; tile < count; tile++) {
    const side = wet[tile] ? -1 : 1;
    // Blurring all but erases a puddle, a ditch or an islet, so those are pressed back in harder.
    const erased = Math.max(0, 0.1 - side * distance[tile]);
    distance[tile] = side * Math.max(side * distance[tile], SHORE_CLEARANCE + 2 * erased);
  }
  return distance;
}

/** How strongly a paint claims each tile, from 0 to 1. Even a lone tile keeps its own middle. */
export function claim(paints: Uint8Array, paint: number, width: number): Float32Array {
  const field = new Float32Array(paints.length);
  for (let tile = 0; tile < field.length; tile++) field[tile] = paints[tile] === paint ? 1 : 0;
  blur(field, width);
  for (let tile = 0; tile < field.length; tile++) {
    field[tile] =
      paints[tile] === paint ? Math.max(field[tile], 0.56) : Math.min(field[tile], 0.44);
  }
  return field;
}

/** How much each tile faces a sun in the north-west, in elevation a tile. */
export function sunward(elevation: Float32Array, width: number): Float32Array {
  const count = elevation.length;
  const heights = new Float32Array(count);
  for (let tile = 0; tile < count; tile++) {
    // Elevations are ranks, which flatten the summits. This gives them back their peaks.
    const level = elevation[tile];
    const cubed = level * level * level;
    heights[tile] = level + 0.6 * cubed * cubed;
  }
  const slopes = new Float32Array(count);
  for (let row = 0; row < count; row += width) {
    const up = row > 0 ? width : 0;
    const down = row + width < count ? width : 0;
    for (let x = 0; x < width; x++) {
      const tile = row + x;
      const eastward = heights[x < width - 1 ? tile + 1 : tile] - heights[x > 0 ? tile - 1 : tile];
      slopes[tile] = 0.3 * eastward + 0.4 * (heights[tile + down] - heights[tile - up]);
    }
  }
  return blur(slopes, width);
}

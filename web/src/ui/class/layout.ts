/** Where a chart of many lines puts its ticks and its labels. */

const CLOCK_STEPS = [5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

function multiples(step: number, first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, nth) => (first + nth) * step);
}

function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** About `count` round values, from at most `low` to at least `high`. */
export function valueTicks(low: number, high: number, count: number, finest: number): number[] {
  const step = roundStep(Math.max(finest, (high - low) / count));
  const first = Math.floor(low / step);
  return multiples(step, first, Math.max(first + 1, Math.ceil(high / step)));
}

export function timeTicks(end: number, count: number): number[] {
  const least = end / count;
  const step = CLOCK_STEPS.find((it) => it >= least) ?? 3600 * roundStep(least / 3600);
  return multiples(step, 0, Math.floor(end / step));
}

/** Rising places, moved to be `gap` apart and within the bounds, and otherwise as little as can be. */
export function spread(wanted: number[], gap: number, low: number, high: number): number[] {
  const runs: { start: number; size: number }[] = [];
  for (const start of wanted) {
    let run = { start, size: 1 };
    for (
      let last = runs.at(-1);
      last && last.start + last.size * gap > run.start;
      last = runs.at(-1)
    ) {
      const size = last.size + run.size;
      const start = (last.start * last.size + (run.start - last.size * gap) * run.size) / size;
      run = { start, size };
      runs.pop();
    }
    runs.push(run);
  }
  return runs
    .flatMap(({ start, size }) => multiples(gap, 0, size - 1).map((offset) => start + offset))
    .map((place, at, all) =>
      Math.min(Math.max(place, low + at * gap), high - (all.length - 1 - at) * gap),
    );
}

import { clamp } from "../../maths";
import type { GeneChange, GeneInfo } from "../../net/protocol";
import { geneFigure, geneLabel } from "../../words";

const LEAST_SHIFT = 0.04; // of a gene's range
const MAX_CHANGES = 6;
const TRACK = { start: 5, length: 80 };

/** The genes that have moved furthest from the ancestor's, each as an arrow along its range. */
export function Changes({ changes, infos }: { changes: GeneChange[]; infos: GeneInfo[] }) {
  const shifts = changes.flatMap((change) => {
    const info = infos.find(({ name }) => name === change.name);
    if (!info) return [];
    const [low, high] = info.range;
    const [from, to] = [change.then, change.now].map((at) => clamp((at - low) / (high - low || 1)));
    return [{ ...change, about: info.about, from, to, size: Math.abs(to - from) }];
  });
  const largest = shifts
    .filter(({ size }) => size >= LEAST_SHIFT)
    .sort((a, b) => b.size - a.size)
    .slice(0, MAX_CHANGES);
  if (!largest.length) return <p class="aside">Its genes are much as they were.</p>;
  return (
    <ul class="shifts" aria-label="Changes">
      {largest.map(({ name, about, then, now, from, to }) => {
        const [tail, head] = [from, to].map((share) => TRACK.start + TRACK.length * share);
        const back = to > from ? -4 : 4;
        return (
          <li key={name} title={about}>
            <span>{geneLabel(name)}</span>
            <svg viewBox="0 0 90 14" aria-hidden="true" class={to > from ? "up" : "down"}>
              <path class="track" d={`M${TRACK.start} 7h${TRACK.length}`} />
              <path d={`M${tail} 7H${head}m${back} -4l${-back} 4l${back} 4`} />
            </svg>
            <span class="aside">
              {geneFigure(name)(then)} to <b>{geneFigure(name)(now)}</b>
            </span>
          </li>
        );
      })}
    </ul>
  );
}

import type { Portrait } from "../../net/protocol";
import { percent, titled } from "../../words";
import { Key, PARENT_STYLES } from "./Key";

const WIDTH = 100;
const HEIGHT = 56;

function trace(points: number[]): string {
  return points
    .map((worth, at) => `${(WIDTH * at) / (points.length - 1)},${HEIGHT * (1 - worth)}`)
    .join(" ");
}

export function Personality({ who }: { who: Portrait }) {
  return (
    <>
      <p class="aside">
        How much each need matters, from empty (left) to met (right). The upright line is now.
      </p>
      <Key who={who} />
      <div class="curves">
        {who.curves.map(({ need, points, parents }) => {
          const level = who.now?.needs.find(({ name }) => name === need)?.level;
          return (
            <figure key={need}>
              <svg
                viewBox={`-2 -3 ${WIDTH + 4} ${HEIGHT + 5}`}
                role="img"
                aria-label={`${titled(need)} matters ${points.map(percent).join(", ")}`}
              >
                <polygon class="area" points={`0,${HEIGHT} ${trace(points)} ${WIDTH},${HEIGHT}`} />
                {level !== undefined && <path class="level" d={`M${WIDTH * level} 0V${HEIGHT}`} />}
                {PARENT_STYLES.map((style, at) => {
                  const theirs = parents[at];
                  return theirs && <polyline key={style} class={style} points={trace(theirs)} />;
                })}
                <polyline class="own" points={trace(points)} />
              </svg>
              <figcaption>{titled(need)}</figcaption>
            </figure>
          );
        })}
      </div>
    </>
  );
}

import "./heredity.css";
import type { Portrait } from "../../net/protocol";

export const PARENT_STYLES = ["first-parent", "second-parent"];

/** Says which line is the creature's, and which its parents'. */
export function Key({ who }: { who: Portrait }) {
  const styles = ["own", ...PARENT_STYLES];
  return (
    <ul class="wrap aside key" aria-label="Key">
      {[who, ...who.parents].map(({ id, name }, at) => (
        <li key={id}>
          <svg viewBox="0 0 22 6" aria-hidden="true">
            <path class={styles[at]} d="M1 3h20" />
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}

import "./why.css";
import { iconUrl } from "../../art/icons";
import type { Why as Reasons, WorldInfo } from "../../net/protocol";
import { iconOf } from "../../state";
import { spaced, titled } from "../../words";
import { Meter } from "../kit/Meter";

export function Why({ why, world }: { why: Reasons; world: WorldInfo }) {
  const best = Math.max(1, ...why.options.map(({ score }) => score));
  const pose = (action: string) => world.actions.find(({ name }) => name === action)?.pose;
  return (
    <>
      <p class="thought">{why.summary}</p>
      {why.note && <p class="aside">{why.note}</p>}
      <ol class="options" aria-label="Options, the best first">
        {why.options.map(({ action, score, chosen, reason }) => (
          <li key={action} class={chosen ? "chosen" : undefined}>
            <img src={iconUrl(iconOf(pose(action) ?? "idle"))} alt="" />
            <b>
              {titled(action)} {chosen && <small>chosen</small>}
            </b>
            <Meter
              label={`Score of ${spaced(action)}`}
              share={score / best}
              colour={chosen ? undefined : "#bfa877"}
            />
            <span class="aside">{score.toFixed(2)}</span>
            <p class="aside">{reason}.</p>
          </li>
        ))}
      </ol>
      <Sentences label="Passed over" sentences={why.passed_over} />
      {Object.entries(why.notes).map(([feature, sentences]) => (
        <Sentences key={feature} label={titled(feature)} sentences={sentences} />
      ))}
    </>
  );
}

function Sentences({ label, sentences }: { label: string; sentences: string[] }) {
  if (sentences.length === 0) return null;
  return (
    <ul class="aside passed" aria-label={label}>
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}

import "./feelings.css";
import type { Feeling } from "../../net/protocol";
import { titled } from "../../words";
import { Meter } from "../kit/Meter";

const COLOURS: Record<Feeling["emotion"], string> = {
  happiness: "#e9b44c",
  unhappiness: "#7d93b8",
  hope: "#6f9e52",
  fear: "#d1604f",
  surprise: "#b58ad0",
  relief: "#7db8d6",
  disappointment: "#9a8f84",
};

/** Only the strongest, in a box of one height, so that what lies below it stays put. */
export function Feelings({ feelings }: { feelings: Feeling[] }) {
  const felt = feelings.at(0);
  return (
    <div class="feeling">
      <b>{felt ? titled(felt.emotion) : "Calm"}</b>
      {felt && (
        <Meter
          label={`Strength of ${felt.emotion}`}
          share={felt.intensity}
          colour={COLOURS[felt.emotion]}
        />
      )}
      <p class="aside">{felt?.cause ?? "it feels nothing in particular"}</p>
    </div>
  );
}

import "./emotions.css";
import type { Feature, InspectorProps } from "../../feature";
import { EMOTIONS } from "../../net/protocol";
import { WHOLE } from "../../stage/rows";
import { Meter } from "../../ui/kit/Meter";
import { titled } from "../../words";
import { type Emotion, expressionOf } from "./expressions";

const COLOURS: Record<Emotion, string> = {
  happiness: "#e9b44c",
  unhappiness: "#7d93b8",
  hope: "#6f9e52",
  fear: "#d1604f",
  surprise: "#b58ad0",
  relief: "#7db8d6",
  disappointment: "#9a8f84",
};

/** The strongest emotion, in a box of one height, so that what lies below it stays put. */
function Vitals({ who }: InspectorProps) {
  if (!who.why?.emotions) return null;
  const felt = who.why.emotions.at(0);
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

export default {
  expression: ({ emotion, intensity }, row) =>
    intensity[row] ? expressionOf(EMOTIONS[emotion[row]], intensity[row] / WHOLE) : undefined,
  Vitals,
} satisfies Feature;

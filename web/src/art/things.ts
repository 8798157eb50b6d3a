/** Which drawing stands for a food or an object. */

import { featureParts } from "../feature";
import type { Frame, ThingInfo } from "../net/protocol";
import { SKY } from "./colour";
import { apple, berry, bones, grain, greens, melon } from "./props/foods";
import { ball, bed, block, bowlOf, cairn, drum, top } from "./props/objects";
import type { Part } from "./sheet";

export interface ThingArt {
  /** It is centred from side to side, and has its own shadow. */
  part: Part;
  /** Its scale at the last bite, and when whole. */
  sizes: number[];
}

const SIZES = [0.6, 1];
const BY_NAME = Object.entries({ apple, berr: berry, melon, grain, ball, drum });
const BY_POSE: Partial<Record<NonNullable<ThingInfo["pose"]>, Part>> = {
  sleep: bed,
  play: block,
  dance: drum,
  drink: bowlOf(SKY),
  eat: bowlOf(0xf2a65a),
};

/** Scenarios name their own things, so a "crab_apple" is an apple and the rest go by their use. */
function partOf({ name, diet, pose }: ThingInfo): Part {
  if (diet === "carrion") return bones;
  if (/(^|[_ ])top$/.test(name)) return top;
  const named = BY_NAME.find(([word]) => name.includes(word));
  if (named) return named[1];
  return diet === "plants" ? greens : ((pose && BY_POSE[pose]) ?? cairn);
}

export function thingArt(info: ThingInfo, at?: { frame: Frame; row: number }): ThingArt {
  const [special] = featureParts("thingArt").flatMap((of) => of(info, at) ?? []);
  return special ?? { part: partOf(info), sizes: SIZES };
}

/** Which drawing stands for a food or an object. */

import type { Texture } from "pixi.js";
import type { ThingInfo } from "../net/protocol";
import { SKY } from "./colour";
import { apple, berry, bones, grain, greens, melon } from "./props/foods";
import { type MushroomGenes, mushroom } from "./props/mushrooms";
import { ball, bed, block, bowlOf, cairn, drum, top } from "./props/objects";
import { type Part, UNITS_PER_TILE } from "./sheet";

/** For where a fungus is meant, and no one mushroom. */
const TYPICAL: MushroomGenes = { spread: 0.5, nourishment: 0.5, toxin: 0.5 };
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

/** `width` is in tiles. The texture is centred from side to side, and has its own shadow. */
export function thingArt(
  info: ThingInfo,
  genes?: MushroomGenes,
): { texture: Texture; width: number; anchorY: number } {
  const { texture, width, height, box } = info.is_fungus
    ? mushroom(genes ?? TYPICAL)
    : partOf(info);
  return { texture, width: width / UNITS_PER_TILE, anchorY: -box[1] / height };
}

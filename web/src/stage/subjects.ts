/** The picture for what a memory or a remark is about. */

import { Sprite } from "pixi.js";
import { iconTexture } from "../art/icons";
import { thingArt } from "../art/things";
import type { Setting } from "../net/protocol";

/** Centred, and fitting a square of `side`. */
export function subjectSprite({ things }: Setting, what: string, side: number): Sprite {
  const thing = things.find(({ name }) => name === what);
  const icon = what === "danger" ? "flee" : what === "water" ? "drink" : "walk";
  const texture = thing ? thingArt(thing).texture : iconTexture(icon);
  return new Sprite({
    texture,
    anchor: 0.5,
    scale: side / Math.max(texture.width, texture.height),
  });
}

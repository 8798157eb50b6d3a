import type { Texture } from "pixi.js";
import type { Brief } from "../net/protocol";
import { disc, discTexture } from "./disc";

export type IconName = Brief["pose"] | "heart" | "sparkle" | "no" | "sad";

/** Square and in full colour. Size it by its width, not by a scale. */
export function iconTexture(_name: IconName): Texture {
  return discTexture;
}

export function iconUrl(_name: IconName): string {
  return disc.toDataURL();
}

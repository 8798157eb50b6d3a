import type { Texture } from "pixi.js";
import type { ThingInfo } from "../net/protocol";
import { discTexture } from "./disc";

export function thingArt(_info: ThingInfo): { texture: Texture; width: number; anchorY: number } {
  return { texture: discTexture, width: 0.5, anchorY: 0.9 };
}

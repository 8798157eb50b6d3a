import type { Texture } from "pixi.js";
import type { Look } from "../net/protocol";
import { discTexture } from "./disc";

/** 64 pixels square, to be anchored at its centre. */
export function tokenTexture(_stance: Look["stance"] | "egg", _guild: number): Texture {
  return discTexture;
}

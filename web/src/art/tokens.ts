/** Creatures from afar: round for a grazer, square for a scavenger, a spike for a hunter. */

import type { Texture } from "pixi.js";
import type { Look } from "../net/protocol";
import { oval } from "./paths";
import { Sheet } from "./sheet";

const sheet = new Sheet(1, 512);

const token = (path: string) =>
  sheet.part([-32, -32, 32, 32], (pen) => pen.fur(path, { width: 6, shade: 0 }));

const UPRIGHT = token(
  "M-9-12L-22-26Q-28-12-19-2C-24 18-12 26 0 26C12 26 24 18 19-2Q28-12 22-26L9-12Q0-15-9-12Z",
);
const EGG = token("M0-19C8-19 14-5 14 5C14 14 8 19 0 19C-8 19-14 14-14 5C-14-5-8-19 0-19Z");
const BY_GUILD = [
  token(oval(0, 0, 23, 21)),
  token("M-20-20H20V20H-20Z"),
  token("M0-25L25 25L0 15L-25 25Z"),
];

/** White, to be tinted. All are 64 pixels square and share one source. */
export function tokenTexture(stance: Look["stance"] | "egg", guild: number): Texture {
  if (stance === "egg") return EGG.texture;
  return (stance === "upright" ? UPRIGHT : (BY_GUILD[guild] ?? BY_GUILD[0])).texture;
}

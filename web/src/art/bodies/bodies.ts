import type { Look } from "../../net/protocol";
import type { Body } from "../rig";
import { beast } from "./beast";
import { orphib } from "./orphib";

export function bodyOf(look: Pick<Look, "stance">): Body {
  return look.stance === "upright" ? orphib : beast;
}

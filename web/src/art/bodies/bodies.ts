import type { Look } from "../../net/protocol";
import type { Body } from "../rig";
import { grazer } from "./grazer";
import { hunter } from "./hunter";
import { orphib } from "./orphib";
import { scavenger } from "./scavenger";

const BY_GUILD = [grazer, scavenger, hunter];

export function bodyOf(look: Pick<Look, "stance" | "guild">): Body {
  return look.stance === "upright" ? orphib : (BY_GUILD[look.guild] ?? grazer);
}

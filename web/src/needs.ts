import { titled } from "./ui/words";

const WHEN_MET = new Map([
  ["hunger", "Fed"],
  ["thirst", "Watered"],
]);

/** A need's level is how well it is met, so a long bar must not read "Hunger". */
export function needLabel(name: string): string {
  return WHEN_MET.get(name) ?? titled(name);
}

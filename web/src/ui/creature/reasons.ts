import type { Option } from "../../net/protocol";

/** Each option's reason, less what the one above has just said of the same action. */
export function withoutRepeats(options: Pick<Option, "action" | "reason">[]): string[] {
  return options.map(({ action, reason }, rank) => {
    const above = options[rank - 1];
    const said = above?.action === action ? above.reason.split("; ") : [];
    const clauses = reason.split("; ");
    const fresh = clauses.filter((clause) => !said.includes(clause));
    return `${[...(fresh.length < clauses.length ? ["likewise"] : []), ...fresh].join("; ")}.`;
  });
}

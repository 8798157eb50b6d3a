import type { Chart, Line } from "../../net/protocol";
import { saveAs } from "../../net/transfer";
import { status } from "../../state";

/** A spreadsheet would take some first letters for the start of a formula. */
function cell(words: string): string {
  const text = words.replace(/^[=+\-@\t\r]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function rounded(value: number | null): string {
  return value === null ? "" : String(Number(value.toFixed(3)));
}

/** A column of seconds, and then these. */
export function table(time: number[], columns: Pick<Line, "name" | "values">[]): string {
  const names = columns.map(({ name }) => cell(name));
  const rows = time.map((at, row) =>
    [at, ...columns.map(({ values }) => values[row])].map(rounded),
  );
  return [["seconds", ...names], ...rows].map((row) => `${row.join()}\n`).join("");
}

/** With a column for each line that is not hidden. */
export function csv({ time, lines }: Chart, hidden: number[]): string {
  const shown = lines.filter(({ key }) => !hidden.includes(key));
  return table(
    time,
    shown.map((it) => ({ ...it, name: it.twin ? `twin ${it.name}` : it.name })),
  );
}

/** Without it, a spreadsheet garbles the accents in a name. */
const BYTE_ORDER_MARK = "\ufeff";

export function download(name: string, text: string, of = status.peek()?.name): void {
  saveAs(
    `${of?.replaceAll(" ", "-")}-${name}.csv`,
    new Blob([BYTE_ORDER_MARK + text], { type: "text/csv" }),
  );
}

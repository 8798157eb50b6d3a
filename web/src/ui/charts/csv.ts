import type { Chart } from "../../net/protocol";
import { saveAs } from "../../net/transfer";
import { status } from "../../state";

function cell(text: string): string {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function rounded(value: number | null): string {
  return value === null ? "" : String(Number(value.toFixed(3)));
}

/** A column of seconds, and one for each line that is not hidden. */
export function csv({ time, lines }: Chart, hidden: number[]): string {
  const shown = lines.filter(({ key }) => !hidden.includes(key));
  const names = shown.map(({ name, twin }) => cell(twin ? `twin ${name}` : name));
  const rows = time.map((at, row) => [at, ...shown.map(({ values }) => values[row])].map(rounded));
  return [["seconds", ...names], ...rows].map((row) => `${row.join()}\n`).join("");
}

/** Without it, a spreadsheet garbles the accents in a name. */
const BYTE_ORDER_MARK = "\ufeff";

export function download(name: string, text: string): void {
  const world = status.peek()?.name.replaceAll(" ", "-");
  saveAs(`${world}-${name}.csv`, new Blob([BYTE_ORDER_MARK + text], { type: "text/csv" }));
}

import type { Chart } from "../../net/protocol";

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
  const href = `data:text/csv;charset=utf-8,${encodeURIComponent(BYTE_ORDER_MARK + text)}`;
  Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
}

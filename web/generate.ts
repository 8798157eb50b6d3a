/** Writes src/net/protocol.ts and src/library/declared.ts from Python's own declarations. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

interface Protocol {
  constants: Record<string, unknown>;
  layouts: Record<string, unknown>;
  calls: Record<string, { request: string; reply: string }>;
  $defs: Record<string, object>;
}

const python = process.env.PYTHON ?? "python";
const printed = execFileSync(python, ["-m", "wildkin.server.protocol.schema"]);
const { constants, layouts, calls, $defs }: Protocol = JSON.parse(printed.toString());

const everything = {
  anyOf: Object.keys($defs).map((name) => ({ $ref: `#/$defs/${name}` })),
  $defs,
};
const lines = [
  'import type { Tables } from "./tables";',
  await compile(everything, "Message", { bannerComment: "", additionalProperties: false }),
  ...Object.entries({ ...constants, LAYOUTS: layouts }).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value)} as const;`,
  ),
  ...Object.keys(layouts).map((name) => `export type ${name} = Tables<typeof LAYOUTS.${name}>;`),
  "export interface Calls {",
  ...Object.entries(calls).map(
    ([ask, { request, reply }]) => `  ${ask}: { request: ${request}; reply: ${reply} };`,
  ),
  "}",
];
writeFileSync(new URL("src/net/protocol.ts", import.meta.url), `${lines.join("\n")}\n`);

const declared = execFileSync(python, ["-X", "utf8", "-m", "wildkin.native.javascript"]);
writeFileSync(new URL("src/library/declared.ts", import.meta.url), declared);

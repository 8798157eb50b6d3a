import { useEffect, useState } from "preact/hooks";
import { completeFrom } from "../../net/transfer";
import { forked } from "../../state";
import { clock, titled } from "../../words";
import { Download } from "../kit/Download";

const TABLES = ["history", "census", "creatures", "births", "deaths", "species"];

/** A world's tables, each marked if it lacks rows. */
export function Downloads({ folder, whose }: { folder: string; whose?: string }) {
  const [starts, setStarts] = useState<Record<string, number>>({});
  const [checks, setChecks] = useState(0);
  useEffect(() => {
    let wanted = true;
    completeFrom(folder).then(
      (found) => wanted && setStarts(found),
      () => {}, // a download says what is wrong
    );
    return () => {
      wanted = false;
    };
  }, [folder, forked.value, checks]);
  const label = (table: string) => (whose ? `${whose} ${table}` : titled(table));
  const partial = TABLES.filter((table) => starts[table] > 0);
  return (
    <>
      <div class="pair" onClickCapture={() => setChecks(checks + 1)}>
        {TABLES.map((table) => (
          <Download
            key={table}
            path={`${folder}/${table}.csv`}
            label={partial.includes(table) ? `${label(table)} (partial)` : label(table)}
          />
        ))}
      </div>
      {partial.length > 0 && (
        <p class="aside">
          Some early rows are missing, as this world's save came without them or one of its files is
          damaged.{" "}
          {partial
            .map((table) => `${label(table)}: whole from ${clock(Math.ceil(starts[table]))}.`)
            .join(" ")}
        </p>
      )}
    </>
  );
}

import { expect, test } from "vitest";
import { latestOnly } from "./latest";

test("a drag sends its first and its last value, and skips those between", async () => {
  const sent: number[] = [];
  const send = latestOnly(async (value: number) => sent.push(value));
  await Promise.all([1, 2, 3, 4].map(send));
  await send(5);
  expect(sent).toEqual([1, 4, 5]);
});

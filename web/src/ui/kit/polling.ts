import { useEffect, useState } from "preact/hooks";
import { poll, tryAsk } from "../../game";
import { type Answer, type Ask, type Details, link } from "../../net/connection";

/**
 * The latest answer to a question that is asked again and again while the component is drawn.
 * It is undefined until the first answer, and null if the question is refused.
 * A change of `version` has it asked again at once.
 */
export function usePolled<A extends Ask>(
  what: A,
  details: Details<A>,
  milliseconds: number,
  version?: number,
): Answer<A> | null | undefined {
  const [answer, setAnswer] = useState<Answer<A> | null | undefined>(undefined);
  useEffect(() => {
    let wanted = true;
    const stop = poll(milliseconds, async () => {
      const latest = await tryAsk(what, details);
      if (wanted && link.peek() === "open") setAnswer(latest ?? null);
    });
    return () => {
      wanted = false;
      stop();
    };
  }, [JSON.stringify(details), version]);
  return answer;
}

const SETTLING_MS = 1000;

/** A value, once it has stopped changing. It spares a costly question while the timeline is dragged. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Wraps a slow job so that one runs at a time, and only the latest of those waiting follows it. */
export function latestOnly<T>(job: (value: T) => Promise<unknown>): (value: T) => Promise<void> {
  let waiting: T[] = [];
  let running: Promise<void> | undefined;
  async function drain(): Promise<void> {
    try {
      while (waiting.length) await job(waiting.pop() as T);
    } finally {
      running = undefined;
    }
  }
  return (value) => {
    waiting = [value];
    running ??= drain();
    return running;
  };
}

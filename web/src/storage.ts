/** What the browser keeps between visits. It may forbid that, and the game plays on without. */

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`wildkin.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`wildkin.${key}`, JSON.stringify(value));
  } catch {
    // It then lasts only for this visit.
  }
}

import type { Failure } from "./types";

export class WildkinError extends Error implements Failure {
  override readonly name = "WildkinError";

  constructor(
    readonly status: Failure["status"],
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

import { status } from "../state";

const HURRIED_SPEED = 12;

export function isPaused(): boolean {
  return status.peek()?.speed === 0;
}

/** Whether time runs too fast for single acts to be followed. */
export function isHurried(): boolean {
  return !isPaused() && (status.peek()?.real_speed ?? 0) > HURRIED_SPEED;
}

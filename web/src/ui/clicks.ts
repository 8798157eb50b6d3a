/** A double click on a button is one press, unless the button has `data-repeats`. */

/** The second click would reverse the first, or land on a button that took the first one's place. */
function ignoreSecondClick(event: MouseEvent): void {
  const button = event.target instanceof Element && event.target.closest("button, .button");
  if (event.detail < 2 || !button || button.hasAttribute("data-repeats")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function listenToClicks(): void {
  addEventListener("click", ignoreSecondClick, { capture: true });
}

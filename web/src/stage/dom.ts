import type { Point } from "../geometry";

/** Add a new element to a parent. */
export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className = "",
  text = "",
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  element.textContent = text;
  return element;
}

/** Put an element at a pixel of the stage, or hide it. */
export function placeAt(element: HTMLElement, pixel: Point | undefined): void {
  if (element.hidden !== !pixel) element.hidden = !pixel;
  if (pixel) element.style.translate = `${pixel.x.toFixed(1)}px ${pixel.y.toFixed(1)}px`;
}

/** A diagram as a PNG file. Its SVG carries its own styles and portraits, so it can stand alone. */

import { canvasOf, contextOf } from "../../art/canvas";
import { saveAs } from "../../net/transfer";
import { status, worldName } from "../../state";
import { clock } from "../../words";

export const INK = "#4a3728";
export const SOFT_INK = "#76604a";
export const PAPER = "#fffbf0";
export const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Charter, Georgia, serif';
export const SANS = 'Nunito, "Segoe UI", "Liberation Sans", system-ui, sans-serif';

const SHARPNESS = 2;
const MAX_PIXELS_A_SIDE = 4096; // a tablet makes no larger canvas
const MARGIN = 16;
const HEAD = 44;
const FOOT = 32;

export async function savePicture(svg: SVGSVGElement, title: string, key: string): Promise<void> {
  const { width, height } = svg.viewBox.baseVal;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(standalone(svg))}`;
  await image.decode();
  const whole = [width + 2 * MARGIN, HEAD + height + FOOT];
  const scale = Math.min(SHARPNESS, MAX_PIXELS_A_SIDE / Math.max(...whole));
  const canvas = canvasOf(scale * whole[0], scale * whole[1]);
  const pen = contextOf(canvas);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.drawImage(image, MARGIN, HEAD, width, height);
  Object.assign(pen, { fillStyle: INK, font: `bold 20px ${SERIF}` });
  const time = clock(status.peek()?.time ?? 0);
  pen.fillText(`${title} · ${worldName.peek()} at ${time}`, MARGIN, HEAD - 14, width);
  Object.assign(pen, { fillStyle: SOFT_INK, font: `12px ${SANS}` });
  pen.fillText(key, MARGIN, whole[1] - 12, width);
  const name = `${worldName.peek()} ${title.toLowerCase()}.png`.replaceAll(" ", "-");
  canvas.toBlob((png) => png && saveAs(name, png));
}

function standalone(svg: SVGSVGElement): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const { width, height } = svg.viewBox.baseVal;
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  // XML refuses some characters that a typed name may hold.
  return new XMLSerializer().serializeToString(copy).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
}

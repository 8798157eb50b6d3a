import "./diagrams.css";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { middle, type Point } from "../../geometry";
import { clamp } from "../../maths";
import { focusOnMap } from "../keyboard";
import { Icon, IconButton } from "../kit/Icon";
import { diagram } from "../panels";
import { INK, SANS, savePicture } from "./picture";

const MAX_ZOOM = 8;
const ZOOM_STEP = 1.5;
const ZOOM_KEYS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
const WHEEL_PIXELS = 400; // that double the zoom
const CLICK_PIXELS = 6; // a press that moves further is a drag

interface Props {
  title: string;
  /** How to read it. */
  caption: string;
  width: number;
  height: number;
  children: ComponentChildren;
}

function close(): void {
  diagram.value = null;
  focusOnMap();
}

/** A drawing over the map, which can be zoomed, dragged and exported. At first it fits its card. */
export function Diagram({ title, caption, width, height, children }: Props) {
  const view = useRef<HTMLDivElement>(null);
  const drawing = useRef<SVGSVGElement>(null);
  const zoom = useRef(1);
  const dragged = useRef(0);

  /** What is at the pixel stays there. */
  function zoomBy(factor: number, pixel?: Point): void {
    if (!view.current || !drawing.current) return;
    const { x, y } = pixel ?? middle(view.current.getBoundingClientRect());
    const before = drawing.current.getBoundingClientRect();
    zoom.current = clamp(zoom.current * factor, 1, MAX_ZOOM);
    view.current.style.setProperty("--zoom", String(zoom.current));
    const after = drawing.current.getBoundingClientRect();
    const growth = after.width / before.width;
    view.current.scrollBy(
      after.left + growth * (x - before.left) - x,
      after.top + growth * (y - before.top) - y,
    );
  }
  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / WHEEL_PIXELS), event);
  }
  function onPointerMove({ pointerType, buttons, movementX, movementY }: PointerEvent): void {
    if (pointerType === "touch" || !buttons) return; // a finger scrolls it anyway
    dragged.current += Math.hypot(movementX, movementY);
    view.current?.scrollBy(-movementX, -movementY);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") close();
    else if (event.key in ZOOM_KEYS) zoomBy(ZOOM_KEYS[event.key]);
  }
  return (
    <section class="card diagram" aria-label={title} onKeyDown={onKeyDown}>
      <header class="row">
        <h2 class="grow">{title}</h2>
        <IconButton icon="minus" label="Shrink" repeats onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Magnify" repeats onClick={() => zoomBy(ZOOM_STEP)} />
        <button
          type="button"
          onClick={() => drawing.current && savePicture(drawing.current, title, caption)}
        >
          <Icon name="download" />
          Export picture
        </button>
        <IconButton icon="close" label="Close" onClick={close} />
      </header>
      {/* biome-ignore lint/a11y/useSemanticElements: it is no form */}
      <div
        ref={view}
        class="diagram-view"
        role="group"
        aria-label={caption}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrows scroll it
        tabIndex={0}
        onWheel={onWheel}
        onPointerDown={() => (dragged.current = 0)}
        onPointerMove={onPointerMove}
        onClickCapture={(event) => dragged.current > CLICK_PIXELS && event.stopPropagation()}
      >
        {/* biome-ignore lint/a11y/noSvgWithoutTitle: a title would be a tooltip all over it */}
        <svg
          ref={drawing}
          viewBox={`0 0 ${width} ${height}`}
          style={{ "--across": width, "--down": height }}
          font-family={SANS}
          font-size="13"
          fill={INK}
          stroke-linejoin="round"
        >
          {children}
        </svg>
      </div>
      <p class="aside" aria-hidden="true">
        {caption}
      </p>
    </section>
  );
}

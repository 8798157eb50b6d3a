/** What both diagrams draw a species with. */

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { canvasOf } from "../../art/canvas";
import { drawPortrait } from "../../art/portrait";
import type { Point } from "../../geometry";
import type { Look } from "../../net/protocol";
import { roughly } from "../kit/Avatar";
import { openSpecies, showSpecies } from "../panels";
import { SERIF } from "./picture";

const PORTRAIT_PIXELS = 256;

type PortraitProps = Point & { look: Look; size: number; gone?: boolean };

/** As an Avatar, about its middle. */
export function Portrait({ look, x, y, size, gone }: PortraitProps) {
  const address = useMemo(() => {
    const canvas = canvasOf(PORTRAIT_PIXELS);
    drawPortrait(canvas, look);
    return canvas.toDataURL();
  }, [roughly(look)]);
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return (
    <>
      <rect
        {...box}
        rx={0.25 * size}
        fill={gone ? "#e6dfcf" : "#e6f0cf"}
        stroke={gone ? "#a39880" : "#a9b984"}
        stroke-width="1.5"
        stroke-dasharray={gone ? "4 3" : undefined}
      />
      <image {...box} href={address} opacity={gone ? 0.7 : 1} />
    </>
  );
}

/** SVG text neither wraps nor clips. */
export function clipped(text: string, letters: number): string {
  const all = [...text];
  return all.length > letters ? `${all.slice(0, letters - 1).join("")}…` : text;
}

export function Name({ x, y, children }: Point & { children: string }) {
  return (
    <text x={x} y={y} font-family={SERIF} font-size="16" font-weight="700">
      {children}
    </text>
  );
}

interface NodeProps {
  id: number;
  label: string;
  box: Point & { width: number; height: number };
  children: ComponentChildren;
}

/** A button that opens a species' page. */
export function Node({ id, label, box, children }: NodeProps) {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    showSpecies(id);
  }
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      class={openSpecies.value === id ? "node open" : "node"}
      role="button"
      tabindex={0}
      aria-label={label}
      onClick={() => showSpecies(id)}
      onKeyDown={onKeyDown}
    >
      <rect {...box} rx="14" fill="#fffbf0" />
      {children}
    </g>
  );
}

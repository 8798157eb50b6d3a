import { useLayoutEffect, useRef } from "preact/hooks";
import { drawPortrait } from "../../art/portrait";
import type { Look } from "../../net/protocol";

interface Props {
  look: Look | null;
  size: number;
  egg?: boolean;
  gone?: boolean;
}

/** Age and evolution change a look a little at every reply, which isn't worth a new drawing. */
export function roughly(look: Look | null): string {
  return JSON.stringify(look, (_, value) => value?.toFixed?.(2) ?? value);
}

/** A portrait. It is decoration: a name always stands beside it. */
export function Avatar({ look, size, egg, gone }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current || !look) return;
    canvas.current.width = canvas.current.height = Math.round(size * Math.max(2, devicePixelRatio));
    drawPortrait(canvas.current, look, egg);
  }, [roughly(look), size, egg]);
  const style = { width: `${size}px`, height: `${size}px` };
  const name = gone ? "avatar gone" : "avatar";
  return look ? (
    <canvas ref={canvas} class={name} style={style} />
  ) : (
    <span class={name} style={style} aria-hidden="true">
      ?
    </span>
  );
}

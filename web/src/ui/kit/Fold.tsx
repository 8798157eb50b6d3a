import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { isUnfolded, unfold } from "../panels";
import type { Drawing, IconName } from "./drawings";
import { Icon } from "./Icon";

/** Time for the contents to arrive, before they are scrolled into view. */
const FILL_MS = 200;

interface Props {
  /** The key under which its being open is remembered, across creatures and worlds. */
  name: string;
  title: string;
  icon: IconName | Drawing;
  /** Shown beside the title while it is open. */
  extra?: ComponentChildren;
  onOpen?(): void;
  children: ComponentChildren;
}

/** A section whose contents cost nothing until it is opened. */
export function Fold({ name, title, icon, extra, onOpen, children }: Props) {
  const open = isUnfolded(name);
  const box = useRef<HTMLElement>(null);
  function toggle(): void {
    unfold(name, !open);
    if (open) return;
    onOpen?.();
    setTimeout(
      () => box.current?.scrollIntoView({ block: "nearest", behavior: "smooth" }),
      FILL_MS,
    );
  }
  return (
    <section class="fold" ref={box} aria-label={title}>
      <div class="row">
        <h3 class="grow">
          <button type="button" class="item" aria-expanded={open} onClick={toggle}>
            <Icon name={icon} />
            <span class="grow">{title}</span>
            <Icon name="next" class="chevron" />
          </button>
        </h3>
        {open && extra}
      </div>
      {open && <div class="column">{children}</div>}
    </section>
  );
}

import type { ComponentChildren } from "preact";
import { isUnfolded, unfold } from "../panels";
import type { IconName } from "./drawings";
import { Icon } from "./Icon";

interface Props {
  /** By which it stays open, from one creature or world to the next. */
  name: string;
  title: string;
  icon: IconName;
  /** Shown beside the title while it is open. */
  extra?: ComponentChildren;
  onOpen?(): void;
  children: ComponentChildren;
}

/** A section whose contents cost nothing until it is opened. */
export function Fold({ name, title, icon, extra, onOpen, children }: Props) {
  const open = isUnfolded(name);
  function toggle(): void {
    unfold(name, !open);
    if (!open) onOpen?.();
  }
  return (
    <section class="fold" id={`fold-${name}`} aria-label={title}>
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

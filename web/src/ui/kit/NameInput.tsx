import type { Ref } from "preact";
import { MAX_NAME_LETTERS } from "../../net/protocol";

interface Props {
  label: string;
  title?: string;
  /** As it is saved, and as it is being typed. */
  name: string;
  text: string;
  field?: Ref<HTMLInputElement>;
  onType(text: string): void;
  /** On losing the focus. */
  onSave(text: string): unknown;
  /** Takes the focus away, after Enter or Escape. */
  leave(field: HTMLInputElement): void;
}

/** The field for any name. Enter keeps what was typed, and Escape drops it. */
export function NameInput({ label, title, name, text, field, onType, onSave, leave }: Props) {
  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    // While an input method is composing a word, both keys are its own.
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault(); // or Escape would close a dialog, and Enter press the next button
    if (event.key === "Escape") event.currentTarget.value = name;
    leave(event.currentTarget);
  }
  return (
    <input
      ref={field}
      type="text"
      class="name"
      aria-label={label}
      title={title}
      dir="auto"
      maxLength={MAX_NAME_LETTERS}
      spellcheck={false}
      autocomplete="off"
      value={text}
      onInput={(event) => onType(event.currentTarget.value)}
      onBlur={(event) => onSave(event.currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
}

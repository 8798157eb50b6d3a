import { useState } from "preact/hooks";
import { MAX_NAME_LETTERS } from "../../net/protocol";

/** How long a saved draft stays, for the page's next reply to bring the name. */
const SETTLE_MS = 1500;

interface Props {
  name: string;
  onSave(name: string): Promise<unknown>;
}

/** A page's title. While it is being typed in, it holds a draft that replies leave alone. */
export function NameField({ name, onSave }: Props) {
  const [draft, setDraft] = useState<{ text: string; over: string } | null>(null);
  const text = draft?.over === name ? draft.text : name;
  async function save(): Promise<void> {
    if (text === name) return;
    await onSave(text.trim());
    setTimeout(() => setDraft((later) => (later === draft ? null : later)), SETTLE_MS);
  }
  return (
    <input
      type="text"
      class="name"
      aria-label="Name"
      title="Click to rename"
      maxLength={MAX_NAME_LETTERS}
      spellcheck={false}
      autocomplete="off"
      value={text}
      onInput={(event) => setDraft({ text: event.currentTarget.value, over: name })}
      onBlur={save}
      onKeyDown={(event) => {
        if (event.key === "Enter") event.currentTarget.blur();
        if (event.key === "Escape") setDraft(null);
      }}
    />
  );
}

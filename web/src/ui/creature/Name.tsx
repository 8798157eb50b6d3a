import { useState } from "preact/hooks";
import { request } from "../../game";
import { MAX_NAME_LETTERS } from "../../net/protocol";

/** How long a saved draft stays, for the creature's next portrait to bring the name. */
const SETTLE_MS = 800;

/** While it is being typed in, the field holds a draft that replies leave alone. */
export function Name({ id, name }: { id: number; name: string }) {
  const [draft, setDraft] = useState<{ text: string; over: string } | null>(null);
  const text = draft?.over === name ? draft.text : name;
  async function save(): Promise<void> {
    if (text === name) return;
    await request("rename", { id, name: text.trim() });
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

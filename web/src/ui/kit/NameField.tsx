import { useState } from "preact/hooks";
import { NameInput } from "./NameInput";

/** How long a saved draft stays, for the page's next reply to bring the name. */
const SETTLE_MS = 1500;

interface Props {
  name: string;
  onSave(name: string): Promise<unknown>;
}

/** A page's title. While it is being typed in, it holds a draft that replies leave alone. */
export function NameField({ name, onSave }: Props) {
  const [draft, setDraft] = useState<{ text: string; over: string } | null>(null);
  async function save(text: string): Promise<void> {
    if (text === name) return setDraft(null);
    await onSave(text.trim());
    setTimeout(() => setDraft((later) => (later === draft ? null : later)), SETTLE_MS);
  }
  return (
    <NameInput
      label="Name"
      title="Click to rename"
      name={name}
      text={draft?.over === name ? draft.text : name}
      onType={(text) => setDraft({ text, over: name })}
      onSave={save}
      leave={(field) => field.blur()}
    />
  );
}

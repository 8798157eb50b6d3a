import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { request } from "../../game";
import { status } from "../../state";
import { Icon } from "../kit/Icon";
import { NameInput } from "../kit/NameInput";
import { library } from "../library";

/** A world's name, with a button, called `label`, that turns it into a field. */
export function WorldName({ game, name, label }: { game: string; name: string; label: string }) {
  const [draft, setDraft] = useState<string | null>(null);
  const field = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [draft === null]);

  async function save(text: string): Promise<void> {
    if (text !== name) {
      library.value = (await request("name", { game, name: text })) ?? library.peek();
      const now = status.peek();
      const card = library.peek()?.games.find((card) => card.game === game);
      // Or the old name would show again until the next status.
      if (card && now?.game === game) status.value = { ...now, name: card.name };
    }
    setDraft(null);
  }
  return (
    <div class="row world-name">
      {draft === null ? (
        <bdi class="name">{name}</bdi>
      ) : (
        <NameInput
          field={field}
          label="World's name"
          name={name}
          text={draft}
          onType={setDraft}
          onSave={save}
          leave={() => button.current?.focus()}
        />
      )}
      <button
        ref={button}
        type="button"
        class="plain"
        aria-label={label}
        title="Rename"
        onClick={() => setDraft(draft ?? name)}
      >
        <Icon name="pencil" />
      </button>
    </div>
  );
}

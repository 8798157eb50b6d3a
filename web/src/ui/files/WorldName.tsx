import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { request } from "../../game";
import { MAX_NAME_LETTERS } from "../../net/protocol";
import { status } from "../../state";
import { Icon } from "../kit/Icon";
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
  function finish(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault(); // or Escape would close a dialog, and Enter press the button
    if (event.key === "Escape") event.currentTarget.value = name;
    button.current?.focus();
  }
  return (
    <div class="row world-name">
      {draft === null ? (
        <bdi class="name">{name}</bdi>
      ) : (
        <input
          ref={field}
          type="text"
          class="name"
          aria-label="World's name"
          dir="auto"
          maxLength={MAX_NAME_LETTERS}
          spellcheck={false}
          autocomplete="off"
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onBlur={(event) => save(event.currentTarget.value)}
          onKeyDown={finish}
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

import { useRef } from "preact/hooks";
import { game } from "../facts";
import { Download } from "../kit/Download";
import { Icon } from "../kit/Icon";
import { currentCard, library } from "../library";
import { openSave } from "../travel";
import { Share } from "./Share";

export function Saves() {
  const picker = useRef<HTMLInputElement>(null);
  const card = currentCard.value;
  async function chosen(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (file) await openSave(file);
    input.value = ""; // so that the same file can be chosen again
  }
  return (
    <section class="column saves">
      <h3>Keep or share</h3>
      <div class="pair">
        <Download path={`api/games/${game.value}/save`} label="Download save" />
        <button type="button" onClick={() => picker.current?.click()}>
          <Icon name="upload" />
          Open a save
        </button>
      </div>
      {card && (card.mine || library.value?.host) && <Share key={card.game} card={card} />}
      <input ref={picker} type="file" hidden onChange={(event) => chosen(event.currentTarget)} />
    </section>
  );
}

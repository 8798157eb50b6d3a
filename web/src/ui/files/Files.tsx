import "./files.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { link } from "../../net/connection";
import type { ScenarioCard, Stray } from "../../net/protocol";
import { game, notice, setting } from "../../state";
import { titled } from "../../words";
import { Notices } from "../bar/Notices";
import { Choice } from "../kit/Choice";
import { Dialog } from "../kit/Dialog";
import { Download } from "../kit/Download";
import { Icon } from "../kit/Icon";
import { classicTitle, currentCard, library, refreshLibrary } from "../library";
import { join, openSave, start } from "../navigation";
import { dialog } from "../panels";
import { Share } from "./Share";
import { WorldRow } from "./WorldRow";

export function Files() {
  useEffect(() => void refreshLibrary(), [link.value]);
  return (
    <Dialog title="Files" class="files" onClose={() => (dialog.value = null)}>
      <div class="halves">
        <Worlds />
        <div class="column">
          <NewWorld />
          <Saves />
        </div>
      </div>
      <Notices />
    </Dialog>
  );
}

export function Worlds() {
  const { games = [], strays = [], host, player } = library.value ?? {};
  const rows = (mine: boolean) =>
    games
      .filter((card) => card.mine === mine)
      .map((card) => <WorldRow key={card.game} card={card} />);
  const others = rows(false);
  return (
    <section class="column">
      <h3>Your worlds</h3>
      <p class="aside">
        Each one saves itself as you play.{" "}
        {host ? "You are the host." : games.some((card) => card.mine) && `You are ${player}.`}
      </p>
      <div class="games">
        <ul aria-label="Your worlds">
          {rows(true)}
          {strays.map((stray) => (
            <StrayFile key={stray.note} stray={stray} />
          ))}
        </ul>
        {others.length > 0 && (
          <>
            <h3>Other players' worlds</h3>
            <ul aria-label="Other players' worlds">{others}</ul>
          </>
        )}
      </div>
    </section>
  );
}

function StrayFile({ stray: { note, game } }: { stray: Stray }) {
  return (
    <li class="row">
      <p class="grow aside stray">{note}</p>
      {game && (
        <button type="button" onClick={() => join(game)}>
          Open
        </button>
      )}
    </li>
  );
}

function listedAs({ name, challenge }: ScenarioCard): string {
  if (challenge) return `Challenge: ${challenge.title}`;
  const classic = classicTitle(name);
  return classic ? `Classic: ${classic}` : titled(name);
}

function NewWorld() {
  const scenarios = library.value?.scenarios ?? [];
  const [name, setName] = useState(setting.peek()?.scenario);
  const [seed, setSeed] = useState("");
  const [busy, setBusy] = useState(false);
  const scenario = scenarios.find((card) => card.name === name) ?? scenarios.at(0);
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const digits = seed.trim();
    if (!/^\d*$/.test(digits) || !Number.isSafeInteger(Number(digits))) {
      const text = "A seed is a whole number of up to 15 digits, such as 42.";
      notice.value = { text, tone: "refusal" };
    } else if (scenario) {
      setBusy(true);
      await start(scenario.name, digits ? Number(digits) : null);
      setBusy(false);
    }
  }
  return (
    <form class="column" aria-label="New world" onSubmit={submit}>
      <h3>A new world</h3>
      <div class="pair">
        <Choice
          label="Scenario"
          value={scenario?.name ?? null}
          options={scenarios.map((card) => [card.name, listedAs(card)])}
          onChoose={setName}
        />
        <label class="field">
          Seed
          <input
            type="text"
            inputMode="numeric"
            autocomplete="off"
            placeholder={scenario?.challenge ? String(scenario.challenge.seed) : "Random"}
            value={seed}
            onInput={(event) => setSeed(event.currentTarget.value)}
          />
        </label>
      </div>
      <p class="aside">{scenario?.about}</p>
      <button type="submit" class="primary">
        {busy ? "Making the world…" : "Start new world"}
      </button>
    </form>
  );
}

function Saves() {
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

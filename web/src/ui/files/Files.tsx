import "./files.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { enter, request } from "../../game";
import type { GameCard, Stray } from "../../net/protocol";
import { notice, setting } from "../../state";
import { ago, clock, counted, titled } from "../../words";
import { Notices } from "../bar/Notices";
import { game } from "../facts";
import { Choice } from "../kit/Choice";
import { Dialog } from "../kit/Dialog";
import { Icon } from "../kit/Icon";
import { library, refreshLibrary } from "../library";
import { dialog } from "../panels";

function close(): void {
  dialog.value = null;
}

function refuse(text: string): void {
  notice.value = { text, tone: "refusal" };
}

async function join(game: string): Promise<void> {
  if (await enter("join", { game })) close();
}

async function openSave(file: File): Promise<void> {
  const answer: { game: string } | { error: string } = await fetch(
    `api/saves?${new URLSearchParams({ name: file.name })}`,
    {
      method: "POST",
      body: file,
    },
  )
    .then((response) => response.json())
    .catch(() => ({ error: `${file.name} could not be sent to the game.` }));
  if ("error" in answer) refuse(answer.error);
  else await join(answer.game);
}

export function Files() {
  useEffect(() => void refreshLibrary(), []);
  return (
    <Dialog title="Files" class="files" onClose={close}>
      <div class="halves">
        <section class="column">
          <h3>Your worlds</h3>
          <p class="aside">Each one saves itself as you play.</p>
          <ul class="games" aria-label="Your worlds">
            {library.value?.games.map((card) => (
              <Game key={card.game} card={card} />
            ))}
            {library.value?.strays.map((stray) => (
              <StrayFile key={stray.note} stray={stray} />
            ))}
          </ul>
        </section>
        <div class="column">
          <NewWorld />
          <Saves />
        </div>
      </div>
      <Notices />
    </Dialog>
  );
}

function Game({ card }: { card: GameCard }) {
  const [doubting, setDoubting] = useState(false);
  const name = card.title ?? titled(card.scenario);
  const which = `${name}, seed ${card.seed}`;
  async function forget(): Promise<void> {
    await request("forget", { game: card.game });
    await refreshLibrary();
    setDoubting(false);
  }
  return (
    <li class="row">
      <p class="grow">
        <span class="name">{name}</span> <span class="aside">seed {card.seed}</span>
        <br />
        <span class="aside">
          {doubting
            ? "Forget it? This can't be undone."
            : [
                clock(card.time),
                counted(card.population, "creature"),
                card.outcome !== "playing" && card.outcome,
                ago(Date.now() / 1000 - card.saved),
              ]
                .filter(Boolean)
                .join(" · ")}
        </span>
      </p>
      {card.game === game.value ? (
        <b class="aside">Playing now</b>
      ) : (
        <>
          <button
            type="button"
            class={doubting ? "danger" : undefined}
            aria-label={doubting ? undefined : `Continue ${which}`}
            onClick={doubting ? forget : () => join(card.game)}
          >
            {doubting ? "Yes, forget it" : "Continue"}
          </button>
          <button
            type="button"
            class="plain"
            aria-label={doubting ? undefined : `Forget ${which}`}
            onClick={() => setDoubting(!doubting)}
          >
            {doubting ? "Keep it" : "Forget"}
          </button>
        </>
      )}
    </li>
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

function NewWorld() {
  const scenarios = library.value?.scenarios ?? [];
  const [name, setName] = useState(setting.peek()?.scenario);
  const [seed, setSeed] = useState("");
  const [busy, setBusy] = useState(false);
  const scenario = scenarios.find((card) => card.name === name) ?? scenarios.at(0);
  async function start(event: Event): Promise<void> {
    event.preventDefault();
    const digits = seed.trim();
    if (!/^\d*$/.test(digits) || !Number.isSafeInteger(Number(digits))) {
      return refuse("A seed is a whole number of up to 15 digits, such as 42.");
    }
    if (!scenario || busy) return;
    setBusy(true);
    if (await enter("start", { scenario: scenario.name, seed: digits ? Number(digits) : null }))
      close();
    else setBusy(false);
  }
  return (
    <form class="column" aria-label="New world" onSubmit={start}>
      <h3>A new world</h3>
      <div class="pair">
        <Choice
          label="Scenario"
          value={scenario?.name ?? null}
          options={scenarios.map(({ name, challenge }) => [
            name,
            challenge ? `Challenge: ${challenge.title}` : titled(name),
          ])}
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
  async function chosen(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (file) await openSave(file);
    input.value = ""; // so that the same file can be chosen again
  }
  return (
    <section class="column saves">
      <h3>Keep or share</h3>
      <div class="pair">
        <a class="button" href={`api/games/${game.value}/save`} download>
          <Icon name="download" />
          Download save
        </a>
        <button type="button" onClick={() => picker.current?.click()}>
          <Icon name="upload" />
          Open a save
        </button>
      </div>
      <input ref={picker} type="file" hidden onChange={(event) => chosen(event.currentTarget)} />
    </section>
  );
}

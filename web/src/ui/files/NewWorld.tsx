import { useState } from "preact/hooks";
import { notice, setting } from "../../state";
import { titled } from "../../words";
import { Choice } from "../kit/Choice";
import { library } from "../library";
import { start } from "../travel";

export function NewWorld() {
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

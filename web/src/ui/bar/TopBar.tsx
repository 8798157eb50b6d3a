import "./bar.css";
import type { WorldInfo } from "../../net/protocol";
import { muted } from "../../sound/sound";
import { status, worldName } from "../../state";
import { counted, figure, plural, titled } from "../../words";
import { WorldName } from "../files/WorldName";
import type { IconName } from "../kit/drawings";
import { Icon, IconButton } from "../kit/Icon";
import { currentCard, library } from "../library";
import { visit } from "../navigation";
import { dialog, tab } from "../panels";

const GUILD_ICONS: IconName[] = ["leaf", "bone", "paw"];

export function TopBar({ world }: { world: WorldInfo }) {
  const isOthers = currentCard.value?.mine === false;
  return (
    <header class="bar">
      <div class="card row">
        <h1>Wildkin</h1>
        <nav class="row switch" aria-label="Worlds">
          {(["garden", "wild"] as const).map((name) => (
            <button
              type="button"
              class="plain"
              key={name}
              aria-pressed={world.scenario === name && !isOthers}
              onClick={() => visit(name)}
            >
              <Icon name={name} />
              {titled(name)}
            </button>
          ))}
        </nav>
        <div class="world" title={world.about}>
          <WorldName
            key={world.game}
            game={world.game}
            name={worldName.value}
            label="Rename this world"
          />
          <p class="aside">
            {isOthers && <b>{currentCard.value?.owner}'s · </b>}
            {world.challenge?.title ?? titled(world.scenario)} · <span>seed {world.seed}</span>
          </p>
        </div>
      </div>
      <div class="card row">
        <Counts world={world} />
        <IconButton
          icon={muted.value ? "silence" : "sound"}
          label={muted.value ? "Unmute" : "Mute"}
          onClick={() => (muted.value = !muted.value)}
        />
        {library.value?.host && (
          <button type="button" class="plain" onClick={() => (dialog.value = "class")}>
            <Icon name="charts" />
            <span class="spare">Class</span>
          </button>
        )}
        <button type="button" class="plain" onClick={() => (dialog.value = "files")}>
          <Icon name="files" />
          <span class="spare">Files</span>
        </button>
        <IconButton icon="help" label="Help" onClick={() => (dialog.value = "help")} />
      </div>
    </header>
  );
}

function Counts({ world }: { world: WorldInfo }) {
  if (!status.value) return null;
  const { population, eggs, guilds, score } = status.value;
  const kind = world.kinds.length === 1 ? titled(world.kinds[0].name) : "creature";
  return (
    <>
      <ul class="row counts" aria-label="Head counts">
        {world.role === "caretaker" ? (
          <>
            <Count icon="creature" count={population - eggs} of={kind} />
            <Count icon="egg" count={eggs} of="egg" />
          </>
        ) : (
          world.guilds.map((guild, index) => (
            <Count key={guild} icon={GUILD_ICONS[index]} count={guilds[index]} of={guild} />
          ))
        )}
      </ul>
      <button
        type="button"
        class="plain"
        aria-label={`Score: ${counted(score.points, "point")}`}
        title={score.rule}
        onClick={() => (tab.value = "goals")}
      >
        <Icon name="star" />
        {figure(score.points)}
      </button>
    </>
  );
}

function Count({ icon, count, of }: { icon: IconName; count: number; of: string }) {
  return (
    <li title={counted(count, of)}>
      <Icon name={icon} />
      <b>{figure(count)}</b> <span class="aside spare">{count === 1 ? of : plural(of)}</span>
    </li>
  );
}

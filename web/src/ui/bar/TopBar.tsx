import "./bar.css";
import type { WorldInfo } from "../../net/protocol";
import { muted } from "../../sound/sound";
import { DOORS, status, worldName } from "../../state";
import { counted, figure, titled } from "../../words";
import { WorldName } from "../files/WorldName";
import { Icon, IconButton } from "../kit/Icon";
import { currentCard, library } from "../library";
import { visit } from "../navigation";
import { dialog, tab } from "../panels";
import { Counts } from "./Counts";

export function TopBar({ world }: { world: WorldInfo }) {
  const isOthers = currentCard.value?.mine === false;
  return (
    <header class="bar">
      <div class="card row">
        <h1>Wildkin</h1>
        <nav class="row switch" aria-label="Worlds">
          {DOORS.map((name) => (
            <button
              type="button"
              class="plain"
              key={name}
              aria-pressed={world.scenario === name && !isOthers}
              onClick={() => visit(name)}
            >
              <Icon name={name} />
              <span>{titled(name)}</span>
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
        <Score />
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

function Score() {
  const score = status.value?.score;
  if (!score) return null;
  return (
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
  );
}

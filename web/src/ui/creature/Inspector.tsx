import "./creature.css";
import { h } from "preact";
import { iconUrl } from "../../art/icons";
import { featureParts } from "../../feature";
import { request } from "../../game";
import type { Brief, Death, Portrait, WorldInfo } from "../../net/protocol";
import { emit } from "../../playerEvents";
import { following, iconOf, selected } from "../../state";
import { capitalised, clock, generation, needLabel, percent, spaced, titled } from "../../words";
import { Avatar } from "../kit/Avatar";
import { Fold } from "../kit/Fold";
import { Icon, IconButton } from "../kit/Icon";
import { Meter } from "../kit/Meter";
import { NameField } from "../kit/NameField";
import { usePolled } from "../kit/polling";
import { goTo, showSpecies } from "../panels";
import { Family } from "./Family";
import { Genes } from "./Genes";
import { Personality } from "./Personality";
import { Roster } from "./Roster";
import { Why } from "./Why";

const INSPECT_MS = 350;

export function CreatureTab({ world }: { world: WorldInfo }) {
  const id = selected.value;
  return id === null ? <Roster /> : <Inspector key={id} id={id} world={world} />;
}

function showRoster(): void {
  selected.value = null;
  following.value = false;
}

function Inspector({ id, world }: { id: number; world: WorldInfo }) {
  const who = usePolled("inspect", { id }, INSPECT_MS);
  if (who === undefined) return null;
  if (who === null) {
    return (
      <div class="column">
        <p>There is no record of this creature at this moment. It may not have been born yet.</p>
        <button type="button" onClick={showRoster}>
          All creatures
        </button>
      </div>
    );
  }
  const infos = world.kinds.find(({ name }) => name === who.kind)?.genes ?? [];
  return (
    <div class="spread">
      <div class="column vitals">
        <Heading who={who} />
        {who.now && <Condition now={who.now} />}
        {featureParts("Vitals").map((Vitals) => h(Vitals, { who, world }))}
        {who.death && <DeathNote death={who.death} />}
      </div>
      <div>
        {who.why && (
          <Fold name="why" title="Why?" icon="why" onOpen={() => emit({ what: "asked why" })}>
            <Why why={who.why} world={world} />
          </Fold>
        )}
        {featureParts("Section").map((Section) => h(Section, { who, world }))}
        <Fold name="family" title="Family" icon="family">
          <Family who={who} />
        </Fold>
        {who.curves.length > 0 && (
          <Fold name="personality" title="Personality" icon="curve">
            <Personality who={who} />
          </Fold>
        )}
        {who.genes.length > 0 && (
          <Fold name="genes" title="Genes" icon="genes">
            <Genes who={who} infos={infos} />
          </Fold>
        )}
      </div>
    </div>
  );
}

function Heading({ who }: { who: Portrait }) {
  const { now, life_span } = who;
  const noun = who.look?.stance === "upright" ? titled(who.kind) : who.guild;
  const sort = who.sex ? `${who.sex} ${noun}` : noun;
  return (
    <header class="row heading">
      <Avatar look={who.look} size={92} egg={now?.stage === "egg"} gone={!now} />
      <div class="grow">
        <NameField name={who.name} onSave={(name) => request("rename", { id: who.id, name })} />
        <p class="aside">
          <button
            type="button"
            class="link"
            title="Its species"
            onClick={() => showSpecies(who.species)}
          >
            <bdi>{who.species_name}</bdi>
          </button>{" "}
          · generation {generation(who.generation)}
        </p>
        {now && (
          <p class="aside" title={life_span ? `It may live to ${clock(life_span)}` : undefined}>
            {now.stage === "egg"
              ? "An egg"
              : `${titled(now.stage)} ${sort}, aged ${clock(now.age)}`}
          </p>
        )}
        <div class="row">
          {now && (
            <button
              type="button"
              aria-pressed={following.value}
              onClick={() => (following.value = !following.value)}
            >
              <Icon name="follow" />
              Follow
            </button>
          )}
          <button type="button" aria-label="All creatures" onClick={showRoster}>
            <Icon name="list" />
            All
          </button>
        </div>
      </div>
    </header>
  );
}

/** From berry when nearly empty, through honey, to leaf when nearly met. */
function needColour(level: number): string {
  const end = level < 0.5 ? "berry" : "leaf";
  const strength = Math.min(1, 3.5 * Math.abs(level - 0.5));
  return `color-mix(in oklab, var(--${end}) ${percent(strength)}, var(--honey))`;
}

function Condition({ now }: { now: Brief }) {
  if (now.stage === "egg") return <p class="aside">Snug in its shell. It will hatch soon.</p>;
  return (
    <>
      <ul class="needs" aria-label="Needs">
        {now.needs.map(({ name, level }) => (
          <li key={name}>
            <span>{needLabel(name)}</span>
            <Meter label={needLabel(name)} share={level} colour={needColour(level)} />
            <span class="aside">{percent(level)}</span>
          </li>
        ))}
      </ul>
      <div class="doing">
        <p class="row">
          <img src={iconUrl(iconOf(now.pose))} alt="" />
          <span>{capitalised(now.plan[0] ?? spaced(now.action || now.pose))}</span>
        </p>
        <p class="row readiness" title={now.unready ?? undefined}>
          <img src={iconUrl("heart")} alt="" class={now.unready ? "faint" : undefined} />
          <span class={now.unready ? "aside" : undefined}>{now.unready ?? "Ready for a mate"}</span>
        </p>
      </div>
    </>
  );
}

function DeathNote({ death }: { death: Death }) {
  return (
    <p class="row doing">
      <Icon name="stone" />
      <span class="grow">
        Died at {clock(death.time)}, aged {clock(death.age)}. Cause: {spaced(death.cause)}.
      </span>
      <IconButton icon="follow" label="Go to where it died" onClick={() => goTo(death)} />
    </p>
  );
}

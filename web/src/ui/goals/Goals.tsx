import type { ScenarioCard, WorldInfo } from "../../net/protocol";
import { status } from "../../state";
import { counted, figure, titled } from "../../words";
import { Icon } from "../kit/Icon";
import { challenges, classicTitle, latestOf, library } from "../library";
import { start, visit } from "../navigation";
import { pass, passed } from "./progress";
import { stepsOf } from "./steps";

export function Goals({ world }: { world: WorldInfo }) {
  const sandboxes = library.value?.scenarios.filter(({ challenge }) => !challenge) ?? [];
  return (
    <div class="spread goals">
      <Score />
      <FirstSteps world={world} />
      <Challenges of="caretaker" playing={world.scenario} />
      <Challenges of="ecologist" playing={world.scenario} />
      <section>
        <h3>Free sandbox</h3>
        <p class="aside">Every tool, and no clock to beat.</p>
        <Sandboxes cards={sandboxes.filter(({ name }) => !classicTitle(name))} world={world} />
      </section>
      <section>
        <h3>The classics</h3>
        <p class="aside">Experiments from the textbook, to watch and to meddle with.</p>
        <Sandboxes cards={sandboxes.filter(({ name }) => classicTitle(name))} world={world} />
      </section>
    </div>
  );
}

function Sandboxes({ cards, world }: { cards: ScenarioCard[]; world: WorldInfo }) {
  return (
    <div class="wrap">
      {cards.map(({ name, about }) => {
        const title = classicTitle(name) ?? titled(name);
        return (
          <button
            type="button"
            key={name}
            title={about}
            aria-label={`Sandbox: ${title}`}
            aria-pressed={name === world.scenario}
            onClick={() => visit(name)}
          >
            {title}
          </button>
        );
      })}
    </div>
  );
}

function Score() {
  if (!status.value) return null;
  const { points, created, living, rule } = status.value.score;
  return (
    <section aria-label="Score">
      <div class="row">
        <Icon name="star" class="emblem" />
        <div>
          <h2>{counted(points, "point")}</h2>
          <p>
            {figure(created)} species created · {figure(living)} living
          </p>
        </div>
      </div>
      <p class="aside">{rule}</p>
    </section>
  );
}

function FirstSteps({ world }: { world: WorldInfo }) {
  const names = stepsOf(world).map(({ name }) => name);
  const left = names.filter((name) => !passed.value.includes(name));
  const retake = () => (passed.value = passed.value.filter((name) => !names.includes(name)));
  return (
    <section>
      <div class="row">
        <div class="grow">
          <h3>First steps</h3>
          <p class="aside">
            {names.length - left.length} of {names.length} behind you
          </p>
        </div>
        <button type="button" onClick={left.length ? () => pass(...left) : retake}>
          {left.length ? "Pass them all" : "Take them again"}
        </button>
      </div>
    </section>
  );
}

function Challenges({ of: role, playing }: { of: WorldInfo["role"]; playing: string }) {
  const listed = challenges.value.filter((challenge) => challenge.role === role);
  if (!listed.length) return null;
  return (
    <section>
      <h3>{titled(role)}'s challenges</h3>
      <ul>
        {listed.map(({ name, title, brief, minutes, won }) => {
          const going = latestOf(name);
          return (
            <li key={name} aria-label={title}>
              <button
                type="button"
                class="item"
                aria-pressed={name === playing}
                onClick={() => visit(name)}
              >
                <Icon name={won ? "done" : "undone"} />
                <span class="grow">
                  <b>{title}</b>
                  <span class="aside">
                    {" "}
                    · {going ? "under way" : won ? "won" : `${figure(minutes)} min`}
                  </span>
                  <span class="aside brief">{brief}</span>
                </span>
              </button>
              {going && (
                <button
                  type="button"
                  class="again"
                  title="The try that is under way stays in Files."
                  onClick={() => start(name)}
                >
                  Start over
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

import "./goals.css";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { WorldInfo } from "../../net/protocol";
import { isGuided, setting } from "../../state";
import type { IconName } from "../kit/drawings";
import { Icon, IconButton } from "../kit/Icon";
import { latestOf, nextChallenge } from "../library";
import { visit } from "../navigation";
import { follow, unfold } from "../panels";
import { ChallengeCard } from "./ChallengeCard";
import { justDone, pass, passed, wasRefused } from "./progress";
import { type Step, stepOnOffer, stepsOf } from "./steps";

const STUCK_MS = 25_000;
const PRAISE_MS = 4000;
const CHILD_PRAISE_MS = 20_000;
const CHILD_TILES = 7;

const declined = signal(false);

/** The one goal on offer. */
export function GoalCard() {
  const world = setting.value;
  if (!world) return null;
  if (world.challenge) return <ChallengeCard challenge={world.challenge} />;
  if (!isGuided(world)) return null;
  const step = stepOnOffer(passed.value, world);
  return (
    <section class="goal-place" aria-label="Goal" aria-live="polite">
      {justDone.value ? (
        <Praise key={justDone.value.step.name} {...justDone.value} />
      ) : step ? (
        <Offer key={step.name} step={step} world={world} />
      ) : (
        <NextChallenge />
      )}
    </section>
  );
}

interface CardProps {
  icon: IconName;
  title: string;
  text: string;
  keys?: string;
  hint?: string;
  children?: ComponentChildren;
}

function Card({ icon, title, text, keys, hint, children }: CardProps) {
  return (
    <div class={icon === "done" ? "card goal done" : "card goal"}>
      <div class="row">
        <Icon name={icon} class="emblem" />
        <div class="grow">
          <h2>{title}</h2>
          <p class="aside">{text}</p>
        </div>
        {children}
      </div>
      {keys && <p class="hint keys">{keys}</p>}
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}

function Offer({ step, world }: { step: Step; world: WorldInfo }) {
  const [here, steps] = [step.role === world.role, stepsOf(world)];
  const [stuck, setStuck] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setStuck, STUCK_MS, true);
    return () => clearTimeout(timer);
  }, []);
  const home = step.role === "caretaker" ? "garden" : "wild";
  const hint = here && (stuck || wasRefused.value) ? step.hint : undefined;
  return (
    <Card
      icon={step.icon}
      title={step.title}
      text={here ? step.how : `This is waiting in the ${home}.`}
      keys={here ? step.keys : undefined}
      hint={hint}
    >
      {!here && (
        <button type="button" class="primary" onClick={() => visit(home)}>
          Go there
        </button>
      )}
      <button
        type="button"
        class="stacked skip"
        aria-label="Pass this goal"
        onClick={() => pass(step.name)}
      >
        <span class="aside">
          {steps.indexOf(step) + 1} of {steps.length}
        </span>
        Pass
      </button>
    </Card>
  );
}

function Praise({ step, child }: { step: Step; child?: number }) {
  const moveOn = () => (justDone.value = null);
  useEffect(() => {
    // It waits for a player who has reached its button by keyboard.
    const timer = setInterval(
      () => document.querySelector(".goal :focus-visible") || moveOn(),
      child === undefined ? PRAISE_MS : CHILD_PRAISE_MS,
    );
    return () => clearInterval(timer);
  }, []);
  function meet(id: number): void {
    follow(id, CHILD_TILES);
    unfold("why", false);
    unfold("family");
    moveOn();
  }
  return (
    <Card icon="done" title={step.title} text={step.praise}>
      {child !== undefined && (
        <button type="button" class="primary" onClick={() => meet(child)}>
          Meet the child
        </button>
      )}
      <IconButton icon="next" label="Next goal" onClick={moveOn} />
    </Card>
  );
}

function NextChallenge() {
  const next = nextChallenge.value;
  if (!next || declined.value) return null;
  const what = latestOf(next.name)
    ? "Under way, just as you left it."
    : `A challenge for the ${next.role}.`;
  return (
    <Card icon="goals" title={next.title} text={`${what} This world will wait for you.`}>
      <button type="button" class="primary" onClick={() => visit(next.name)}>
        Take it on
      </button>
      <IconButton icon="close" label="Not now" onClick={() => (declined.value = true)} />
    </Card>
  );
}

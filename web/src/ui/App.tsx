import "./page.css";
import "./kit/kit.css";
import "./kit/controls.css";
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { featureParts } from "../feature";
import type { WorldInfo } from "../net/protocol";
import { covered, setting } from "../state";
import { Help } from "./bar/Help";
import { Notices, Warnings } from "./bar/Notices";
import { TopBar } from "./bar/TopBar";
import { TintLegend } from "./charts/Tint";
import { pollChronicle } from "./chronicle/entries";
import { Class } from "./class/Class";
import { listenToClicks } from "./clicks";
import { FoodWeb } from "./diagrams/FoodWeb";
import { TreeOfLife } from "./diagrams/TreeOfLife";
import { Files } from "./files/Files";
import { Ending } from "./goals/Ending";
import { GoalCard } from "./goals/GoalCard";
import { trackSteps } from "./goals/progress";
import { listenForJumps, listenToKeys } from "./keyboard";
import { Opening } from "./Opening";
import { watchEntering } from "./onEnter";
import { diagram, dialog } from "./panels";
import { SidePanel } from "./SidePanel";
import { pollSpecies } from "./species/list";
import { MarkedLegend } from "./species/Marked";
import { SkipCard, watchSkips } from "./time/Skip";
import { isSkipping } from "./time/speeds";
import { TimeBar } from "./time/TimeBar";
import { Rewound } from "./time/Undo";
import { Climate } from "./tools/Climate";
import { Toolbox } from "./tools/Toolbox";
import { ToolOptions } from "./tools/ToolOptions";

watchEntering();
trackSteps();
pollChronicle();
pollSpecies();
watchSkips();
listenToKeys();
listenToClicks();
listenForJumps();

export function App() {
  const world = setting.value;
  if (!world) return <Opening />;
  // The keys make each world's panels start afresh. Tab goes from the map to what lies on it, and
  // then to the panels in this order.
  return (
    <main class="layout">
      <OpenArea key={`window ${world.game}`} world={world} />
      <Toolbox world={world} />
      <SidePanel key={`side ${world.game}`} world={world} />
      <TimeBar world={world} />
      <TopBar world={world} />
      <Ending key={`ending ${world.game}`} world={world} />
      <Dialogs world={world} />
    </main>
  );
}

function Dialogs({ world }: { world: WorldInfo }) {
  if (dialog.value === "class") return <Class world={world} />;
  return dialog.value === "files" ? <Files /> : dialog.value === "help" ? <Help /> : null;
}

/** The part of the stage that the panels leave open. */
function OpenArea({ world }: { world: WorldInfo }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => {
      if (!target.isConnected) return;
      const { left, top, right, bottom } = target.getBoundingClientRect();
      covered.value = { left, top, right: innerWidth - right, bottom: innerHeight - bottom };
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="window" ref={box}>
      <div class="window-corner">
        <ToolOptions />
        <Climate />
      </div>
      <div class="window-middle">
        <Warnings />
        <SkipCard />
        {(world.challenge || !isSkipping.value) && <GoalCard />}
        {diagram.value === "web" && <FoodWeb world={world} />}
        {diagram.value === "tree" && <TreeOfLife />}
      </div>
      <div class="window-foot">
        {dialog.value !== "files" && dialog.value !== "class" && <Notices />}
        <TintLegend />
        {!diagram.value && <MarkedLegend />}
        {featureParts("Legend").map((Legend) => h(Legend, { world }))}
        <Rewound />
      </div>
    </div>
  );
}

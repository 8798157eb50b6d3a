import "./side.css";
import type { WorldInfo } from "../net/protocol";
import { titled } from "../words";
import { Charts } from "./charts/Charts";
import { Chronicle } from "./chronicle/Chronicle";
import { CreatureTab } from "./creature/Inspector";
import { Goals } from "./goals/Goals";
import { rove } from "./keyboard";
import { Icon, IconButton } from "./kit/Icon";
import { type Tab, tab } from "./panels";
import { SpeciesTab } from "./species/SpeciesTab";

const PAGES = {
  creature: CreatureTab,
  species: SpeciesTab,
  charts: Charts,
  chronicle: Chronicle,
  goals: Goals,
};
const TABS = Object.keys(PAGES) as Tab[];

export function SidePanel({ world }: { world: WorldInfo }) {
  const shown = tab.value;
  const Page = shown && PAGES[shown];
  return (
    <aside class={shown ? "card side" : "card side away"} aria-label="Notebook">
      <div class="side-head">
        <div role="tablist" aria-label="Pages" onKeyDown={(event) => rove(event)?.click()}>
          {TABS.map((name) => (
            <button
              type="button"
              role="tab"
              class="stacked"
              key={name}
              aria-selected={name === shown}
              tabIndex={name === (shown ?? TABS[0]) ? 0 : -1}
              onClick={() => (tab.value = name)}
            >
              <Icon name={name} />
              {titled(name)}
            </button>
          ))}
        </div>
        {shown && (
          <IconButton icon="next" label="Put the panel away" onClick={() => (tab.value = null)} />
        )}
      </div>
      {Page && (
        <div class="page" role="tabpanel" key={shown} aria-label={titled(shown)}>
          <Page world={world} />
        </div>
      )}
    </aside>
  );
}

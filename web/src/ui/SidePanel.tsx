import "./side.css";
import type { Setting } from "../net/protocol";
import { titled } from "../words";
import { Charts } from "./charts/Charts";
import { Chronicle } from "./chronicle/Chronicle";
import { CreatureTab } from "./creature/Inspector";
import { Goals } from "./goals/Goals";
import { Icon, IconButton } from "./kit/Icon";
import { type Tab, tab } from "./panels";

const PAGES = { creature: CreatureTab, charts: Charts, chronicle: Chronicle, goals: Goals };
const TABS = Object.keys(PAGES) as Tab[];
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function turnTab(event: KeyboardEvent, from: number): void {
  const turn = ARROWS[event.key];
  if (!turn) return;
  event.preventDefault();
  event.stopPropagation();
  tab.value = TABS[(from + turn + TABS.length) % TABS.length];
  document.getElementById(`tab-${tab.value}`)?.focus();
}

export function SidePanel({ world }: { world: Setting }) {
  const shown = tab.value;
  const Page = shown && PAGES[shown];
  return (
    <aside class={shown ? "card side" : "card side away"} aria-label="Notebook">
      <div class="side-head">
        <div role="tablist" aria-label="Pages">
          {TABS.map((name, index) => (
            <button
              type="button"
              role="tab"
              class="stacked"
              key={name}
              id={`tab-${name}`}
              aria-selected={name === shown}
              tabIndex={name === (shown ?? TABS[0]) ? 0 : -1}
              onClick={() => (tab.value = name)}
              onKeyDown={(event) => turnTab(event, index)}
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

import type { Link, SpeciesPage } from "../../net/protocol";
import { setting } from "../../state";
import { percent, titled } from "../../words";
import { Avatar } from "../kit/Avatar";
import { Icon } from "../kit/Icon";
import { showSpecies } from "../panels";
import { foodIcon, manner, notable } from "./links";
import { speciesOf } from "./list";

const MAX_ROWS = 6;

export function Diet({ page: { eats, eaten_by, species } }: { page: SpeciesPage }) {
  const lately = species.population ? " lately" : "";
  return (
    <>
      <Shares title="Eats" none={`Nothing${lately}.`} links={eats} side="prey" />
      <Shares title="Eaten by" none={`No one${lately}.`} links={eaten_by} side="eater" />
    </>
  );
}

interface Props {
  title: string;
  none: string;
  links: Link[];
  /** The end of each link that is listed. */
  side: "prey" | "eater";
}

function Shares({ title, none, links, side }: Props) {
  return (
    <div>
      <p class="aside">{links.length ? title : `${title}: ${none.toLowerCase()}`}</p>
      <ul class="shares" aria-label={title}>
        {notable(links)
          .slice(0, MAX_ROWS)
          .map((link) => {
            const other = speciesOf(link[side]);
            return (
              <li key={`${link[side]} ${link.food}`} class="row">
                {other ? (
                  <button type="button" class="item" onClick={() => showSpecies(other.id)}>
                    <Avatar look={other.look} size={30} gone={other.population === 0} />
                    <bdi>{other.name}</bdi>
                    <span class="aside">{manner(link)}</span>
                  </button>
                ) : (
                  <p class="row grow">
                    <Icon name={foodIcon(link.food, setting.value)} />
                    {titled(link.food ?? "others")}
                  </p>
                )}
                <b>{percent(link.share)}</b>
              </li>
            );
          })}
      </ul>
    </div>
  );
}

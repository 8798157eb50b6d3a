import { following, marked, markedMembers, selected } from "../../state";
import { figure } from "../../words";
import { Icon, IconButton } from "../kit/Icon";
import { followAll, stopFollowing, unmark } from "../panels";
import { speciesOf } from "./list";

export function isFollowingMarked(): boolean {
  return following.value && selected.value === null;
}

/** Says who has the pins on the map. */
export function MarkedLegend() {
  const group = marked.value;
  if (!group) return null;
  const total = markedMembers.value?.total;
  const on = isFollowingMarked();
  return (
    <section class="card row marked" aria-label="Marked on the map">
      <Icon name="pin" />
      <p class="grow">
        {group.ancestor !== undefined && "Descendants of "}
        <bdi class="name">
          {group.ancestor === undefined ? speciesOf(group.species)?.name : group.name}
        </bdi>{" "}
        <span class="aside">{total === 0 ? "none alive" : `${figure(total)} alive`}</span>
      </p>
      <button
        type="button"
        aria-pressed={on}
        onClick={() => (on ? stopFollowing() : followAll(group))}
      >
        <Icon name="follow" />
        Follow
      </button>
      <IconButton icon="close" label="Stop marking them" onClick={unmark} />
    </section>
  );
}

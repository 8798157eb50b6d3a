/** The page's address, which names its world. So a reload, a second tab or Back returns to it. */

/** `invite` is the secret in a link that another player has shared. */
export function namedWorld(): { game: string | null; invite: string | null } {
  const query = new URLSearchParams(location.search);
  return { game: query.get("world"), invite: query.get("invite") };
}

/** Each move to another world is a step that Back undoes. */
export function nameWorld(game: string): void {
  const [address, before] = [new URL(location.href), namedWorld().game];
  address.searchParams.set("world", game);
  address.searchParams.delete("invite");
  if (before && before !== game) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}

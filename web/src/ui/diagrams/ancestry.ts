import type { Species } from "../../net/protocol";

/**
 * The rows of the species tree: each species, then its descendants. If there are more than `most`,
 * the shortest-lived of the extinct are left out, and their descendants hang from an ancestor.
 */
export function treeRows(all: Species[], most: number): Species[] {
  const lasted = ({ appeared, extinct }: Species) => (extinct ?? Number.MAX_VALUE) - appeared;
  const living = all.filter(({ extinct }) => extinct === null).length;
  const kept = new Set(
    all.toSorted((a, b) => lasted(b) - lasted(a)).slice(0, Math.max(most, living)),
  );
  const byId = new Map(all.map((species) => [species.id, species]));
  function keptAncestor({ parent }: Species): number | null {
    const above = parent === null ? undefined : byId.get(parent);
    return !above ? null : kept.has(above) ? above.id : keptAncestor(above);
  }
  const rows = all
    .filter((one) => kept.has(one))
    .map((one) => ({ ...one, parent: keptAncestor(one) }));
  // The latest offshoot lies nearest its parent, so that no branches cross.
  function below(id: number | null): Species[] {
    const young = rows.filter(({ parent }) => parent === id);
    return (id === null ? young : young.reverse()).flatMap((one) => [one, ...below(one.id)]);
  }
  return below(null);
}

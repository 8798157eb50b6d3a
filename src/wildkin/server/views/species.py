"""Species: the list of them all, their food web, one's own page, and where its members are."""

from collections import Counter
from collections.abc import Generator
from typing import Any

import numpy as np

from wildkin.engine.codes import NONE, Flow
from wildkin.engine.dataframes import seconds
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.game.diets import DIET_MINUTES, staples
from wildkin.game.game import Game
from wildkin.lab.measures.why.record import ancestor_of, origin_of
from wildkin.lab.measures.why.species import why_species
from wildkin.records import food_web
from wildkin.records.species_history import mean_genes, totals_of
from wildkin.records.tables import cause_words
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.server.protocol.replies import (
    Ancestor,
    Eater,
    FoodWeb,
    GeneChange,
    GeneWhy,
    Link,
    Member,
    Members,
    Species,
    SpeciesPage,
    SpeciesWhy,
    Tally,
    Tree,
)
from wildkin.server.protocol.requests import GetMembers
from wildkin.server.views.creatures import looks

MAX_SPECIES = 200
MAX_EATERS = 30
MAX_MEMBERS = 30_000
MAX_SAMPLE = 500
_CROWD_TILES = 8  # the side of the squares among which the most crowded is found


def tree(game: Game) -> Tree:
    """Past the limit, the most numerous are kept, and then the latest."""
    engine = game.world.engine
    lineages, (samples, genes) = engine.lineages, game.world.journal.species.columns
    ids = np.sort(np.argsort(lineages["population"], kind="stable")[-MAX_SPECIES:])
    first = np.flatnonzero(samples["tick"] == 0)[:MAX_SPECIES]
    populations = np.bincount(lineages["kind"], lineages["population"], len(engine.names.kinds))
    return Tree(
        species=listed(game, ids),
        founders=_ancestors(game, samples["species"][first], 0, genes[first]),
        populations=populations.astype(int).tolist(),
    )


def web(game: Game) -> FoodWeb:
    engine = game.world.engine
    populations = engine.lineages["population"]
    ids = np.sort(np.argsort(-populations, kind="stable")[:MAX_EATERS])
    ids = ids[populations[ids] > 0]
    meals = food_web.meals(engine, game.world.journal.flows, DIET_MINUTES)
    levels = food_web.trophic_levels(meals, len(populations))
    return FoodWeb(
        species=[
            Eater(**dict(it), level=None if np.isnan(levels[it.id]) else levels[it.id])
            for it in listed(game, ids)
        ],
        links=links(engine, meals[np.isin(meals["species"], ids)]),
        minutes=DIET_MINUTES,
    )


def listed(game: Game, ids: Array) -> list[Species]:
    engine, journal = game.world.engine, game.world.journal
    names, guilds = game.species_names(ids), food_web.guilds(engine)
    meals = food_web.diets(engine, journal.flows, DIET_MINUTES)
    foods, hunting = staples(meals, engine.names.things), food_web.killers(meals)
    lineages = engine.lineages[ids]
    portraits = looks(engine, lineages["kind"], guilds[ids], engine.centres[ids])
    return [
        Species(
            id=id,
            name=names[id],
            kind=engine.names.kinds[it.kind],
            parent=_id_or_none(it.parent),
            appeared=seconds(engine, it.appeared),
            extinct=None if it.population else seconds(engine, it.extinct),
            merged_into=_id_or_none(it.merged_into),
            population=it.population,
            look=look,
            staple=foods.get(id),
            is_killer=id in hunting,
        )
        for id, it, look in zip(ids.tolist(), lineages, portraits, strict=True)
    ]


def _id_or_none(id: int) -> int | None:
    return None if id == NONE else int(id)


def page(game: Game, id: int) -> SpeciesPage:
    engine, journal = game.world.engine, game.world.journal
    if id >= len(engine.lineages):
        raise WildkinError(f"There is no species {id}, or it has yet to appear.")
    ids, state = np.array([id]), in_use(engine.state)
    (species,), (totals,) = listed(game, ids), totals_of(engine, ids)
    source, tick, then = ancestor_of(game.world, id, origin_of(game.world, id))
    (ancestor,) = _ancestors(game, np.array([source]), tick, then[None])
    now = mean_genes(engine, ids)[0]
    meals = food_web.meals(engine, journal.flows, DIET_MINUTES if species.population else np.inf)
    census = journal.logs["census"].columns[0]
    is_member = state.creatures["species"] == id
    members = state.creatures[is_member]
    ground = state.terrain[members["y"].astype(int), members["x"].astype(int)]
    deaths = state.flows[(state.flows["species"] == id) & (state.flows["flow"] == Flow.DEATH)]
    return SpeciesPage(
        species=species,
        ancestor=ancestor,
        genes=[
            GeneChange(name=name, then=before, now=after)
            for name, before, after in zip(engine.names.genes, then, now, strict=True)
            if not np.isnan(before + after)
        ],
        eats=links(engine, meals[meals["species"] == id]),
        eaten_by=links(engine, meals[meals["other"] == id]),
        habitat=_tallies(engine.names.terrain, ground, np.ones(len(ground))),
        generation=state.ancestry["generation"][is_member].mean() if len(members) else None,
        peak=census["population"][census["species"] == id].max(initial=species.population),
        births=totals["births"],
        deaths=_tallies(cause_words(engine), deaths["subject"], deaths["amount"]),
    )


def why(game: Game, id: int) -> SpeciesWhy:
    names = game.species_names(range(len(game.world.engine.lineages)))
    found = why_species(game.world, id, names=names)
    changes = [GeneWhy(gene=it.gene, verdict=it.verdict, text=it.text) for it in found.changes]
    return SpeciesWhy(text=str(found), changes=changes)


def _ancestors(game: Game, ids: Array, tick: int, genes: Array) -> list[Ancestor]:
    """Return these species as they were at a tick, when they had these mean genes."""
    engine, names = game.world.engine, game.species_names(ids)
    genomes = np.where(np.isnan(genes), engine.centres[ids], genes)
    kinds, guilds = engine.lineages["kind"][ids], food_web.guilds(engine)[ids]
    return [
        Ancestor(id=id, name=names[id], time=seconds(engine, tick), look=look)
        for id, look in zip(ids.tolist(), looks(engine, kinds, guilds, genomes), strict=True)
    ]


def links(engine: Engine, meals: Array) -> list[Link]:
    """Add up each eater's meals by plant or by prey, and list the largest first."""
    found: dict[tuple[int, str | None, int | None], Link] = {}
    foods = (*engine.names.things, None)
    for eater, flow, subject, other, energy in meals[
        ["species", "flow", "subject", "other", "amount"]
    ].tolist():
        prey = _id_or_none(other)
        food = foods[subject] if prey is None else None
        empty = Link(eater=eater, food=food, prey=prey, energy=0, killed=0)
        link = found.setdefault((eater, food, prey), empty)
        link.energy += energy
        link.killed += energy * (flow == Flow.KILL)
    return sorted(found.values(), key=lambda it: -it.energy)


def _tallies(words: Any, codes: Array, counts: Array) -> list[Tally]:
    """Two codes may share a word."""
    sums: Counter[str] = Counter()
    for code, count in enumerate(np.bincount(codes, counts).tolist()):
        sums[words[code]] += int(count)
    return [Tally(name=name, count=count) for name, count in sums.most_common() if count]


def members(game: Game, request: GetMembers) -> Generator[None, None, Members]:
    """Yields now and then, as an old creature's line takes long to trace."""
    line = None if request.ancestor is None else (yield from game.descendants(request.ancestor))
    rows: Any = in_use(game.world.engine.state).creatures
    wanted = np.ones(len(rows), bool)
    if request.species is not None:
        wanted &= rows["species"] == request.species
    if line is not None:
        wanted &= np.isin(rows["id"], line)
    ids, x, y = (rows[field][wanted] for field in ("id", "x", "y"))

    def member(row: int) -> Member:
        return Member(id=ids[row], x=round(float(x[row]), 1), y=round(float(y[row]), 1))

    return Members(
        total=len(ids),
        ids=ids[:MAX_MEMBERS].tolist(),
        sample=[member(row) for row in np.argsort(ids)[:: 1 + len(ids) // MAX_SAMPLE]],
        central=member(_central(x, y)) if len(ids) else None,
    )


def _central(x: Array, y: Array) -> int:
    """Return the place of the spot that is nearest the middle of the thickest crowd."""
    columns, rows = (x // _CROWD_TILES).astype(int), (y // _CROWD_TILES).astype(int)
    squares = rows * (columns.max() + 1) + columns
    crowd = squares == np.bincount(squares).argmax()
    return int(((x - x[crowd].mean()) ** 2 + (y - y[crowd].mean()) ** 2).argmin())

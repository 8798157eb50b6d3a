"""For each command, the arguments that suit a world as it is now, and some that suit none."""

import math
from functools import cached_property
from itertools import permutations

import numpy as np
import polars as pl
from hypothesis import strategies as st

from tests.arbitrary.scenarios import new_settings, numbers
from tests.staging import engine_of
from wildkin import commands as c
from wildkin.engine.codes import MatingBlocker
from wildkin.scenario.commands import BODY_CRITERIA
from wildkin.sim.mind.readiness import mismatch, readiness

ROLES = st.sampled_from(["threat", "prey", "food", "company", "ignored"])
WRONG = [math.nan, math.inf, -1, -1e-12, 0, 1e300, 2**63, True, None, "", "nothing", [], [[2]]]
WRONG += [{"nothing": 1}, {"size": math.nan}, {"hunger": 2}, np.zeros((2, 2, 2))]


def among(values):
    values = list(values)
    return st.sampled_from(values) if values else st.nothing()


def some_of(strategies):
    chosen = st.lists(among(strategies), max_size=3) if strategies else st.just([])
    return chosen.flatmap(lambda keys: st.fixed_dictionaries({k: strategies[k] for k in keys}))


def given(*parts, **fields):
    """Arguments by name. Each of `parts` is a strategy for several."""
    wholes = st.tuples(*parts, st.fixed_dictionaries(fields))
    return wholes.map(lambda dicts: {key: value for it in dicts for key, value in it.items()})


class Choices:
    """Strategies for what is in a world. One is empty if there is nothing of its sort."""

    def __init__(self, world):
        self.world, self.scenario, self.map = world, world.scenario, world.scenario.map

    @cached_property
    def everyone(self):
        return self.world.creatures().sort("id")

    def creature(self, *conditions, **values):
        return among(self.everyone.filter(True, *conditions, **values)["id"])

    def thing(self, held):
        tables = self.world.food(), self.world.objects()
        return st.one_of([among(table.filter(held=held)["id"]) for table in tables])

    def actor(self):
        return among(self.world.actors()["name"])

    def taker(self):
        return self.creature() | st.none()

    def length(self, low, high):
        return numbers(low, high).map(lambda tiles: tiles * self.map.scale)

    def in_units(self, column, line):
        left, top = self.map.origin
        return {"x": left + column * self.map.scale, "y": top + line * self.map.scale}

    def place(self):
        """Anywhere, the very edges too, or just where a creature is."""
        sides = (numbers(0, side - 1e-7) for side in (self.map.width, self.map.height))
        return st.builds(self.in_units, *sides) | among(self.everyone["x", "y"].to_dicts())

    def corner(self, room):
        """Of a square that is `room` tiles a side."""
        sides = (st.integers(0, side - room) for side in (self.map.width, self.map.height))
        return st.builds(self.in_units, *sides)

    def rectangle(self):
        side = st.none() | self.length(0.1, 8)
        return given(self.corner(8), width=side, height=side)

    def traits(self, kind):
        rules = self.scenario.biologies[kind]
        plain = {name: numbers(*gene.range) for name, gene in rules.genes.items() if not gene.loci}
        genes = some_of(plain)
        return given(genes=genes, needs=some_of(dict.fromkeys(rules.needs, numbers(0, 1))))

    def newcomer(self):
        kinds = among(self.scenario.kinds)
        return kinds.flatmap(
            lambda it: given(
                self.traits(it), kind=st.just(it), sex=self.sex(it), alleles=self.allele(it)
            )
        )

    def allele(self, kind):
        lone = (it for it in self.scenario.biologies[kind].loci.items() if it[1].count == 1)
        return among([{}, *({f"{name}_{it}": 1} for name, locus in lone for it in locus.alleles)])

    def sex(self, kind):
        return among([None, *["female", "male"] * self.scenario.biologies[kind].sexes.enabled])

    def alteration(self):
        creatures = among(self.everyone["id", "kind"].rows())
        return creatures.flatmap(lambda it: given(self.traits(it[1]), id=st.just(it[0])))


def _place_actor(the):
    guilds_and_kinds = dict.fromkeys(["grazer", "hunter", *the.scenario.kinds], ROLES)
    return given(
        the.place(),
        name=among(["wolf", "hare", "Zoë"]),
        role=ROLES | st.none() | some_of(guilds_and_kinds),
        radius=st.none() | the.length(0, 64),
        diet=among([None, "plants", "carrion", "prey"]),
    )


def _drop(the):
    partner = given(to=the.creature(held=False), alone=st.just(False))
    unnamed = given(to=st.none(), alone=st.booleans())
    return given(the.place(), unnamed | partner, id=the.creature(held=True))


def _breed(the):
    engine, tame = engine_of(the.world), the.everyone.filter(tameness=1, held=False)
    fit = (MatingBlocker.NOTHING, MatingBlocker.CONTENT)
    ready = [it for it in tame["id"] if readiness(engine, engine.row_of(it)) in fit]
    return among(
        {"id": first, "mate": second}
        for first, second in permutations(ready, 2)
        if not mismatch(engine, engine.row_of(first), engine.row_of(second))
    )


def _remove(the):
    kinds, species = among(the.scenario.kinds), among(the.world.species()["id"])
    chosen = given(id=the.creature()) | given(kind=kinds) | given(species=species)
    return given(st.just(dict.fromkeys(("id", "kind", "species"))), chosen)


def _cull(the):
    return (st.none() | among(the.scenario.kinds)).flatmap(lambda kind: _cull_of(the, kind))


def _cull_of(the, kind):
    genes = kind and the.scenario.biologies[kind].genes
    amount = given(share=numbers(0, 1)) | given(count=st.integers(0, 9))
    trait = given(
        by=among([*BODY_CRITERIA, *genes] if kind else the.scenario.criteria),
        first=among([None, "highest", "lowest", "random"]),
        above=st.none() | numbers(0, 1),
        below=st.none() | numbers(1.5, 100),
    )
    area = given(the.place(), width=the.length(1, 40), height=the.length(1, 40))
    return given(
        st.just(dict.fromkeys(list(c.Cull.model_fields)[1:])),
        amount | given(keep=st.integers(0, 60)),
        trait | given(),
        area | given(),
        kind=st.just(kind),
        sex=the.sex(kind) if kind else st.none(),
        guild=among([None, None, "grazer", "hunter"]),
        stage=among([None, None, "egg", "young", "adult"]),
        carcass=st.booleans(),
    )


def _join_pack(the):
    if "pack" not in the.everyone:
        return st.nothing()
    member = the.creature(pl.col("pack").is_not_null())
    return given(id=member, mate=member)


def _move_in(the):
    if "home" not in the.everyone:
        return st.nothing()
    tenants = the.everyone.drop_nulls("home")
    return given(id=among(tenants["id"]), home=among(tenants["home"]))


def _build_fence(the):
    def ends(start, east, south):
        far = {"to_x": start["x"] + east, "to_y": start["y"] + south}
        return start | far

    line = st.builds(ends, the.corner(8), the.length(1, 7), the.length(0, 7))
    return given(line, fence=among(the.scenario.fences))


def _set_elevation(the):
    sides, levels = st.integers(1, 8), st.lists(numbers(0, 1), min_size=1, max_size=3)
    return given(the.corner(8), elevation=st.builds(np.resize, levels, st.tuples(sides, sides)))


ARGUMENTS = {
    c.Spawn: lambda the: given(
        the.newcomer(), the.place(), count=st.integers(1, 50), age=st.none() | numbers(0, 1e6)
    ),
    c.Release: lambda the: given(the.place(), creature=the.creature().map(the.world.export)),
    c.Edit: Choices.alteration,
    c.Move: lambda the: given(the.place(), id=the.creature()),
    c.PickUp: lambda the: given(id=the.creature(held=False)),
    c.Drop: _drop,
    c.Remove: _remove,
    c.Cull: _cull,
    c.PickUpThing: lambda the: given(id=the.thing(held=False)),
    c.DropThing: lambda the: given(the.place(), id=the.thing(held=True), to=the.taker()),
    c.PlaceFood: lambda the: given(
        the.place(),
        food=among(the.scenario.foods),
        energy=st.none() | numbers(0.001, 1e6),
        to=the.taker(),
        bait=st.booleans(),
    ),
    c.PlaceObject: lambda the: given(the.place(), object=among(the.scenario.objects)),
    c.PlaceSpawner: lambda the: given(the.place(), spawner=among(the.scenario.spawners)),
    c.RemoveSpawners: lambda the: given(the.place(), radius=st.none() | the.length(0.1, 8192)),
    c.SetAbundance: lambda _: given(level=numbers(0, 10)),
    c.SetDate: lambda the: given(
        hour=numbers(0, 23.999) if the.scenario.time.day else st.nothing(),
        season=st.none() | among(the.scenario.seasons),
        day=st.none() | among([1] if the.scenario.seasons else []),
        year=st.none() | among([1, 3] if the.scenario.seasons else []),
    ),
    c.RaiseLand: lambda the: given(
        the.place(), amount=numbers(-1, 1), radius=st.none() | the.length(0.5, 256)
    ),
    c.SetSeaLevel: lambda _: given(level=numbers(0, 1)),
    c.PaintTerrain: lambda the: given(the.rectangle(), terrain=among(the.scenario.terrain)),
    c.SetElevation: _set_elevation,
    c.Block: Choices.rectangle,
    c.Unblock: Choices.rectangle,
    c.BuildFence: _build_fence,
    c.RemoveFences: Choices.rectangle,
    c.PlaceActor: _place_actor,
    c.RemoveActor: lambda the: given(name=the.actor()),
    c.Hurt: lambda the: given(
        id=the.creature(), amount=numbers(0, 1.5), by=the.actor() | st.none()
    ),
    c.MakeNoise: lambda the: given(
        the.place(), radius=st.none() | the.length(0, 8192), by=the.actor() | st.none()
    ),
    c.Harvest: lambda the: given(id=among(the.world.food()["id"]), energy=numbers(0, 1e6)),
    c.RemoveThing: lambda the: given(id=the.thing(held=False) | the.thing(held=True)),
    c.Tame: lambda the: given(id=the.creature(tameness=0), by=the.actor(), amount=st.just(1)),
    c.Stay: lambda the: given(id=the.creature(tameness=1)),
    c.Follow: lambda the: given(id=the.creature(tameness=1)),
    c.SetFree: lambda the: given(id=the.creature(tameness=1)),
    c.Breed: _breed,
    c.Feed: lambda the: given(id=the.creature(), energy=numbers(0, 1e6)),
    c.TakeControl: lambda the: given(id=the.creature(pl.col("stage") != "egg", controlled=False)),
    c.Steer: lambda the: given(
        the.place(), id=the.creature(controlled=True, held=False), pace=numbers(0, 4)
    ),
    c.GiveBack: lambda the: given(id=the.creature(controlled=True)),
    c.JoinPack: _join_pack,
    c.MoveIn: _move_in,
    c.Configure: lambda the: given(overrides=new_settings(the.scenario)),
}
# What gives a command something to act on.
OPENERS = {
    c.Drop: c.PickUp,
    c.DropThing: c.PickUpThing,
    c.Steer: c.TakeControl,
    c.GiveBack: c.TakeControl,
    c.RemoveActor: c.PlaceActor,
    c.Tame: c.PlaceActor,
    **dict.fromkeys((c.Stay, c.Follow, c.SetFree, c.Breed), c.Tame),
}


@st.composite
def spoiled(draw, arguments):
    """With one changed for the worse. A small number may be the id of one that is dead or unfit."""
    return arguments | {draw(among(arguments)): draw(among(WRONG) | st.integers(0, 60))}

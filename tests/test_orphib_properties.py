"""In a busy yard, whatever the settings and the hand do, the invariants hold and copies agree."""

from hypothesis import given, settings
from hypothesis import strategies as st

import wildkin
from tests.staging import YARD, split_every_stage
from wildkin.commands import (
    Configure,
    Drop,
    DropThing,
    Edit,
    Move,
    PaintTerrain,
    PickUp,
    PickUpThing,
    PlaceFood,
    RaiseLand,
    Remove,
    SetSeaLevel,
    Spawn,
)

BUSY = wildkin.load_scenario(
    YARD,
    {
        "map": {"width": 12, "height": 12, "sea_level": 0.1},
        "time.day": 7,
        "limits.population": 120,
        "spawners.tree.count": 2,
        "objects.ball.count": 3,
        "kinds.orphib": {"count": 40, "relative_age": [0, 0.5], "levels": [0, 1]},
        "kinds.fox": {"count": 2, "levels": [0, 0.5], "body": {"speed": 1}},
        "genes": {"life_span": {"range": [10, 60], "start": [30, 60]}, "coat": {"start": [0, 1]}},
        "genetics.mutation_rate": 0.3,
        "species": {"threshold": 0.05, "interval": 0.3, "least_members": 2},
        "mortality": {"interval": 1, "weight": 0.05},
        "body": {"upkeep": 5, "toughness": 3},
        "breeding.incubation": 1,
        "needs": {need: {"decay": 0.1} for need in ("rest", "fun", "social", "mating")},
        "actions": {action: {"duration": 0.6} for action in ("eat", "play", "talk", "mate")}
        | {"wander": {"pace": 1}, "flee": {"range": 1}},
    },
)
EXTREMES = {
    "mind.scorer": ["threshold", "utility"],
    "kinds.fox.mind.scorer": ["utility", "threshold"],
    "mind.best_of": [1, 2, 3],
    "mind.interval": [0.001, 0.5, 60],
    "mind.least_score": [0, 100],
    "mind.wait_interval": [0.001, 60],
    "mind.wait_decay": [0.001, 1],
    "mind.flee_persistence": [1, 10],
    "time.day": [0, 1e-9, 1e6],
    "body.speed": [0, 50],
    "body.metabolism": [0, 100],
    "body.starves": [True, False],
    "body.maturity": [0.001, 1],
    "eyes.omniscient": [False, True],
    "eyes.least_sight": [0, 64],
    "mortality.interval": [0, 0.001],
    "breeding.incubation": [0, 0.01, 0.1, 1e6],
    "breeding.free": [False, True],
    "breeding.consent": [True, False],
    "breeding.cost": [0, 1e6],
    "breeding.reserve": [0, 1],
    "breeding.beside": [0, 64],
    "genetics.mutation_size": [0, 10],
    "genetics.recombination": [0, 1],
    "genetics.shuffled": ["personality", "vision"],
    "species.threshold": [0.001, 1],
    "species.interval": [0.001, 1e6],
    "species.least_members": [1, 100],
    "species.confirmations": [1],
    "limits.species": [1, 3],
    "diet.least_taste": [0, 1],
    "objects.ball.offers": ["sleep", "play"],
    "actions.eat.exclusive": [False, True],
    "actions.mate.exclusive": [False, True],
    "actions.flee.bias": [-100, 0],
    "actions.talk.alertness": [0, 1],
    "actions.elope": [{"verb": "mate", "duration": 0, "bias": 0.5}],
    **{f"actions.{name}.duration": [0, 1e6] for name in ("eat", "play", "talk", "mate")},
    **{f"actions.{name}.reach": [0.05, 64] for name in ("play", "talk", "mate")},
    **{f"actions.{name}.patience": [0.1] for name in ("play", "talk", "mate")},
}
PAIRS = [(key, value) for key, values in EXTREMES.items() for value in values]
OVERRIDES = st.lists(st.sampled_from(PAIRS), min_size=1, max_size=8).map(dict)
PLACES = st.floats(0, 12, exclude_max=True)


def meddling(world):
    """A strategy for a few commands that the world will take."""
    tiles, everyone = st.integers(0, 9), world.creatures()
    choices = [
        st.tuples(st.builds(Configure, overrides=OVERRIDES)),
        st.tuples(st.builds(PaintTerrain, terrain=st.just("water"), x=tiles, y=tiles)),
        st.tuples(st.builds(SetSeaLevel, level=st.floats(0, 1))),
        st.tuples(st.builds(RaiseLand, x=PLACES, y=PLACES, amount=st.floats(-1, 1))),
    ]
    free, held = (everyone.filter(held=held)["id"].to_list() for held in (False, True))
    if free:
        ids = st.sampled_from(free)
        drops = st.builds(Drop, id=ids, x=PLACES, y=PLACES)
        choices += [
            st.tuples(st.builds(PickUp, id=ids)),
            drops.map(lambda drop: (PickUp(id=drop.id), drop)),
        ]
    if held:
        choices.append(st.tuples(st.builds(Drop, id=st.sampled_from(held), x=PLACES, y=PLACES)))
    if free or held:
        ids = st.sampled_from(free + held)
        choices += [
            st.tuples(st.builds(Move, id=ids, x=PLACES, y=PLACES)),
            st.tuples(st.builds(Remove, id=ids)),
            st.tuples(st.builds(PlaceFood, food=st.just("apple"), x=PLACES, y=PLACES, to=ids)),
        ]
        things = st.sampled_from([*world.objects()["id"], *world.food()["id"]])
        gifts = st.builds(DropThing, id=things, x=PLACES, y=PLACES, to=ids)
        choices.append(gifts.map(lambda gift: (PickUpThing(id=gift.id), gift)))
    return st.one_of(choices)


@settings(max_examples=25)
@given(OVERRIDES, st.integers(0, 2**63 - 1), st.data())
def test_the_invariants_hold_all_is_explained_and_copies_agree(
    tmp_path_factory, overrides, seed, data
):
    world = wildkin.World(BUSY, seed, overrides=overrides)
    for _ in range(8):
        world.step(data.draw(st.sampled_from([12, 1, 0, 30])))
        world.check()
        for command in data.draw(meddling(world)):
            world.apply(command)
            world.check()
    for creature in world.creatures()["id"][:40]:
        assert str(world.explain(creature)).endswith(".")
    world.save(path := tmp_path_factory.getbasetemp() / "yard.wildkin")
    copies = world.fork(), wildkin.load(path)
    for each in (world, *copies):
        each.step(30)
    assert {copy.digest() for copy in copies} == {world.digest()}


def test_two_threads_give_the_digest_of_one(monkeypatch):
    one, two = (wildkin.World(BUSY, 3, threads=threads) for threads in (1, 2))
    for world in (one, two):  # a cluster of its own, so that a species splits off
        world.apply(Spawn(kind="orphib", x=6, y=6, count=30, genes={"coat": 1}))
        for id in world.creatures().filter(kind="orphib")["id"][:40]:
            world.apply(Edit(id=id, genes={"coat": 0}))
    one.step(250)
    assert {"ate", "attacked", "talked", "hatched", "new_species"} <= set(one.events()["event"])
    threads_by_stage = split_every_stage(monkeypatch)
    two.step(250)
    assert {len(threads) for threads in threads_by_stage} == {2}
    assert two.digest() == one.digest()

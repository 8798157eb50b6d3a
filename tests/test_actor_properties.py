"""Whatever a host and the hand do between them, the invariants hold and copies agree."""

from hypothesis import given, settings
from hypothesis import strategies as st

import wildkin
from tests.staging import split_every_stage
from tests.test_orphib_properties import BUSY, OVERRIDES, PLACES, meddling
from wildkin.commands import (
    Feed,
    GiveBack,
    Hurt,
    PlaceActor,
    RemoveActor,
    Spawn,
    Steer,
    TakeControl,
)

FEELING = {"emotions.enabled": True, "calls.enabled": True, "knowledge.limited": True}
LIVELY = wildkin.load_scenario(BUSY, FEELING | {"eyes.omniscient": False})
CAST = {"wolf": "threat", "hare": "prey", "trough": "food", "friend": "company"}
ROLES = st.sampled_from([*CAST.values(), "ignored"])
HUNGRY = dict.fromkeys(LIVELY.needs, 1) | {"hunger": 0.1}


def peopled(seed, overrides=None, threads=1):
    world = wildkin.World(LIVELY, seed, overrides=overrides, threads=threads)
    for place, (name, role) in enumerate(CAST.items()):
        radius = 2 if role == "threat" else 8
        world.apply(PlaceActor(name=name, x=1 + 3 * place, y=6, role=role, radius=radius))
    return world


def hosting(world):
    """A strategy for a command of a host's that the world will take."""
    everyone, names = world.creatures(), world.actors()["name"].to_list()
    controlled = everyone.filter(controlled=True)
    choices = [
        st.builds(
            PlaceActor,
            name=st.sampled_from(list(CAST)),
            x=PLACES,
            y=PLACES,
            role=st.none() | ROLES | st.dictionaries(st.sampled_from(["fox", "grazer"]), ROLES),
            radius=st.sampled_from([None, 0, 1e-30, 3, 64]),
            diet=st.sampled_from([None, "plants", "prey"]),
        )
    ]
    if names:
        choices.append(st.builds(RemoveActor, name=st.sampled_from(names)))
    for command, creatures, details in (
        (Hurt, everyone, {"amount": st.floats(0, 1.5), "by": st.sampled_from([None, *names])}),
        (Feed, everyone, {"energy": st.floats(0, 200)}),
        (TakeControl, everyone.filter(everyone["stage"] != "egg", controlled=False), {}),
        (Steer, controlled.filter(held=False), {"x": PLACES, "y": PLACES, "pace": st.floats(0, 4)}),
        (GiveBack, controlled, {}),
    ):
        if len(creatures):
            ids = st.sampled_from(creatures["id"].to_list())
            choices.append(st.builds(command, id=ids, **details))
    return st.one_of(choices)


@settings(max_examples=12)
@given(OVERRIDES.filter(lambda o: "eyes.omniscient" not in o), st.integers(0, 99), st.data())
def test_the_invariants_hold_all_is_explained_and_copies_agree(
    tmp_path_factory, overrides, seed, data
):
    world = peopled(seed, overrides)
    for _ in range(5):
        world.step(data.draw(st.sampled_from([12, 1, 0, 30])))
        for _ in range(4):
            world.apply(data.draw(hosting(world)))
        world.check()
        for command in data.draw(meddling(world).filter(lambda c: "omniscient" not in str(c))):
            world.apply(command)
        world.check()
    for creature in world.creatures()["id"][:20]:
        assert str(world.explain(creature)).endswith(".")
    world.save(path := tmp_path_factory.getbasetemp() / "actors.wildkin")
    copies = world.fork(), wildkin.load(path)
    for each in (world, *copies):
        each.step(30)
    assert {copy.digest() for copy in copies} == {world.digest()}


def test_two_threads_give_the_digest_of_one(monkeypatch):
    one, two = (peopled(3, threads=threads) for threads in (1, 2))
    for world in (one, two):
        world.apply(PlaceActor(name="friend", x=10, y=6, role={"orphib": "company"}))
        world.apply(Spawn(kind="fox", x=4, y=6, needs=HUNGRY))
        world.apply(TakeControl(id=0))
        world.apply(Steer(id=0, x=11, y=11))
        world.apply(Hurt(id=1, amount=0.5, by="friend"))
    one.step(150)
    assert set(one.events()["actor"]) == {*CAST, None}
    split_every_stage(monkeypatch)
    two.step(150)
    assert two.digest() == one.digest()

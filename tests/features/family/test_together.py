"""Litters, parenting, packs and homes at once, among every other feature."""

import wildkin
from tests.staging import MENAGERIE, split_every_stage

FAMILY = {
    "breeding.litter": 2.5,
    "parenting.enabled": True,
    "pack": {"enabled": True, "members": 4},
    "home": {"enabled": True, "room": 3, "range": 6},
    "actions.shelter": {"verb": "shelter", "bias": 0.05},
    "actions.dig": {"verb": "dig", "bias": 0.2},
    "actions.defend": {"verb": "defend", "pace": 2},
    "kinds.vole.breeding.cost": 3,
}


def test_links_survive_threads_saves_and_the_moving_of_rows(tmp_path, monkeypatch):
    world = wildkin.World(MENAGERIE, 1, overrides=FAMILY)
    seen = set()
    for _ in range(19):
        world.step(10)
        world.check()
        creatures = world.creatures()
        seen |= {name for name in ("sheltered", "guarded", "owns_home") if creatures[name].any()}
        assert str(world.explain(creatures["id"][-1]))
    assert len(seen) == 3
    world.save(tmp_path / "a.wildkin")
    world.step(30)
    split_every_stage(monkeypatch)
    loaded = wildkin.load(tmp_path / "a.wildkin", threads=3)
    loaded.step(30)
    assert loaded.digest() == world.digest()
    after = (
        world.creatures()
        .drop_nulls("leader")
        .join(world.creatures(), left_on="leader", right_on="id")
    )
    assert len(after)
    assert (after["kind"] == after["kind_right"]).all()

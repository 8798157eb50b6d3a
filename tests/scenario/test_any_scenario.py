"""Whatever the scenario, the invariants hold and a saved copy goes on the same."""

from hypothesis import given
from hypothesis import strategies as st

import wildkin
from tests.arbitrary.scenarios import menageries, valleys


@given(valleys() | menageries(), st.integers(0, 2**63 - 1))
def test_a_world_stays_sound_is_explained_and_is_saved(tmp_path_factory, scenario, seed):
    world, path = wildkin.World(scenario, seed), tmp_path_factory.getbasetemp() / "any.wildkin"
    founders = world.population
    for ticks in (0, 1, 4, 25, 60):
        world.step(ticks)
        world.check()
    assert world.population == len(world.creatures())
    assert world.population >= founders - world.death_toll()["deaths"].sum()
    assert world.deaths()["cause"].null_count() == 0
    for creature in world.creatures()["id"][:10]:
        assert str(world.explain(creature)).endswith(".")
    world.save(path)
    loaded = wildkin.load(path)
    for each in (world, loaded):
        each.step(30)
    assert loaded.digest() == world.digest()

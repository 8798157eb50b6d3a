"""The native library has only the rows that the forecast asks for."""

import pytest

import wildkin
from tests.staging import MENAGERIE, engine_of
from wildkin.runtime.backend import kernel
from wildkin.sim import forecast as forecasting


@kernel
def forecast(model, state):
    return forecasting.forecast(model, state)


def forecasts_and_facts(world, ticks):
    """For each tick: the bounds on thinkers and couples, and how many there then were."""
    engine = engine_of(world)
    for _ in range(ticks):
        bounds, first = forecast(engine.model, engine.state), engine.counters.births
        world.step()
        births = world.births().tail(int(engine.counters.births - first))
        yield *bounds, engine.scratch.counts[0].thinkers, births["parent_a"].n_unique()


EAGER = {"map.width": 48, "map.height": 48, "actions.mate.exclusive": False}


@pytest.mark.parametrize(
    ("scenario", "overrides"),
    [
        (MENAGERIE, {}),
        ("wild", EAGER),
        ("wild", EAGER | {"actions.mate.duration": 0.1}),
        ("wild", EAGER | {"actions.mate.duration": 0.24}),
        ("wild", EAGER | {"actions.mate.exclusive": True}),
    ],
)
def test_no_tick_has_more_thinkers_or_couples_than_its_forecast(scenario, overrides):
    ticks = [*forecasts_and_facts(wildkin.World(scenario, 3, overrides=overrides), 300)]
    assert any(couples for *_, couples in ticks)
    for most_thinkers, most_couples, thinkers, couples in ticks:
        assert thinkers <= most_thinkers
        assert couples <= most_couples


def test_the_forecast_is_far_below_what_the_population_alone_allows():
    world = wildkin.World("wild", 3, overrides=EAGER)
    world.step(50)
    for thinkers, couples, *_ in forecasts_and_facts(world, 50):
        assert thinkers < world.population / 2
        assert couples < world.population / 10

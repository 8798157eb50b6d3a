"""What must hold of a change in mid-run, for every setting in the schema."""

from contextlib import suppress
from functools import cache

import numpy as np
import pytest

import wildkin
from tests.arbitrary.scenarios import LOCI, sexes, stature
from tests.arbitrary.settings import SETTINGS
from tests.staging import MENAGERIE, engine_of
from wildkin.commands import Configure, Hurt, PlaceActor
from wildkin.engine.state import in_use
from wildkin.runtime.tables import fields_of
from wildkin.scenario.fields import limits_of
from wildkin.scenario.loader import reconfigured

RULES = {
    "interventions": False,
    "infection": {"enabled": True, "first_cases": 0.3},
    "stomach.carriage": 1,
    "stomach.sickening_dose": 1,
    "breeding.interval": 5,
    "kinds.vole.breeding.interval": 10,
    "kinds.fox.count": 5,
    "kinds.vole.count": 40,
    "kinds.vole.levels": [0.05, 1],
    "kinds.vole.breeding.incubation": 3,
    "kinds.vole.breeding.consent": False,
    "foods.mushroom.per_1000_tiles": 250,
    "seasons.long": {"days": 100, "foods": {"berry": 1}},
    "seasons.short": {"days": 1},
    "kinds.fox.seasonal.breeding.long": 0.9,
    "kinds.fox.numbers.range": [4, 9],
    "kinds.fox.immigration": {"enabled": True, "unseen": 2},
    "kinds.fox.activity": {"enabled": True, "hours": 20},
    "kinds.fox.actions.doze": {"verb": "stay", "bias": -1},
    **LOCI,
    **stature("vole"),
    **sexes("vole"),
    "kinds.vole.genetics.ploidy": 2,
}
WAITS = (
    *("creatures.born", "creatures.fertile_from", "creatures.retry_from"),
    *("wounds.frightened_until", "things.stale_from", "voices.heeded_until"),
    *("guts.shuns_until", "guts.passes"),
)
PAST = ("history", "census", "births", "deaths", "events", "death_toll", "species")

# A body can't hold more than its size allows, nor a gene leave its range or break its ties.
RESHAPING = {
    *("body.size", "body.mass", "body.stores", "needs.law"),
    *("genes.range", "genes.budget", "genes.at_most"),
}
# These end plans or clear what creatures know, and a return doesn't bring either back.
FORGETTING = {
    *("actions.verb", "actions.diet", "actions.terrain", "actions.exclusive", "foods.diet"),
    *("objects.offers", "terrain.walkable", "air.cell"),
    *("knowledge.limited", "calls.enabled", "emotions.enabled", "infection.enabled"),
    *("parenting.enabled", "pack.enabled", "home.enabled"),
}
# What a world begins with is drawn by these, so it is already in the past at tick 0.
FOUNDING = {
    *("moving.way", "terrain.salt"),
    *("kinds.relative_age", "kinds.levels", "genes.start", "foods.energy", "terrain.walkable"),
    *("body.life_span", "body.maturity", "breeding.free", "breeding.consent", "breeding.reserve"),
    *("breeding.cost", "fungi.soil", "fungi.spread", "fungi.nourishment", "fungi.toxin"),
    *("breeding.sires", "infection.first_cases", "time.pace_of_life"),
    *("breeding.viability", "sexes.founding_males"),
}
# Their timers start at random, in whole ticks of the length that was then in force.
STAGGERED = {"spawners.interval": "spawners.next_drop", "mind.interval": "creatures.next_think"}
STAGGERED |= dict.fromkeys(FORGETTING, "creatures.next_think")  # with no plan, all think at once


def each(settings, quick=lambda setting: False):
    cases = [pytest.param(it, marks=() if quick(it) else pytest.mark.slow) for it in settings]
    return pytest.mark.parametrize("setting", cases, ids=str)


@cache
def scenario():
    return wildkin.load_scenario(MENAGERIE, RULES)


@cache
def lived_in():
    """With a wait of every sort under way, and a death by thirst behind it."""
    world = wildkin.World(scenario(), 2)
    for _ in range(100):
        live(world, 10)
        waiting = all((fields(world)[name] > world.tick).any() for name in WAITS)
        if waiting and "thirst" in world.death_toll()["cause"]:
            return world
    raise AssertionError("The rules of these tests no longer give such a moment.")


def live(world, ticks):
    """With a fright, which only a host can give."""
    world.step(ticks - 2)
    world.apply(PlaceActor(name="wolf", x=1, y=1))
    hatched = world.creatures().filter(health=1, stage="adult")["id"]
    world.apply(Hurt(id=hatched[0], amount=0.5, by="wolf"))
    world.step(2)


@cache
def change_of(setting):
    """Overrides that change it wherever a running world takes that, and those that undo them."""
    values, there = setting.values(scenario()), {}
    for key, value in list(values.items())[:: max(1, len(values) // 6)]:
        for other in setting.others(value, scenario()):
            with suppress(wildkin.WildkinError):
                reconfigured(scenario(), there | {key: other})
                there[key] = other
                break
    return there, {key: values[key] for key in there}


def configured(world, *changes):
    world = world.fork()
    for overrides in filter(None, changes):
        world.apply(Configure(overrides=overrides))
    return world


def fields(world):
    tables = in_use(engine_of(world).state)._asdict()
    return {
        name: values for table, rows in tables.items() for name, values in fields_of(rows, table)
    }


def differing(one, other):
    ours, theirs = fields(one), fields(other)
    return {
        name
        for name, values in ours.items()
        if values.shape != theirs[name].shape
        or not (
            np.allclose(values, theirs[name], rtol=1e-6, atol=1e-9)
            if values.dtype.kind == "f"
            else np.array_equal(values, theirs[name])
        )
    }


def test_a_configure_that_changes_no_rule_changes_nothing():
    assert configured(lived_in(), {"about": "The same."}).digest() == lived_in().digest()


@each(it for it in SETTINGS if str(it) not in RESHAPING | FORGETTING)
def test_a_change_that_is_undone_at_once_changes_nothing(setting):
    undone = configured(lived_in(), *change_of(setting))
    # The same health, counted from a later tick.
    changed = differing(undone, lived_in()) - {"wounds.wound", "wounds.wounded"}
    if str(setting) == "time.pace_of_life":  # at four times the pace, ages round to whole ticks
        born = (fields(world)["creatures.born"] for world in (undone, lived_in()))
        assert abs(np.subtract(*born)).max() < 4
        changed -= {"creatures.born", "counters.last_hatching"}  # which is the latest of those
        # Hunters' bodies shrink and grow again, and both are booked.
        books = [world.ledger() for world in (undone, lived_in())]
        assert np.isclose(*(it["imported"] - it["exported"] for it in books))
        changed -= {"counters.ledger.imported", "counters.ledger.exported"}
    assert not changed


@each(it for it in SETTINGS if str(it) not in RESHAPING | FOUNDING)
def test_a_change_at_the_start_gives_the_world_that_was_built_so(setting):
    there, _ = change_of(setting)
    changed = configured(wildkin.World(scenario(), 2), there)
    built = wildkin.World(scenario(), 2, overrides=there)
    # The terms of a feature that was turned off keep their columns, for earlier decisions.
    assert differing(changed, built) <= {STAGGERED.get(str(setting)), "terms"}
    assert not any(fields(world)["terms"].any() for world in (changed, built))


@each((it for it in SETTINGS if it.is_a_time), quick=lambda setting: True)
def test_no_wait_outlasts_the_setting_that_made_it_long(setting):
    there, back = change_of(setting)
    longest = dict.fromkeys(there, limits_of(setting.field)[1])
    world = configured(lived_in(), longest)
    live(world, 25)
    world, usual = configured(world, back), fields(lived_in())
    world.check()
    for name, values in fields(world).items():
        # The largest of a field grows with time and by chance, but not by this much.
        if values.size and (values.dtype == np.int64 or name == "spawners.next_drop"):
            assert name.endswith("offered") or values.max() <= 3 * usual[name].max() + 300, name
    assert engine_of(world).state.things["rot"].sum() > usual["things.rot"].sum() / 10


@each(SETTINGS, quick=lambda setting: setting.name in ("fatal", "day", "half_life", "healing"))
def test_a_change_leaves_the_past_and_the_present_moment_alone(setting):
    before, after = lived_in(), configured(lived_in(), change_of(setting)[0])
    after.check()
    for table in PAST:
        past = getattr(before, table)()
        if (table, str(setting)) == ("history", "infection.enabled"):
            past = past.drop("susceptible", "sick", "immune")  # shown only while it is on
        if (table, str(setting)) == ("history", "immigration.enabled"):
            past = past.drop("immigrants")  # likewise
        now = getattr(after, table)()
        if table == "species" and str(setting).startswith("diet."):
            past, now = past.drop("guild"), now.drop("guild")  # a label for its gut as it is now
        assert now.equals(past), table
    assert after.light == pytest.approx(before.light)
    assert after.date == pytest.approx(before.date)
    assert np.allclose(hatched(after)["id", "health"], hatched(before)["id", "health"])
    # A change of pace keeps the share of life that each has lived, to the nearest tick.
    slower = before.scenario.time.pace_of_life / after.scenario.time.pace_of_life
    ages = hatched(after)["age"], hatched(before)["age"] * slower
    assert np.allclose(*ages, atol=1e-8 if slower == 1 else 0.051)
    if str(setting) not in ("emotions.enabled", "emotions.faintest"):
        assert np.allclose(after.emotions()["intensity"], before.emotions()["intensity"])


def hatched(world):
    return world.creatures().filter(world.creatures()["stage"] != "egg")

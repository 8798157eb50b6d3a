"""Whatever the scenario and the commands, the invariants hold and a copy goes on the same."""

from hypothesis import given, settings
from hypothesis import strategies as st

import wildkin
from tests.staging import VALLEY
from wildkin import commands
from wildkin.scenario.settings import Section, limits_of

BASE = wildkin.load_scenario(VALLEY)
KINDS = list(BASE.kinds)


def numbers(low, high):
    return st.sampled_from([low, high]) | st.floats(low, high) | st.floats(low, min(high, low + 2))


def numeric_settings(prefix, section):
    """A strategy for each lone number under a section, read from the schema's own limits."""
    for name, field in type(section).model_fields.items():
        limits = limits_of(field)
        if limits and field.annotation in (float, float | str):
            yield f"{prefix}.{name}", numbers(*limits)
        elif limits and field.annotation is int:
            yield f"{prefix}.{name}", st.integers(*limits)


def settings_under(tables):
    found = {}
    for table in tables:
        content = getattr(BASE, table)
        rows = {"": content} if isinstance(content, Section) else content
        for name, row in rows.items():
            found |= numeric_settings(f"{table}.{name}".rstrip("."), row)
    return {key: values for key, values in found.items() if applies(key)}


def applies(key):
    """A setting that its row's verb or law doesn't use is refused."""
    try:
        wildkin.load_scenario(BASE, {key: 2 if key.endswith(("strain", "targets")) else 0.77})
    except wildkin.WildkinError as error:
        return "does nothing" not in str(error)
    return True


LAWS = settings_under(
    [
        "genetics",
        "body",
        "diet",
        "mind",
        "flocking",
        "comfort",
        "breeding",
        "eyes",
        "looks",
        "mortality",
    ]
)
ROWS = settings_under(["genes", "needs", "actions"])
LAND = {
    key: values
    for key, values in settings_under(["terrain", "foods"]).items()
    if "per_1000" not in key and not key.startswith("terrain.blocked.")
}


def bare_settings(tables):
    """The valley as a dict, with some of its genes, needs and actions taken out altogether."""
    scenario = BASE.model_dump()
    if "genes" in tables:
        scenario["body"] |= {"size": 1, "speed": 2, "sight": 8, "life_span": 40}
        for kind, diet in zip(KINDS, ("plants", "carrion", "prey"), strict=True):
            scenario["kinds"][kind] |= {"genes": {}, "diet": {diet: 1}}
        scenario["diet"] |= {"plants": 0, "carrion": 0, "prey": 0}
    if "needs" in tables:
        for action in scenario["actions"].values():
            action |= {"need": None, "fulfils": {}, "threshold": 0.5}
    return scenario | {table: {} for table in tables}


@st.composite
def scenarios(draw):
    missing = draw(st.just(()) | st.sets(st.sampled_from(["genes", "needs", "actions"])))
    rows = {key: values for key, values in ROWS.items() if key.split(".")[0] not in missing}
    if "needs" in missing:
        rows = {key: values for key, values in rows.items() if not key.endswith("threshold")}
    overrides = {
        "map.width": draw(st.integers(8, 30)),
        "map.height": draw(st.integers(8, 30)),
        "map.feature_size": draw(st.sampled_from([2, 12, 8192])),
        "map.sea_level": draw(st.sampled_from([0.15, 0, 0.6, 0.95])),
        "time.tick": draw(st.sampled_from([0.1, 1, 0.37, 0.001])),
        "mind.scorer": draw(st.sampled_from(["threshold", "utility"])),
        "time.day": draw(st.sampled_from([0, 5, 1e-300])),
        "mind.best_of": draw(st.integers(1, 3)),
        "comfort.rise": draw(st.sampled_from([5, 0.15])),
        "limits.births_and_deaths": draw(st.sampled_from([1000, 2])),
    }
    for kind in KINDS:
        founders = draw(st.sampled_from([12, 0, 1, 60]))
        overrides[f"kinds.{kind}"] = {"per_1000_tiles": 0, "count": founders}
    founders = sum(overrides[f"kinds.{kind}"]["count"] for kind in KINDS)
    overrides["limits.population"] = founders + draw(st.sampled_from([300, 1, 5]))
    for choices in (LAWS, rows):
        for key in draw(st.lists(st.sampled_from(list(choices)), max_size=8)) if choices else ():
            owner = draw(st.sampled_from(["", "", *(f"kinds.{kind}." for kind in KINDS)]))
            overrides[owner + key] = draw(choices[key])
    for key in draw(st.lists(st.sampled_from(list(LAND)), max_size=3)):
        overrides[key] = draw(LAND[key])
    if draw(st.booleans()):
        own = f"kinds.{draw(st.sampled_from(KINDS))}"
        overrides[f"{own}.needs.fun"] = {"law": "linear", "decay": 0.1, "fatal": "boredom"}
        overrides[f"{own}.actions.play"] = {"verb": "roam", "need": "fun", "fulfils": {"fun": 0.2}}
    return wildkin.load_scenario(wildkin.Scenario(**bare_settings(missing)), overrides)


def some_of(values):
    return st.fixed_dictionaries({}, optional=values)


def commands_for(world):
    scenario, ids = world.scenario, world.creatures()["id"].to_list()
    width, height = scenario.map.width, scenario.map.height
    place = {
        "x": st.floats(0, width, exclude_max=True),
        "y": st.floats(0, height, exclude_max=True),
    }
    traits = {
        "genes": some_of({name: numbers(*gene.range) for name, gene in scenario.genes.items()}),
        "needs": some_of({name: numbers(0, 1) for name in scenario.needs}),
    }
    food, terrain = st.sampled_from(list(scenario.foods)), st.sampled_from(list(scenario.terrain))
    roles = st.sampled_from(["threat", "prey", "food", "company"])
    choices = [
        st.builds(commands.PlaceActor, name=st.sampled_from("ab"), role=roles, **place),
        st.builds(commands.PlaceFood, food=food, energy=numbers(0.001, 1e6), **place),
        st.builds(
            commands.PaintTerrain,
            terrain=terrain,
            x=st.integers(0, width - 8),
            y=st.integers(0, height - 8),
            width=st.integers(1, 8),
            height=st.integers(1, 8),
        ),
    ]
    if room := scenario.limits.population - world.population:
        crowd = {"kind": st.sampled_from(KINDS), "count": st.integers(1, min(room, 50))}
        age = st.none() | numbers(0, 1e6)
        choices.append(st.builds(commands.Spawn, age=age, **crowd, **place, **traits))
    if ids:
        choices += [
            st.builds(commands.Edit, id=st.sampled_from(ids), **traits),
            st.builds(commands.Move, id=st.sampled_from(ids), **place),
            st.builds(commands.Remove, id=st.sampled_from(ids)),
            st.builds(commands.Hurt, id=st.sampled_from(ids), amount=numbers(0, 1)),
            st.builds(commands.Feed, id=st.sampled_from(ids), energy=numbers(0, 1e6)),
        ]
    return st.one_of(choices)


def try_to(world, command):
    """Only a wall may stand in a command's way, and then nothing changes."""
    before = world.digest()
    try:
        return world.apply(command)
    except wildkin.WildkinError as error:
        refusal = str(error)
    assert "is blocked" in refusal or "no land to stand on" in refusal
    assert world.digest() == before
    return []


def live(world, data, rounds):
    for _ in range(rounds):
        for _ in range(data.draw(st.integers(0, 3))):
            try_to(world, data.draw(commands_for(world)))
            world.check()
        world.step(data.draw(st.sampled_from([25, 1, 4, 60])))
        world.check()


@settings(max_examples=150)
@given(scenarios(), st.integers(0, 2**63 - 1), st.data())
def test_the_invariants_hold_and_everything_can_be_looked_at(scenario, seed, data):
    world = wildkin.World(scenario, seed)
    world.check()
    live(world, data, rounds=4)
    history = world.history().row(0, named=True)
    arrivals = sum(getattr(command, "count", 0) for _, command in world.commands())
    gone = world.death_toll()["deaths"].sum()
    assert world.population == len(world.creatures()) >= history["population"] + arrivals - gone
    assert world.deaths()["cause"].null_count() == 0
    for creature in world.creatures()["id"][:10]:
        assert str(world.explain(creature)).endswith(".")


@settings(max_examples=60)
@given(scenarios(), st.integers(0, 2**63 - 1), st.data())
def test_a_save_and_a_fork_resume_to_the_same_digest(tmp_path_factory, scenario, seed, data):
    world, path = wildkin.World(scenario, seed), tmp_path_factory.getbasetemp() / "any.wildkin"
    live(world, data, rounds=2)
    world.save(path)
    copies = world.fork(), wildkin.load(path)
    for each in (world, *copies):
        each.step(60)
    assert {copy.digest() for copy in copies} == {world.digest()}

"""Whatever is done to a world, in whatever order, it stays sound and every copy of it agrees.

For a long search with fresh seeds: pytest tests/test_state_machine.py --hypothesis-profile=long
"""

import math
import pickle
import re
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import wildkin
from tests.arbitrary.commands import ARGUMENTS, OPENERS, WRONG, Choices, among, spoiled
from tests.arbitrary.scenarios import menageries, valleys
from tests.forecasting import assert_within_declared, assert_within_forecast, rows_of
from tests.searching import assert_searchable
from tests.staging import MENAGERIE, engine_of
from wildkin import WildkinError
from wildkin import commands as c
from wildkin.game import timeline
from wildkin.game.timeline import Timeline
from wildkin.native.interface import ORDERS
from wildkin.world import simulation_of

SEEDS = st.integers(0, 2**63 - 1)
SORTS = st.lists(among(ARGUMENTS), min_size=1, max_size=5)
PHASES = "commands habitat index sense score choose move resolve metabolise lifecycle record"
LOGS = ("history", "census", "births", "deaths", "events")
TABLES = ("creatures", "food", "mushrooms", "objects", "actors", "spawners", "scent", "species")
TABLES += ("memories", "emotions", "calls", "death_toll", "food_web", "extinctions", "plants")
TABLES += ("genotypes", "haplotypes", "allele_frequencies")
# All that may stand in the way of arguments that suit the world.
OBSTACLES = re.compile(
    "is blocked|no land to stand on|nothing can stand|limits.population|^override"
    r"|pack\.(range|members)|lead a pack|of one kind|home\.(range|room)|is taken by|is not a home"
    "|is only for meat|docility is 0|A pack is all wild or has one owner"
)


def sway(view):
    """Gives scores of any size that can be stored."""
    luck = view.random()[view.options.creature]
    view.options.score += np.where(luck < 0.9, luck - 0.5, np.sign(luck - 0.95) * 1e38)


def shake(view):
    for name in view.columns:
        if name.startswith("need_") and view[name].flags.writeable:
            view[name] += np.where(view.random() < 0.02, 3 * view.random(1) - 1.5, 0)


def plague(view):
    """Keeps a column and a map, which decide the commands that it gives."""
    filth = view.state.setdefault("filth", np.zeros((30, 30), np.float32))
    np.add.at(filth, view.tiles(), 0.01)
    view["fever"] += filth[view.tiles()] * view.random()
    for id in view.ids[view["fever"] > 1]:
        view.apply(c.Hurt(id=id, amount=0.4))
    view["fever"] %= 1


SYSTEMS = {"sway": sway, "shake": shake, "plague": plague}


def assert_explained(world, ids):
    for id in ids:
        assert str(world.explain(id)).endswith(".")


def land_of(world):
    """All that a client keeps until a command says that it changes the land."""
    return world.terrain().tolist(), world.elevation().tolist(), world.spawners()["x", "y"].rows()


class Machine(RuleBasedStateMachine):
    """The world is driven through a timeline. Its copies are given the same ticks and commands."""

    def __init__(self, path):
        super().__init__()
        self.path, self.world = path, None

    @initialize(scenario=menageries() | valleys(), seed=SEEDS, ticks=among([20, 0]))
    def begin(self, scenario, seed, ticks):
        self.scenario, self.world = scenario, wildkin.World(scenario, seed)
        self.world.add_column("fever")
        self.systems = {}  # the tick at which each was added, and its phase
        self.copies = {}  # by how each was made
        self.start_timeline()
        self.step(ticks)

    def start_timeline(self):
        self.timeline, self.digests = Timeline(simulation_of(self.world)), {}

    @rule(ticks=among([1, 2, 12, 30]))
    def step(self, ticks):
        for _ in range(ticks):
            self.timeline.step()
        self.catch_up()

    @rule(ticks=st.floats(0, 12), whole_map=st.booleans())
    def advance(self, ticks, whole_map):
        area = None if whole_map else (2, 2, 9, 1002)
        frame = self.world.advance(ticks * self.scenario.time.tick, area, budget=math.inf)
        assert np.isfinite([frame.x, frame.y, frame.heading, frame.speed]).all()
        assert len(frame.id) == self.world.population or not whole_map
        self.catch_up()

    def catch_up(self):
        for copy in self.copies.values():
            copy.step(self.world.tick - copy.tick)

    @rule(sorts=SORTS, ticks=among([0, 1, 6]), data=st.data())
    def command(self, sorts, ticks, data):
        for sort in sorts:
            if arguments := self.arguments_for(sort, data.draw):
                refusal = self.attempt(sort(**arguments))
                assert not refusal or OBSTACLES.search(refusal)
        self.step(ticks)

    @rule(sorts=SORTS, data=st.data())
    def spoiled_command(self, sorts, data):
        """It is made without its checks, as model_copy would make it."""
        for sort in sorts:
            if arguments := self.arguments_for(sort, data.draw):
                self.attempt(sort.model_construct(**data.draw(spoiled(arguments))))

    def arguments_for(self, sort, draw):
        """None if the world has nothing for it to act on."""
        choices = ARGUMENTS[sort](Choices(self.world))
        for _ in range(8 if sort is c.Breed else 1):  # two must be tame, and fit for each other
            if not (choices.is_empty and sort in OPENERS):
                break
            if opening := self.arguments_for(OPENERS[sort], draw):
                self.attempt(OPENERS[sort](**opening))
            choices = ARGUMENTS[sort](Choices(self.world))
        return None if choices.is_empty else draw(choices)

    def attempt(self, command):
        """Returns the reason, if it is refused."""
        world = self.world
        before = world.digest(), world.commands(), world.scenario, len(world.events())
        land, rows = land_of(world), rows_of(engine_of(world))
        try:
            added = self.timeline.apply(command)
        except WildkinError as error:
            assert (world.digest(), world.commands(), world.scenario, len(world.events())) == before
            return str(error)
        world.check()
        assert_searchable(world)
        if type(command) in ORDERS:
            assert_within_declared(world, command, rows)
        assert command.changes_land or isinstance(command, c.Configure) or land_of(world) == land
        for copy in self.copies.values():
            assert copy.apply(command) == added
        return None

    @rule(name=among(SYSTEMS), phase=among(PHASES.split()))
    def add_system(self, name, phase):
        if name not in self.systems:
            phase = "score" if name == "sway" else phase
            self.systems[name] = self.world.tick, phase
            for world in (self.world, *self.copies.values()):
                world.add_system(SYSTEMS[name], after=phase)
            self.start_timeline()  # which records only ticks and commands
        self.step(3)

    @rule(phase=among(PHASES.split()))
    def a_system_that_fails_changes_nothing(self, phase):
        def faulty(view):
            shake(view)
            plague(view)
            view.apply(c.SetAbundance(level=0))
            view.state["filth"][0] = math.nan

        failing, control = self.world.fork(), self.world.fork()
        failing.add_system(faulty, after=phase)
        with pytest.raises(WildkinError, match="not finite"):
            failing.step()
        control.step()
        assert failing.digest() == control.digest()

    @rule(data=st.data())
    def save_and_load(self, data):
        self.any_copy(data).save(self.path)
        systems = {name: SYSTEMS[name] for name in self.systems}
        self.copies["loaded"] = wildkin.load(self.path, systems=systems)

    @rule(data=st.data(), pickled=st.booleans())
    def fork(self, data, pickled):
        world = self.any_copy(data)
        self.copies["forked"] = pickle.loads(pickle.dumps(world)) if pickled else world.fork()

    def any_copy(self, data):
        worlds = {"first": self.world, **self.copies}
        return worlds[data.draw(among(worlds), "from")]

    @rule(data=st.data(), between=st.booleans(), for_good=st.booleans())
    def rewind(self, data, between, for_good):
        """To a moment that was seen, or to any tick. Then back again, or on from there."""
        present = self.timeline.now
        if between:
            self.timeline.seek(data.draw(st.integers(self.timeline.first.tick, present.tick)))
        else:
            moment = data.draw(among(self.digests))
            self.timeline.seek(*moment)
            assert self.timeline.now == moment
            assert self.world.digest() == self.digests[moment]
        if for_good:
            self.timeline.drop_future()
            self.digests = {at: it for at, it in self.digests.items() if at <= self.timeline.now}
            self.copies = {"replayed": self.replay()}
        else:
            self.timeline.seek(*present)
            assert self.world.digest() == self.digests[present]

    def replay(self):
        """The world made again from its scenario, seed, systems and log."""
        again = wildkin.World(self.scenario, self.world.seed)
        again.add_column("fever")
        additions = [(tick, name) for name, (tick, _) in self.systems.items()]
        for tick, deed in sorted(additions + self.world.commands(), key=lambda it: it[0]):
            again.step(tick - again.tick)
            if isinstance(deed, str):
                again.add_system(SYSTEMS[deed], after=self.systems[deed][1])
            else:
                again.apply(deed)
        again.step(self.world.tick - again.tick)
        return again

    @invariant()
    def all_is_sound_and_agrees(self):
        world = self.world
        world.check()
        assert_searchable(world)
        assert_within_forecast(world, 2)
        ids = world.creatures()["id"]
        assert_explained(world, ids.sample(min(4, len(ids)), seed=world.tick))
        self.digests[self.timeline.now] = digest = world.digest()
        assert {how: it.digest() for how, it in self.copies.items()} == dict.fromkeys(
            self.copies, digest
        )

    def teardown(self):
        if self.world is None or sys.exception():
            return
        world = self.world
        assert_explained(world, world.creatures()["id"])
        self.copies["replayed"] = self.replay()
        self.step(15)
        self.all_is_sound_and_agrees()
        for name in (*TABLES, *LOGS):
            table = getattr(world, name)()
            for how, copy in self.copies.items():
                assert getattr(copy, name)().equals(table), f"{name} differ when {how}"


@pytest.fixture(scope="module")
def dry_menagerie():
    return wildkin.load_scenario(MENAGERIE, {"map.sea_level": 0})


@pytest.mark.parametrize("sort", c.COMMANDS.values())
def test_every_command_has_a_rule_and_no_wrong_value_does_harm(sort, dry_menagerie):
    machine = Machine(path=None)
    machine.begin(dry_menagerie, seed=1, ticks=5)
    arguments = machine.arguments_for(sort, lambda choices: find(choices, lambda _: True))
    assert {"command", *arguments} == set(sort.model_fields)
    machine.world.fork().apply(sort(**arguments))
    for key in arguments:
        refusals = [machine.attempt(sort.model_construct(**arguments | {key: it})) for it in WRONG]
        assert any(refusals)
    machine.step(5)
    machine.world.check()


@settings(max_examples=4, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_every_command_is_replayed_and_can_be_rewound_to(dry_menagerie, data):
    """A few random histories would leave some out."""
    machine = Machine(path=None)
    machine.begin(dry_menagerie, seed=1, ticks=5)
    for sort in c.COMMANDS.values():
        machine.command([sort], 0, data)
        machine.digests[machine.timeline.now] = machine.world.digest()
        machine.step(1)
    assert machine.replay().digest() == machine.world.digest()
    for moment, digest in list(machine.digests.items())[::4]:
        machine.timeline.seek(*moment)
        assert machine.world.digest() == digest


def test_any_history_leaves_a_sound_world_that_its_copies_agree_with(tmp_path, monkeypatch):
    monkeypatch.setattr(timeline, "CHECKPOINT_TICKS", 10)
    monkeypatch.setattr(timeline, "MAX_CHECKPOINTS", 5)
    runs = settings(max_examples=settings().max_examples // 5, stateful_step_count=30)
    run_state_machine_as_test(lambda: Machine(tmp_path / "any.wildkin"), settings=runs)

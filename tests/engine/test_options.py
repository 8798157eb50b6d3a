"""A tick's options are packed, and where they lie has no bearing on a world."""

import numpy as np
import pytest

import wildkin
from tests.staging import engine_of
from wildkin.commands import Block
from wildkin.engine.options import claim_slots, option_slots, own_run
from wildkin.runtime.tables import zeros

SMALL = {"map.width": 48, "map.height": 48}


def runs_of(scratch):
    return [option_slots(scratch, thinker) for thinker in range(scratch.counts[0].thinkers)]


def test_options_that_are_only_sensed_take_little_more_than_their_own_slots():
    world = wildkin.World("wild", seed=1, overrides=SMALL)
    world.step(40)
    runs = runs_of(engine_of(world).scratch)
    used = [slot for run in runs for slot in run]
    assert len(set(used)) == len(used) > 20
    assert max(used) < 1.1 * len(used)


def test_each_share_of_a_team_claims_slots_from_its_own_stretch_until_that_is_spent():
    world = wildkin.World("wild", seed=1, overrides=SMALL, threads=3)
    world.step(40)
    scratch, claimed = engine_of(world).scratch, [[], [], []]
    scratch.claimed_slots[:] = 0
    for _ in scratch.options[:: scratch.most_options]:
        for share, slots in enumerate(claimed):
            scratch.space.share[0] = share
            slots.extend(range(*claim_slots(scratch, 5)))
    assert all(slots == list(range(slots[0], slots[-1] + 1)) for slots in claimed)
    every = [slot for slots in claimed for slot in slots]
    assert every == sorted(set(every))
    assert 0.9 * own_run(scratch, 0) < len(every) <= every[-1] + 1 <= own_run(scratch, 0)


@pytest.mark.parametrize("packed", [0, 33], ids=["no packed slots", "too few"])
def test_a_world_takes_the_same_course_when_packed_slots_run_out(packed):
    roomy, tight = (wildkin.World("living-world", seed=1) for _ in range(2))
    engine, places = engine_of(tight), set()

    def leave_few(_):
        scratch = engine.scratch
        scratch.claimed_slots[0] = max(0, own_run(scratch, 0) - packed * scratch.most_options)

    def note_places(_):
        runs, limit = runs_of(engine.scratch), own_run(engine.scratch, 0)
        used = [slot for run in runs for slot in run]
        assert len(np.unique(used)) == len(used)
        places.update("packed" if run.start < limit else "own" for run in runs)

    tight.add_system(leave_few, after="index")
    tight.add_system(note_places, after="score")
    roomy.step(60)
    tight.step(60)
    assert places == ({"packed", "own"} if packed else {"own"})
    assert tight.digest() == roomy.digest()


def test_a_world_takes_the_same_course_if_nothing_borrows_the_options_memory(monkeypatch):
    def course():
        world = wildkin.World("living-world", seed=1, overrides=SMALL)
        world.add_system(lambda view: view.apply(Block(x=view.tick % 48, y=9)), after="sense")
        world.step(100)
        scratch = engine_of(world).scratch
        lists = scratch.rotted, scratch.killers, scratch.land.frontier
        return world.digest(), {np.may_share_memory(it, scratch.options) for it in lists}

    digest, shares = course()
    for module in ("scratch", "earthworks"):
        monkeypatch.setattr(f"wildkin.engine.{module}.borrowed", lambda _, *size: zeros(*size))
    assert shares == {True}
    assert course() == (digest, {False})

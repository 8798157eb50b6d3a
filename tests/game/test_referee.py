import polars as pl
import pytest

from tests.staging import meadow, spawn, valley
from wildkin import WildkinError
from wildkin.commands import Configure, Edit, PickUp, Remove, Spawn
from wildkin.game.referee import Referee, Verdict, readings, require_allowed
from wildkin.world import simulation_of

PAIR = {"about": "Keep two.", "measure": "count", "at_least": 2}


def challenge(aim=PAIR, **settings):
    table = {"title": "T", "role": "caretaker", "brief": "B", "minutes": 0.2, "hold": 3}
    return {"challenge": table | {"commands": ["spawn"], "aims": {"first": aim}} | settings}


def watch(referee, world, seconds):
    for _ in range(10 * seconds):
        world.step()
        referee.watch(simulation_of(world))
    return referee.verdict(simulation_of(world))


def pair(world):
    return [spawn(world, "grazer", x, 5) for x in (5, 15)]


HUNTERS, FAST = pl.col("guild") == "hunter", pl.col("gene_speed") > 2


@pytest.mark.parametrize(
    ("aim", "twin"),
    [
        ({"measure": "count", "guild": "hunter"}, HUNTERS.sum()),
        ({"measure": "count", "stage": "young"}, (pl.col("stage") == "young").sum()),
        ({"measure": "count", "gene": "speed", "above": 2}, FAST.sum()),
        (
            {"measure": "share", "kind": "grazer", "gene": "speed", "below": 2},
            (~FAST).filter(pl.col("kind") == "grazer").mean(),
        ),
        (
            {"measure": "mean", "guild": "hunter", "gene": "sight"},
            pl.col("gene_sight").filter(HUNTERS).mean(),
        ),
        ({"measure": "mean", "need": "thirst"}, pl.col("need_thirst").mean()),
        ({"measure": "generation"}, pl.col("generation").mean()),
        ({"measure": "species"}, pl.col("species").n_unique()),
        (
            {"measure": "species", "least_members": 20},
            (pl.col("species").unique_counts() >= 20).sum(),
        ),
    ],
)
def test_a_reading_agrees_with_the_table_of_creatures(aim, twin):
    low = {"sight": 6}.get(aim.get("gene"), 0)
    world = valley(challenge({"about": "A", "at_least": low, **aim}), seed=1)
    world.step(200)
    expected = world.creatures().select(twin).item()
    assert expected > 0
    assert readings(simulation_of(world))[0].value == pytest.approx(expected, rel=1e-5)


def test_a_mean_of_nobody_meets_no_aim():
    aim = {"about": "A", "measure": "mean", "need": "thirst", "at_most": 1}
    (reading,) = readings(simulation_of(meadow(challenge(aim))))
    assert (reading.value, reading.met) == (None, False)


def test_it_is_won_once_the_aims_have_held_unbroken():
    world, referee = meadow(challenge()), Referee()
    first, _ = pair(world)
    assert watch(referee, world, 3) == Verdict("playing", None, 2, 9, "")
    world.apply(Remove(id=first))
    assert watch(referee, world, 1).held == 0
    pair(world)
    assert watch(referee, world, 20) == Verdict("won", 8, 3, 4, "")


@pytest.mark.parametrize(
    ("settings", "late", "decided", "reason"),
    [
        ({}, False, 12, "still to do: Keep two."),
        ({}, True, 12, "before the aims had held for 3 seconds"),
        ({"aim": PAIR | {"vital": True}}, True, 1, "throughout: Keep two."),
        ({"commands": []}, True, 1, "Every creature has died"),
    ],
)
def test_a_loss_says_why(settings, late, decided, reason):
    world, referee = meadow(challenge(**settings)), Referee()
    watch(referee, world, 10)
    if late:
        pair(world)
    verdict = watch(referee, world, 10)
    assert (verdict.outcome, verdict.decided) == ("lost", decided)
    assert reason in verdict.reason


def test_a_rewound_world_is_judged_as_it_was_then_and_its_future_can_be_forgotten():
    world, referee = meadow(challenge()), Referee()
    first, _ = pair(world)
    then, earlier = watch(referee, world, 2), world.fork()
    won = watch(referee, world, 5)
    referee = Referee.model_validate_json(referee.model_dump_json())
    assert (referee.verdict(simulation_of(earlier)), won.outcome) == (then, "won")
    assert watch(referee, earlier.fork(), 5) == won
    referee.forget_after(earlier.tick)
    earlier.apply(Remove(id=first))
    assert watch(referee, earlier, 10).outcome == "lost"


def test_only_the_listed_commands_are_allowed_and_a_newcomer_can_not_be_designed():
    world, designed = meadow(challenge()), Spawn(kind="grazer", x=1, y=1, genes={"speed": 3})
    require_allowed(simulation_of(world), Spawn(kind="grazer", x=1, y=1))
    with pytest.raises(WildkinError, match=r'not allow "pick up"\. It allows: "spawn"'):
        require_allowed(simulation_of(world), PickUp(id=0))
    with pytest.raises(WildkinError, match="can't choose a newcomer's genes"):
        require_allowed(simulation_of(world), designed)
    require_allowed(simulation_of(meadow(challenge(commands=["spawn", "edit"]))), designed)


def test_a_challenge_can_not_be_made_easier_once_begun():
    with pytest.raises(WildkinError, match="challenge is fixed"):
        meadow(challenge()).apply(Configure(overrides={"challenge.minutes": 9}))


def test_a_sandbox_allows_everything_and_decides_nothing():
    world = meadow()
    require_allowed(simulation_of(world), Edit(id=0))
    assert (readings(simulation_of(world)), watch(Referee(), world, 2).outcome) == ([], "playing")

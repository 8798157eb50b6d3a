import wildkin
from tests.features.memory.test_knowledge import LIMITED, seen_and_left
from tests.staging import game_of, happened, spawn, yard
from wildkin.server.views.creatures import glance


def test_both_talkers_plans_have_the_news():
    world = yard(LIMITED | {"objects.ball.count": 0, "objects.bed.count": 0})
    teller, _ = seen_and_left(world, "orphib")
    listener = spawn(world, "orphib", 19.5, 15, social=0.45)
    game, steps = game_of(world), set()
    while happened(world, "talked").is_empty():
        for talker in (teller, listener):
            steps |= {
                (talker, step.split(" of the apple ")[0]) for step in glance(game, talker).plan
            }
        world.step()
        assert world.time < 10
    assert (teller, f"tell {game.name_of(listener)}") in steps
    assert (listener, f"hear from {game.name_of(teller)}") in steps


def test_only_a_callers_plan_starts_with_its_call():
    world = wildkin.World("living-world", 1, overrides={"map.width": 48, "map.height": 48})
    world.step(30)
    game, calls = game_of(world), world.calls()
    alarms = calls.filter((calls["call"] == "alarm") & (calls["time"] > world.time - 1.05))
    criers = {
        id for id in world.creatures()["id"] if "raise the alarm" in glance(game, id).plan[:1]
    }
    assert criers == set(alarms["id"]) != set()

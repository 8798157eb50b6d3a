import pytest

from tests.features.memory.test_knowledge import LIMITED, crave, seen_and_left
from tests.hosting import EVERYWHERE
from tests.staging import engine_of, happened, spawn, yard
from wildkin.server.protocol.requests import GetGossip
from wildkin.server.views import knowledge


def test_knowledge_has_its_sight_its_places_and_where_it_is_going():
    world = yard(LIMITED)
    orphib, _ = seen_and_left(world, "orphib")
    assert knowledge.knowledge(engine_of(world), orphib).seeking is None
    crave(world, orphib)
    world.step(12)
    known = knowledge.knowledge(engine_of(world), orphib)
    assert (known.sight, known.seeking.x, known.seeking.y) == (8, 3, 3)
    assert sorted(place.what for place in known.places) == sorted(world.memories()["what"])


@pytest.mark.parametrize("topics", [1, 0])
def test_the_remark_during_a_talk_is_what_the_listener_comes_to_know(topics):
    bare = {"objects.ball.count": 0, "objects.bed.count": 0}
    world = yard(LIMITED | bare | {"knowledge.topics": topics})
    teller, _ = seen_and_left(world, "orphib")
    listener, remarks = spawn(world, "orphib", 19.5, 15, social=0.45), set()
    while happened(world, "talked").is_empty():
        heard = knowledge.gossip(engine_of(world), GetGossip(ask="gossip", **EVERYWHERE)).remarks
        remarks |= {(each.speaker, each.listener, each.place.what) for each in heard}
        world.step()
        assert world.time < 10
    told = world.memories().filter("told").select("id", "what").rows()
    assert remarks == {(teller, *row) for row in told}
    assert remarks == ({(teller, listener, "apple")} if topics else set())


def test_the_protocol_answers_both(player):
    assert player.ask("knowledge", id=0)["places"] == []
    assert player.ask("gossip", **EVERYWHERE) == {"remarks": []}

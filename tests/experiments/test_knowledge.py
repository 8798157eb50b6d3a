import polars as pl

from wildkin.experiments.beyond import knowledge


def test_a_bite_ends_a_search():
    levels = {1: [0.7, 0.55, 0.5, 0.58, 0.54, 0.9], 2: [0.4, 0.3, 0.2]}
    looks = pl.DataFrame(
        [(id, level) for id, each in levels.items() for level in each],
        ["id", "need_hunger"],
        orient="row",
    )
    assert sorted(knowledge.searches(looks) / knowledge.LOOK) == [1, 2, 3]


def test_memory_shortens_the_search_and_gossip_spreads_the_news():
    memory, none = (
        knowledge.PART.arms[arm](1, seconds=240).measures
        for arm in (knowledge.MEMORY, knowledge.NO_MEMORY)
    )
    assert memory["search"] < none["search"]
    gossip, mute = (knowledge.spreading(1, topics, seconds=100).series for topics in (2, 0))
    assert gossip["informed"][-1] > mute["informed"][-1]

import polars as pl
import pytest

from wildkin.experiments import fauna
from wildkin.experiments.runs import Runs


def test_the_maps_have_the_same_lakes_and_contrasting_land():
    low, high = (fauna.world_on(name, 1).terrain() for name in fauna.MAPS)
    assert ((low == "water") == (high == "water")).all()
    assert min((low == "forest").mean(), (high == "tundra").mean()) > 0.65


def test_packed_and_unevolved_fauna_start_alike_in_all_but_their_genes():
    def start(pack):
        creatures = fauna.world_on("upland", 1, pack).creatures()
        lived = pl.col("age") / pl.col("gene_life_span")
        return creatures.filter(kind="grazer").select("x", "y", "need_hunger", lived), creatures

    evolved = fauna.evolve_fauna(fauna.world_on("lowland", 1), generations=1)
    (ours, packed), (theirs, unevolved) = start(evolved), start(None)
    assert packed["kind"].equals(unevolved["kind"])
    assert ours.to_numpy() == pytest.approx(theirs.to_numpy(), abs=0.002)
    assert not packed["gene_speed"].equals(unevolved["gene_speed"])


def test_only_those_born_since_release_are_descendants():
    assert set(fauna.transplant(fauna.UNEVOLVED, 1, minutes=0).measures.values()) == {0}
    later = fauna.transplant("upland", 1, generations=1, minutes=1).measures
    assert 0 < later["alive_upland"] <= later["born_upland"]


@pytest.mark.parametrize(
    ("at_home", "abroad", "unevolved", "verdicts"),
    [
        (9, 5, 7, ["holds"] * 5),
        (9, 9, 7, ["fails", "holds", "fails", "holds", "fails"]),
        (None, 5, 7, ["fails"] * 5),
    ],
)
def test_a_claim_needs_a_maps_own_fauna_to_leave_more(at_home, abroad, unevolved, verdicts):
    alive = {
        "lowland": (at_home, abroad),
        "upland": (abroad, at_home),
        "unevolved": (unevolved,) * 2,
    }
    rows = [
        {"arm": source, "seed": seed, "alive_lowland": low, "alive_upland": high}
        for source, (low, high) in alive.items()
        for seed in range(6)
    ]
    claims = fauna.REPRODUCTION.claims(Runs(pl.DataFrame(rows), pl.DataFrame()))
    assert [claim.ruling.verdict for claim in claims] == verdicts

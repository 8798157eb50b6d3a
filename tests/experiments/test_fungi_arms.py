import polars as pl
import pytest

from wildkin import World
from wildkin.experiments.beyond import fungi


@pytest.mark.parametrize(
    ("arm", "low", "high"), [(fungi.GRAZED, 0.28, 0.5), (fungi.UNGRAZED, 0, 0.25)]
)
def test_with_no_mutation_the_toxic_strains_win_only_where_they_are_grazed(arm, low, high):
    strains = {"fungi.toxin": [0, 0.5], "fungi.mutation_size": 0}
    world = World(fungi.GLADE, 1, overrides=fungi.ARMS[arm] | strains)
    world.run(6)
    assert low < world.mushrooms()["gene_toxin"].mean() < high


@pytest.mark.parametrize(("toxin", "pays"), [(0.5, True), (0, False)])
def test_with_no_mutation_the_tolerant_win_only_among_toxic_mushrooms(toxin, pays):
    fixed = {"fungi.toxin": [toxin, toxin], "fungi.frozen": ["toxin"], "genetics.mutation_rate": 0}
    world = World(fungi.GLADE, 1, overrides=fixed | {"genes.tolerance.start": [0, 0.6]})
    world.run(6)
    assert (world.creatures()["gene_tolerance"].mean() > 0.3) == pays


def test_all_arms_start_alike_and_the_frozen_keep_their_founders_toxin():
    runs = {arm: fungi.glade(1, arm, minutes=4) for arm in fungi.ARMS}
    assert len({run.series["mushrooms", "toxin"].row(0) for run in runs.values()}) == 1
    assert runs[fungi.FROZEN].series.select(pl.col("toxin").is_between(0.14, 0.16).all()).item()
    assert runs[fungi.UNGRAZED].measures["tolerance"] is None

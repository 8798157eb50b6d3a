"""Systems read the model, and never the scenario that it was built from."""

import wildkin
from tests.staging import engine_of
from wildkin.commands import Spawn

# So that the rarer paths run too: infection, a shuffled group, and a species that splits.
RULES = {
    **{"map.width": 48, "map.height": 48, "infection.enabled": True},
    **{"genes.size.group": "control", "genetics.shuffled": "control"},
    "species": {"interval": 1, "least_crosses": 0},
}


def test_a_world_runs_the_same_with_no_scenario_to_read():
    usual = wildkin.World("living-world", 1, overrides=RULES)
    grazer = usual.creatures().filter(kind="grazer").row(0, named=True)
    genes = usual.scenario.biologies["grazer"].genes
    extreme = {name: gene.range[1] for name, gene in genes.items() if not gene.budget}
    usual.apply(Spawn(kind="grazer", x=grazer["x"], y=grazer["y"], count=20, genes=extreme))
    bare = usual.fork()
    scenario = vars(engine_of(bare)).pop("scenario")
    usual.step(600)
    bare.step(600)
    engine_of(bare).scenario = scenario
    assert bare.digest() == usual.digest()
    assert {"born", "died", "new_species"} <= set(bare.events()["event"])

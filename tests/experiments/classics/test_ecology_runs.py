from tests.experiments.classics.short_runs import assert_every_claim_has_a_value
from wildkin.experiments.classics import cycles, enrichment, gause, holling, islands


def test_a_short_run_of_each_has_a_value_for_every_claim(monkeypatch):
    modules = {holling: 2, cycles: 8, enrichment: 2, gause: 2, islands: 5}
    for module in modules:
        monkeypatch.setattr(module, "SETTLING", 1)
    lengths = {module: {"minutes": minutes} for module, minutes in modules.items()}
    assert_every_claim_has_a_value(monkeypatch, lengths)

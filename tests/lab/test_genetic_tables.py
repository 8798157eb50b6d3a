"""What a run and a sweep keep of a world's genetics."""

import polars as pl

import wildkin
from tests.cli.conftest import _in_a_folder_with_a_tiny_scenario, cli
from tests.lab.sweep.conftest import ran
from tests.staging import DIPLOIDS

__all__ = ["_in_a_folder_with_a_tiny_scenario", "cli", "ran"]


def test_a_runs_folder_has_every_haplotype_and_count_whatever_memory_holds(cli):
    limits = "--set=limits.births_and_deaths=20", "--set=limits.history=4"
    cli("run", str(DIPLOIDS), "--seed=1", "--ticks=60", "--out=out", *limits)
    cli("run", "out/world.wildkin", "--ticks=60", "--out=out")
    world = wildkin.World(DIPLOIDS, 1)
    world.step(120)
    assert len(world.births()) > 20
    assert world.history()["inviable_young"][-1]
    assert pl.read_parquet("out/haplotypes.parquet").equals(world.haplotypes(ever=True))
    assert pl.read_parquet("out/allele_frequencies.parquet").equals(world.allele_frequencies())


def test_a_sweep_varies_and_measures_an_alleles_frequency(ran):
    vary = {"loci.coat.frequencies.dark": [0, 1]}
    plain = {"interventions": []}
    runs = wildkin.sweep(DIPLOIDS, vary, overrides=plain, replicates=1, minutes=0, out="out").runs
    assert runs["frequency_coat_dark"].to_list() == [0, 1]

import json
import pickle
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import wildkin
from tests.cli.conftest import _in_a_folder_with_a_tiny_scenario, cli, refused
from tests.food_chain import chain
from tests.staging import happened, meadow, spawn
from wildkin.commands import Spawn
from wildkin.lab.balance import running
from wildkin.lab.balance.results import Balance
from wildkin.lab.balance.trial import follow
from wildkin.world import simulation_of

__all__ = ["_in_a_folder_with_a_tiny_scenario", "cli", "refused"]


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    class Here:
        def results(self, jobs):
            for key, job in reversed(list(jobs)):
                yield key, pickle.loads(pickle.dumps(job))()

    monkeypatch.setattr(running, "Processes", lambda _: Here())


def followed(world, seconds):
    outcome = follow(simulation_of(world), world.scenario.ticks(seconds))
    return Balance("meadow", seconds, {world.seed: outcome})


def row(results, kind):
    return results.runs.filter(kind=kind).row(0, named=True)


def words(results):
    return " ".join(str(results).split())


def ageing(world):
    """A grazer that dies of old age in 5 seconds."""
    return spawn(world, "grazer", 5, 5, {"life_span": 10}, age=5)


def test_figures_match_a_count_of_every_tick_though_the_logs_are_thinned():
    short = {f"limits.{log}": 16 for log in ("history", "census", "births_and_deaths")}
    results = wildkin.balance("tiny.toml", minutes=0.7, seeds=1, seed=3, overrides=short)
    world, heads = wildkin.World("tiny.toml", 3), []
    for _ in range(420):
        heads.append(world.population)
        world.step()
    heads.append(world.population)
    vole = row(results, "vole")
    quantiles = np.quantile(heads, [0, 0.05, 0.5, 0.95, 1], method="inverted_cdf").tolist()
    assert [vole[it] for it in ("least", "low", "usual", "high", "greatest")] == quantiles
    assert vole["births"] == len(world.births()) > 16
    assert (vole["lasted"], vole["immigrants"], vole["world_greatest"]) == (True, 0, max(heads))
    assert vole["generations"] == pytest.approx(world.creatures()["generation"].mean(), abs=0.01)
    died = dict(world.deaths()["cause"].value_counts().rows())
    assert dict(results.causes.select("cause", "deaths").rows()) == died
    assert results.diets["energy"].sum() == pytest.approx(world.food_web()["energy"].sum())


def test_a_kind_that_is_hunted_out_is_lost_to_its_killer():
    world = meadow({"actions.flee.range": 0})
    spawn(world, "grazer", 5, 5, {"speed": 0})
    spawn(world, "hunter", 6, 5, hunger=0.1)
    results = followed(world, 10)
    grazer = row(results, "grazer")
    assert (grazer["lasted"], grazer["cause"], grazer["killer"]) == (False, "hunted", "hunter")
    assert grazer["lost"] == pytest.approx(world.deaths()["time"][0] + 0.1)
    assert "Lost killed by hunters, and never bred: in seed 0" in words(results)
    assert "hunter Lived on grazer kills 100%" in words(results)
    assert "scavenger Absent" in words(results)


def test_a_kind_that_dies_of_age_is_lost_for_want_of_births():
    world = meadow()
    ageing(world)
    results = followed(world, 6)
    assert row(results, "grazer")["cause"] == "too_few_births"
    assert "Lost never bred: in seed 0" in words(results)
    assert "0 births and 1 death: old age 100%" in words(results)


def test_meals_are_told_apart_by_source():
    world, *_ = chain()
    shares = followed(world, 0.1).summary().select("kind", "plants", "carrion", "kills").rows()
    assert shares == [("grazer", 1, 0, 0), ("scavenger", 0, 1, 0), ("hunter", 0, 0, 1)]


@pytest.mark.parametrize(("seconds", "is_lost"), [(3, False), (6, True)])
def test_a_restocked_kind_has_not_lasted_by_itself(seconds, is_lost):
    two = {"minute": seconds / 60, "command": "spawn", "kind": "grazer", "x": 9, "y": 9, "count": 2}
    world = meadow({"interventions": [two]})
    ageing(world)
    results = followed(world, 7)
    grazer = row(results, "grazer")
    assert (grazer["lasted"], grazer["immigrants"], grazer["population"]) == (False, 2, 2)
    assert (grazer["lost"] is not None, grazer["least"]) == (is_lost, 1 - is_lost)
    assert "Immigrants 2 in seed 0" in words(results)


@pytest.mark.parametrize("founders", [0, 1])
def test_immigration_is_counted_even_if_it_brings_a_kinds_first(founders):
    rules = {"count": founders, "numbers": {"range": [2, 9]}, "immigration": {"enabled": True}}
    world = meadow({"kinds.grazer": rules})
    grazer = row(followed(world, 3), "grazer")
    assert (grazer["lasted"], grazer["founders"]) == (False, founders)
    assert grazer["immigrants"] == len(happened(world, "immigrated")) == 2


def test_a_loss_is_seen_though_newcomers_come_in_the_same_tick():
    def restock(view):
        if not len(view.ids):
            view.apply(Spawn(kind="grazer", x=9, y=9))

    world = meadow()
    ageing(world)
    world.add_system(restock, after="lifecycle")
    grazer = row(followed(world, 6), "grazer")
    assert (grazer["cause"], grazer["immigrants"], grazer["least"]) == ("too_few_births", 1, 0)


def test_a_kind_that_an_intervention_introduces_can_last():
    late = {"minute": 0.01, "command": "spawn", "kind": "grazer", "x": 9, "y": 9, "count": 2}
    grazer = row(followed(meadow({"interventions": [late]}), 2), "grazer")
    assert (grazer["lasted"], grazer["founders"], grazer["least"]) == (True, 2, 2)


def test_tables_replace_their_like_but_not_an_edited_one(cli, refused):
    command = "balance", "tiny.toml", "--minutes=0.05", "--seeds=2", "--seed=7", "--out=out"
    for _ in range(2):
        assert "Every kind lasted by itself in 2 of 2 seeds." in cli(*command).out
    assert pl.read_csv("out/balance.csv")["seed"].to_list() == [7, 8]
    assert json.loads(Path("out/balance.json").read_bytes())["summary"][0]["lasted"] == 2
    Path("out/diets.csv").write_text("mine", "utf-8")
    assert "diets.csv: would be replaced" in refused(*command)
    assert cli(*command, "--replace").status == 0


def test_a_seed_that_fails_is_named_and_left_out(cli):
    Path("odd.py").write_text(
        "def add_systems(world):\n    world.add_system(lambda view: 1 / (world.seed % 2))\n",
        "utf-8",
    )
    command = "balance", "tiny.toml", "--minutes=0.01", "--systems=odd.py"
    printed = cli(*command, "--seeds=2").out
    assert "1 of 1 seed." in printed
    assert "Seed 0 failed, and is left out" in printed
    status, _, error = cli(*command, "--seeds=1")
    assert status == 2
    assert "Every seed failed" in error


@pytest.mark.parametrize("option", ["--seeds=0", "--seed=-1", "--workers=0", "--minutes=1e8"])
def test_a_bad_option_is_refused_by_name(refused, option):
    assert refused("balance", "tiny.toml", option).startswith(option.partition("=")[0] + " ")

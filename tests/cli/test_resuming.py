"""What a kill leaves, and what repeating the command makes of it.

A copy of the folder, made at some moment of a command, stands for a kill at that moment.
"""

import json
import shutil
import signal
from itertools import count
from pathlib import Path

import polars as pl
import pytest

import wildkin
from tests.cli.test_own_systems import SYSTEMS, _own_import_path
from tests.cli.test_run import FORGETFUL, assert_tables_are_whole, record, stepped
from wildkin import measures
from wildkin.lab.output import checkpoint, moves
from wildkin.lab.output.checkpoint import FOLDER
from wildkin.lab.reports import run_report
from wildkin.plot import animation
from wildkin.runtime.seals import BLANK_SEAL, checksum, seal

__all__ = ["_own_import_path"]

RUN = ("run", "tiny.toml", "--ticks", 400, *FORGETFUL, "--out", "out")
FURTHER = ("run", "out/world.wildkin", "--ticks", 150, "--out", "out")


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def _a_short_report(monkeypatch):
    def write_report(path, world, *_):
        path.write_text(f"{world.digest()} {BLANK_SEAL}", "utf-8")
        seal(path)

    monkeypatch.setattr(run_report, "write_report", write_report)


@pytest.fixture
def broken(cli, monkeypatch):
    """Run a command whose every tick takes half a second, and call `fault` at one of them."""

    def run(words, tick, fault):
        def step(world, ticks=1, step=wildkin.World.step):
            for _ in range(ticks):
                if world.tick == tick:
                    fault()
                step(world)
                clock[0] += 0.5

        clock = [0]
        with monkeypatch.context() as patch:
            patch.setattr(wildkin.World, "step", step)
            patch.setattr("wildkin.lab.runs.running.CHUNK_SECONDS", 0)
            patch.setattr(checkpoint, "time", lambda: clock[0])
            return cli(*words)

    return run


@pytest.fixture
def kill(broken):
    def copy_and_stop():
        shutil.copytree("out", "killed")
        raise Killed

    def run(words, tick):
        with pytest.raises(Killed):
            broken(words, tick, copy_and_stop)
        shutil.rmtree("out", ignore_errors=True)
        Path("killed").rename("out")

    return run


def results(folder="out"):
    """The record, the tables and the files' names. A save's bytes hold the time of day."""
    tables = {path.name: pl.read_parquet(path).rows() for path in Path(folder).glob("*.parquet")}
    names = {path.name for path in Path(folder).iterdir()}
    return record(folder) | {"sha256": None, "seal": None}, repr(sorted(tables.items())), names


def unbroken(cli, *commands):
    for words in commands:
        assert cli(*words).status == 0
    Path("out").rename("unbroken")
    return results("unbroken")


def kept_tick(folder=f"out/{FOLDER}"):
    [save] = Path(folder).glob("*.wildkin")
    return wildkin.load(save).tick


def test_a_run_killed_twice_loses_under_a_minute_and_ends_as_an_unbroken_one(cli, kill):
    whole = unbroken(cli, RUN)
    for tick in (170, 330):
        kill(RUN, tick)
        assert tick - 120 < kept_tick() < tick
    assert "Carrying on from the checkpoint at 3" in cli(*RUN).err
    assert results() == whole
    assert_tables_are_whole("out", "parquet", stepped(400))


def test_a_killed_sequel_keeps_the_earlier_run_and_applies_its_settings_once(cli, kill):
    words = (*FURTHER, "--set", "genetics.mutation_rate=0.3")
    whole = unbroken(cli, RUN, words)
    cli(*RUN)
    kill(words, 500)
    assert (record("out")["tick"], kept_tick()) == (400, 460)
    cli(*words)
    assert results() == whole
    assert len(wildkin.load("out/world.wildkin").commands()) == 1


def test_an_animation_and_the_users_systems_are_carried_on_too(cli, kill, monkeypatch):
    monkeypatch.setattr(animation, "MAX_FRAMES", 4)
    Path("mine.py").write_text(SYSTEMS, "utf-8")
    words = ("run", "tiny.toml", "--ticks", 90, "--systems", "mine.py", "--out", "out")
    words += ("--animation", "out/film.gif")
    whole = unbroken(cli, words)
    kill(words, 80)
    assert "Carrying on" in cli(*words).err
    assert results() == whole
    assert checksum(Path("out/film.gif")) == checksum(Path("unbroken/film.gif"))


def test_other_input_does_not_take_up_or_lose_a_checkpoint(cli, kill, refused):
    kill(RUN, 100)
    cli(*RUN, "--seed", 1)  # which clears away what the kill left lying about
    for other in (("--seed", 1), ("--set", "map.width=25"), ("--ticks", 70)):
        assert "`wildkin run tiny.toml --seed 0 --ticks 400 --set" in refused(*RUN, *other)
    with Path("tiny.toml").open("a", encoding="utf-8") as scenario:
        scenario.write("genetics.mutation_rate = 0.3\n")
    assert "before this command's files, or Wildkin, changed" in refused(*RUN)
    assert cli(*RUN, "--replace", "--json").json["digest"] == stepped(400).digest()
    assert not Path("out", FOLDER).exists()


def test_a_checkpoint_that_lacks_rows_is_not_carried_on(cli, kill):
    kill(RUN, 200)
    next(Path("out", FOLDER).glob("births-*")).write_bytes(b"")
    status, _, err = cli(*RUN)
    assert (status, err.count("is damaged")) == (2, 1)


def refuse_memory():
    raise MemoryError


def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize(("fault", "status"), [(refuse_memory, 2), (press_ctrl_c, 130)])
def test_a_run_that_stops_early_writes_its_results_and_can_be_repeated(cli, broken, fault, status):
    whole = unbroken(cli, RUN, FURTHER)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for words, tick in ((RUN, 30), (FURTHER, 430)):
            assert broken(words, tick, fault).status == status
            assert tick <= wildkin.load("out/world.wildkin").tick <= tick + 1
            assert cli(*words).status == 0
    finally:
        signal.signal(signal.SIGINT, usual)
    assert results() == whole


def test_the_command_that_a_stopped_run_prints_finishes_it_too(cli, broken):
    hint = broken(RUN, 30, refuse_memory).err.splitlines()[-2]
    assert cli(*hint.split()[1:], "--json").json["digest"] == stepped(400).digest()
    assert not Path("out", FOLDER).exists()


def test_a_kill_between_any_two_moves_leaves_one_run(cli, monkeypatch):
    def replace(file, path, replace=Path.replace):
        if file != path and moves.unfinished_in(Path("out")):
            shutil.copytree("out", f"kills/{next(numbers)}")
        return replace(file, path)

    def files(folder):
        return {it.name: it.read_bytes() for it in Path(folder).glob("[!.]*.*")}

    cli(*RUN)
    old, numbers = files("out"), count()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        cli(*FURTHER)
    new, whole, kills = files("out"), results(), list(Path("kills").iterdir())
    assert len(kills) == 2 * len(new) - 1
    for folder in kills:
        left = {(name, content) for name, content in files(folder).items() if content != moves.NOTE}
        assert left <= old.items() or left <= new.items()
        assert "world.wildkin" in dict(left)
    for number in (0, len(new), len(kills) - 1):
        shutil.rmtree("out")
        shutil.copytree(f"kills/{number}", "out")
        cli(*FURTHER)
        assert results() == whole
    for folder in kills:
        assert measures.newick(folder)
        assert files(folder) == new


def test_a_gene_that_is_added_on_the_way_does_not_spoil_the_rows_before_it(cli):
    Path("mine.py").write_text(
        "from wildkin.commands import Configure\n"
        "GENE = Configure(overrides={'genes.x': {'range': [0, 1]}})\n"
        "def add_systems(world):\n"
        "    world.add_system(lambda view: view.apply(GENE) if view.tick == 149 else None)\n",
        "utf-8",
    )
    assert cli(*RUN, "--systems", "mine.py", "--json").json["tick"] == 400
    births = pl.read_parquet("out/births.parquet")
    assert len(births) == record("out")["births"]
    assert births.filter(pl.col("time") > 15)["gene_x"].null_count() == 0
    assert births["gene_speed"].is_between(1, 3).all()


def test_a_killed_evolution_ends_in_the_pack_of_an_unbroken_one(cli, kill):
    Path("out").mkdir()
    words = "fauna", "tiny.toml", "--generations", 4, "--out", "out/pack.json"
    kill(words, 130)
    assert kept_tick(f"out/pack.{FOLDER}") == 100
    assert "holds unfinished work" in cli(*words, "--seed", 1).err
    assert "Carrying on" in cli(*words).err
    whole = wildkin.evolve_fauna(wildkin.World("tiny.toml"), generations=4)
    assert json.loads(Path("out/pack.json").read_bytes()) == whole
    assert {path.name for path in Path("out").iterdir()} == {"pack.json", "pack.html"}

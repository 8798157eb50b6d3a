"""One result, wherever the runs are done and whatever is killed meanwhile."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path

import polars as pl
import psutil
import pytest

import wildkin
from wildkin import WildkinError
from wildkin.lab.sweep import running
from wildkin.lab.sweep.folder import Folder
from wildkin.lab.workers import WorkerDiedError, cluster
from wildkin.lab.workers.processes import Processes

sweep = partial(
    wildkin.sweep, "tiny.toml", {"body.mass": [10, 20]}, replicates=5, minutes=0.2, out="out"
)
COMMAND = ["sweep", "tiny.toml", "--vary=body.mass=10,20", "--replicates=5", "--minutes=0.2"]
COMMAND += ["--out=out"]

# Dask, unless it is told its own address, finds it by opening a socket to an outside one.
ONLY_LOOPBACK = """
import os, sys
def only_loopback(event, details):
    if event in ("socket.connect", "socket.bind") and details[1][0] != "127.0.0.1":
        print(event, details[1], flush=True)
        os._exit(1)
sys.addaudithook(only_loopback)
"""
DASK = ONLY_LOOPBACK + "from dask.__main__ import main\nmain()"
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")

kills = pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGKILL")


@pytest.fixture
def expected(files, monkeypatch):
    """The files from one worker."""
    monkeypatch.setattr(running, "write_report", lambda _: None)
    assert sweep(workers=1, out="one").runs["digest"].n_unique() == 10
    return files("one")


def on_first_result(monkeypatch, act):
    def add(*arguments, add=Folder.add):
        monkeypatch.setattr(Folder, "add", add)
        act()
        add(*arguments)

    monkeypatch.setattr(Folder, "add", add)


def test_two_workers_give_the_same_files_as_one_though_one_is_killed(expected, files, monkeypatch):
    others = set(multiprocessing.active_children())

    def kill_one():
        psutil.Process(({*multiprocessing.active_children()} - others).pop().pid).kill()

    on_first_result(monkeypatch, kill_one)
    sweep(workers=2)
    assert files("out") == expected
    assert set(multiprocessing.active_children()) <= others


@pytest.mark.slow
def test_a_job_that_kills_every_worker_is_given_up_and_the_rest_go_on():
    jobs = {"fatal": partial(os._exit, 1), "sound": partial(pow, 2, 3)}
    results = dict(Processes(1).results(jobs.items()))
    assert (type(results["fatal"]), results["sound"]) == (WorkerDiedError, 8)


def test_a_job_may_be_a_lambda():
    assert dict(Processes(1).results([("job", lambda: len(COMMAND))])) == {"job": len(COMMAND)}


def python(code, *words):
    """Its pipes close only when all of its workers have ended too."""
    Path("script.py").write_text(code, "utf-8")
    command = [sys.executable, "script.py", *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


@pytest.mark.slow
@kills
def test_a_command_that_is_killed_and_repeated_gives_the_same_files(expected, files, cli):
    code = """
import os, signal, wildkin.cli
from wildkin.lab.sweep.folder import Folder
def add(*arguments, add=Folder.add):
    add(*arguments)
    if len(os.listdir("out/history")) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
Folder.add = add
wildkin.cli.main()
"""
    assert python(code, *COMMAND, "--workers", "2").returncode == -signal.SIGKILL
    assert cli(*COMMAND, "--workers", 2, "--json").json["new"] == 7
    assert files("out") == expected


@pytest.mark.slow
@kills
def test_a_worker_in_the_middle_of_a_job_ends_when_its_parent_is_killed():
    code = """
from wildkin.lab.workers.processes import Processes
from functools import partial
job = "import os, signal, time; os.kill(os.getppid(), signal.SIGKILL); time.sleep(600)"
list(Processes(1).results([(0, partial(exec, job))]))
"""
    assert python(code).returncode == -signal.SIGKILL


@pytest.mark.slow
def test_a_script_needs_no_main_guard():
    code = "import wildkin\nprint(wildkin.sweep('tiny.toml', replicates=2, minutes=0.1, out='out'))"
    [line] = python(code).stdout.splitlines()
    assert "2 runs, 0 failed" in line


@pytest.mark.slow
def test_a_notebook_can_sweep():
    code = """
import nbclient, nbformat
cell = "import wildkin; wildkin.sweep('tiny.toml', replicates=2, minutes=0.1, out='out')"
notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
print(nbclient.execute(notebook).cells[0].outputs)
"""
    assert "2 runs, 0 failed" in python(code).stdout


@pytest.fixture
def dask(tmp_path_factory):
    """A real scheduler's address, and a way to add workers, each in an empty folder of its own."""
    with ExitStack() as stack:

        def start(*words, **environment):
            folder = tmp_path_factory.mktemp("dask")
            command = [sys.executable, "-c", DASK, *map(str, words), *LOOPBACK]
            env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)} | environment
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, env=env))
            stack.callback(process.kill)
            return process

        def add_workers(count, **environment):
            from distributed import Client

            with Client(address, set_as_default=False) as client:
                wanted = len(client.nthreads()) + count
                words = ("worker", address, "--nthreads", 1, "--no-nanny")
                workers = [start(*words, **environment) for _ in range(count)]
                client.wait_for_workers(wanted, timeout=120)
            return workers

        card = Path("scheduler.json").absolute()
        scheduler = start("scheduler", "--port", 0, "--scheduler-file", card)
        while not (card.exists() and card.read_text("utf-8").rstrip().endswith("\n}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        address = json.loads(card.read_text("utf-8"))["address"]
        yield address, add_workers, scheduler


@pytest.mark.slow
@kills
def test_a_cluster_gives_the_same_files_though_a_worker_is_killed(
    dask, expected, files, cli, monkeypatch
):
    address, add_workers, _ = dask
    doomed, _ = add_workers(2)
    assert cli(*COMMAND, "--scheduler", address, "--json").json["failed"] == 0
    assert files("out") == expected
    on_first_result(monkeypatch, doomed.kill)
    sweep(scheduler=address, out="killed")
    assert files("killed") == expected
    assert doomed.wait() == -signal.SIGKILL


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 3])
def test_on_a_cluster_only_the_job_that_kills_its_worker_fails(threads):
    """With one worker, which its nanny restarts, the others are beside it or queued behind it."""
    code = f"""
import dask, time
from functools import partial
from distributed import LocalCluster
from wildkin.lab.workers.cluster import connected
def jobs():
    yield 0, partial(exec, "import os, time; time.sleep(1); os._exit(1)")
    for key in range(1, 6):
        time.sleep(0.2)  # Dask keeps to the order only of tasks that are sent apart
        yield key, partial(time.sleep, 1.5)
if __name__ == "__main__":
    # Or it would close the nanny, if its worker is down again 15 seconds after a death.
    dask.config.set({{"distributed.deploy.lost-worker-timeout": "1h"}})
    options = {{"host": "127.0.0.1", "dashboard_address": None, "local_directory": "."}}
    options["scheduler_kwargs"] = {{"dashboard_address": "127.0.0.1:0", "dashboard": False}}
    with LocalCluster(n_workers=1, threads_per_worker={threads}, **options) as local:
        with connected(local.scheduler_address) as cluster:
            print(sorted((key, type(it).__name__) for key, it in cluster.results(jobs())))
"""
    expected = list(enumerate(["WorkerDiedError", *["NoneType"] * 5]))
    assert python(ONLY_LOOPBACK + code).stdout.strip() == str(expected)


@pytest.mark.slow
def test_a_cluster_with_no_worker_or_with_another_version_is_refused(dask, refused, monkeypatch):
    address, add_workers, _ = dask
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0.1)
    assert "has no workers" in refused(*COMMAND, "--scheduler", address)
    other = Path("other/wildkin-99.0.dist-info").absolute()
    other.mkdir(parents=True)
    (other / "METADATA").write_text("Name: wildkin\nVersion: 99.0\n", "utf-8")
    paths = os.pathsep.join(map(str, (other.parent, Path(wildkin.__file__).parents[1])))
    [early] = add_workers(1)
    with cluster.connected(address) as executor:
        add_workers(1, PYTHONPATH=paths)
        early.kill()
        with pytest.raises(WildkinError, match=r"has Wildkin 99\.0"):
            list(executor.results([(0, int)]))
    assert "has Wildkin 99.0" in refused(*COMMAND, "--scheduler", address)


@pytest.mark.slow
def test_a_cluster_that_loses_every_worker_says_so_and_waits_a_while(dask, capsys, monkeypatch):
    address, add_workers, _ = dask
    [first] = add_workers(1)
    monkeypatch.setattr(cluster, "LOOK_SECONDS", 0.1)
    replacements = []

    def on_notice(*words, **options):
        print(*words, **options)
        if not replacements:
            replacements.extend(add_workers(1))

    monkeypatch.setattr(cluster, "print", on_notice, raising=False)
    with cluster.connected(address) as executor:
        results = executor.results((n, partial(abs, -n)) for n in range(20))
        done = [next(results)]
        first.kill()
        first.wait()
        done += islice(results, 9)
        assert all(key == result for key, result in done)
        assert "has no workers left" in capsys.readouterr().err
        monkeypatch.setattr(cluster, "NEXT_WORKER_SECONDS", 0.1)
        replacements[0].kill()
        replacements[0].wait()
        with pytest.raises(WildkinError, match="has no workers"):
            list(results)


@pytest.mark.slow
def test_a_lost_scheduler_is_reported_and_finished_runs_are_kept(dask, cli, monkeypatch):
    address, add_workers, scheduler = dask
    add_workers(1)
    monkeypatch.setattr(cluster, "SCHEDULER_SECONDS", 10)
    on_first_result(monkeypatch, scheduler.kill)
    with pytest.raises(WildkinError, match="the cluster failed"):
        sweep(scheduler=address)
    assert 1 <= len(pl.read_parquet("out/runs.parquet")) < 10
    status, _, err = cli(*COMMAND, "--scheduler", address)
    assert status == 2
    assert "no Dask scheduler answers" in err


MY_RULES = """
import os, random
from wildkin.commands import Spawn
seen = []

def warm(view):
    view["fever"] += view.random()

def setup(world):
    print("setting up")
    seen.append(random.random())
    world.apply(Spawn(kind="vole", x=12, y=12, count=1 + world.parameters["dose"]))
    world.add_column("fever")
    world.add_system(warm)

def leave(world):
    return world.parameters["dose"] or os._exit(1)
"""


@pytest.fixture
def my_rules(monkeypatch):
    """A module that no worker can import."""
    monkeypatch.setattr(running, "write_report", lambda _: None)
    Path("my_rules.py").write_text(MY_RULES, "utf-8")
    monkeypatch.syspath_prepend(Path.cwd())
    yield (__import__("my_rules"), Path("my_rules.py").unlink())[0]
    del sys.modules["my_rules"]


def dosed(*doses, **options):
    vary, overrides = {"parameters.dose": list(doses)}, {"parameters": {"dose": 0}}
    return wildkin.sweep("tiny.toml", vary, overrides=overrides, minutes=0.1, **options).runs


@pytest.mark.slow
def test_a_users_functions_give_one_table_on_one_worker_on_two_and_on_dask(dask, my_rules, files):
    address, add_workers, _ = dask
    add_workers(1)
    seen = my_rules.seen
    measures = {"seen": lambda _: sum(seen), "inverse": lambda it: 1 / it.parameters["dose"]}
    options = {"setup": my_rules.setup, "measures": measures, "log": ["fever"], "replicates": 2}
    for out, where in enumerate(({"workers": 1}, {"workers": 2}, {"scheduler": address})):
        with pytest.warns(RuntimeWarning, match="2 of 6 runs failed.*'inverse' failed"):
            runs = dosed(0, 1, 2, out=str(out), **options, **where)
    assert files("0") == files("1") == files("2")
    assert runs["inverse"].to_list() == [None, None, 1, 1, 0.5, 0.5]
    assert (runs["seen"].drop_nulls().n_unique(), runs["seen"].max() < 1) == (4, True)


@pytest.mark.slow
def test_a_function_that_ends_its_worker_fails_only_its_own_run(my_rules):
    with pytest.warns(RuntimeWarning, match="1 of 2 runs failed.*your functions ended it"):
        runs = dosed(0, 1, measures=[my_rules.leave], replicates=1, workers=1, out="out")
    assert runs["leave"].to_list() == [None, 1]

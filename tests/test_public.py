"""What is public is just what public.toml lists. Each test here finds one of its tables."""

import inspect
import json
import re
import tomllib
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
import typer

import wildkin
from tests.cli.conftest import _in_a_folder_with_a_tiny_scenario, cli
from tests.lab.sweep.conftest import ran
from tests.lab.test_balance import in_this_process
from wildkin import commands, experiments, measures, plot
from wildkin.cli import app
from wildkin.engine import codes
from wildkin.features.calls.tables import Call
from wildkin.features.emotions.tables import Emotion, Occasion
from wildkin.lab.measures.why.answer import Why
from wildkin.lab.sweep.experiment import Experiment
from wildkin.native import interface
from wildkin.records.tables import STAGES
from wildkin.scenario.commands import Taken
from wildkin.scenario.loader import shipped_names
from wildkin.scenario.loci import named_alleles
from wildkin.scenario.minds import MindRules, Offer
from wildkin.scenario.problems import section_in
from wildkin.scenario.reference import settings_of, tables
from wildkin.sim.body.settings import POSES
from wildkin.simulation.explanation import Explanation
from wildkin.warmup import EVERY_FEATURE
from wildkin.world import simulation_of

__all__ = ["_in_a_folder_with_a_tiny_scenario", "cli", "in_this_process", "ran"]

LISTED = tomllib.loads(Path(__file__).with_name("public.toml").read_text(encoding="utf-8"))
GENETICS = {"genetics.ploidy": 2, "loci.marker": {}, "genes.speed.environment": 0.01}


def assert_listed(table, found):
    listed, found = (
        {f"{group}: {name}" for group, names in groups.items() for name in names}
        for groups in (LISTED[table], found)
    )
    gone, new = sorted(listed - found), sorted(found - listed)
    assert not gone, f"These are promised to users, and must stay as they are: {gone}"
    assert not new, f"Make these private, or promise them for good in public.toml: {new}"


def described(owner, name):
    """A function's name has its arguments after it, without their types."""
    value = getattr(owner, name)
    if not (inspect.isroutine(value) or name in ("World", "Mind")):
        return name
    arguments = inspect.signature(value).parameters.values()
    return name + str(inspect.Signature([it.replace(annotation=it.empty) for it in arguments]))


def members(owner):
    names = getattr(owner, "__all__", dir(owner))
    return [described(owner, name) for name in names if not name.startswith("_")]


def attributes(annotation, path):
    """Those of each dataclass in an annotation, however deep."""
    if not is_dataclass(annotation):
        for inner in get_args(annotation):
            yield from attributes(inner, path)
        return
    yield path, [field.name for field in fields(annotation)]
    for name, inner in get_type_hints(annotation).items():
        yield from attributes(inner, f"{path}.{name}")


def choices(annotation):
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [word for inner in get_args(annotation) for word in choices(inner)]


def keys(settings):
    """With key=word for each word that a key may take."""
    words = [f"{key}={word}" for key, it in settings.items() for word in choices(it.annotation)]
    return [*settings, *words]


def in_general(columns, scenario):
    """With <name> for what a scenario names, and <guild> for each guild."""
    own = [*scenario.names("genes"), *scenario.names("needs"), *scenario.kinds]
    own += *scenario.loci, *named_alleles(scenario.sites)
    pattern = rf"(gene|need|kind|males|male_share|locus|frequency)_({'|'.join(own)})$"
    named = (re.sub(pattern, r"\1_<name>", column) for column in columns)
    return {re.sub("^(grazer|scavenger|hunter)_", "<guild>_", column) for column in named}


def in_c(parameter):
    """Its name and its default are those of the bindings."""
    usual = "" if parameter.default is None else f"={parameter.default}"
    return f"{parameter.type} {parameter.name}{'?' * parameter.is_optional}{usual}"


def files_in(folder):
    return {path.name for path in Path(folder).iterdir() if not path.name.startswith(".")}


@pytest.fixture
def world():
    """One with every feature on."""
    small = {"map.width": 32, "map.height": 32}
    world = wildkin.World("living-world", overrides=small | EVERY_FEATURE | GENETICS)
    world.step(10)
    return world


def test_python(world):
    found = {module.__name__: members(module) for module in (wildkin, measures, plot)}

    def look(view):
        found["view"], found["view.options"] = members(view), members(view.options)
        found["view[]"] = in_general(view.columns, world.scenario)

    world.add_system(look)
    with world.profile() as profile:
        world.step()
    frame, land = world.advance(0), world.scenario.map
    mind = wildkin.Mind({"actions": {"wait": {}}})
    found |= {
        "world": members(world),
        "world.scenario.map": [described(land, "to_tiles"), described(land, "to_units")],
        "world.profile()": members(profile),
        "world.ledger()": world.ledger(),
        "world.complete_from()": world.complete_from(),
        **dict(attributes(Explanation, "world.explain()")),
        **dict(attributes(Why, "measures.why_species()")),
        "world.apply().taken": Taken._fields,
        "frame": members(frame),
        "frame.looks": frame.looks,
        "frame.things": members(frame.things),
        "frame.events": members(frame.events),
        "mind": members(mind),
        "mind.founder()": mind.founder(1),
        "mind.choose()": mind.choose(mind.founder(1), {}, ["wait"]),
        "mind.choose(offers)": Offer.model_fields,
    }
    assert_listed("python", found)


def test_commands():
    found = {}
    for name in set(commands.__all__) - {"Command"}:
        settings = dict(getattr(commands, name).model_fields)
        in_toml = settings.pop("command").default
        found[f"{name}, {in_toml}"] = [
            key if field.is_required() else f"{key}={field.default!r}"
            for key, field in settings.items()
        ]
    assert_listed("commands", found)


def test_columns(world):
    calls = {f"world.{name}()": getattr(world, name) for name in dir(world) if name[0] != "_"}
    of_worlds = set(measures.__all__) - {"why_species"}
    calls |= {f"measures.{it}()": partial(getattr(measures, it), world) for it in of_worlds}
    calls |= {f"world.history({by=})": partial(world.history, by=by) for by in ("species", "kind")}
    found = {
        name: in_general(call().columns, world.scenario)
        for name, call in calls.items()
        if callable(call) and "DataFrame" in str(inspect.signature(call).return_annotation)
    }
    assert_listed("columns", found)


def test_words(world):
    kinds = {"guild": codes.Guild, "event": codes.EventType, "call": Call}
    kinds |= {"emotion": Emotion, "occasion": Occasion, "role": codes.Role, "sex": codes.Sex}
    found = {name: codes.labels(kind) for name, kind in kinds.items()}
    found |= {"cause": codes.labels(codes.Cause)[1:], "stage": STAGES, "pose": POSES}
    found["phase"] = simulation_of(world).schedule.phases
    assert_listed("words", found | {"scenario": shipped_names(), "reproduction": experiments.NAMES})


def test_toml():
    found = {"scenario": ["extends", *keys(settings_of(wildkin.Scenario))]}
    found |= {table.name: keys(table.settings) for table in tables()}
    found["experiment"] = ["scenario", *Experiment.model_fields]
    for name, field in MindRules.model_fields.items():
        found[f"Mind's {name}"] = keys(section_in(field.annotation).model_fields)
    assert_listed("toml", found)


def test_command_line():
    program = typer.main.get_command(app)
    found = {
        name: [flag if flag[0] == "-" else it.metavar for it in command.params for flag in it.opts]
        for name, command in {"wildkin": program, **program.commands}.items()
    }
    sources = (path.read_bytes() for path in Path(wildkin.__file__).parent.rglob("*.py"))
    variables = set(re.findall(r"WILDKIN_[A-Z_]+", b"".join(sources).decode()))
    found["environment"] = variables - {"WILDKIN_COMMAND"}  # which is between run.py and us
    assert_listed("command_line", found)


def test_native():
    """C has no optional arguments, so a function's arguments can't change at all."""
    found = {
        f"wk_{it.name}": [f"{it.returns}({', '.join(map(in_c, it.parameters))})"]
        for it in interface.FUNCTIONS
    }
    found |= {
        f"WK_{it.name.upper()}": [f"{field.type} {field.name}" for field in it.fields]
        for it in interface.TABLES
    }
    found |= {it.name: [each.name for each in it.members] for it in interface.ENUMS}
    assert_listed("native", found)


def test_run(cli):
    words = [f"--set={key}={value}" for key, value in GENETICS.items()]
    printed = cli("run", "tiny.toml", *words, "--ticks=2", "--out=out", "--profile", "--json").json
    record = json.loads(Path("out/run.json").read_bytes())
    found = {"--json": printed, "--json profile": printed["profile"], "files": files_in("out")}
    assert_listed("run", found | {"run.json": record, "run.json versions": record["versions"]})


@pytest.mark.usefixtures("ran")
def test_sweep(cli):
    words = "--replicates=2", "--minutes=0", "--format=csv", "--out=out", "--json"
    printed = cli("sweep", "tiny.toml", *words).json
    Path("out/report.html").touch()  # which `ran` leaves out
    result = wildkin.sweep("tiny.toml", replicates=2, minutes=0, out="out")
    found = {
        "--json": printed,
        "files": files_in("out"),
        "runs.parquet": in_general(result.runs.columns, wildkin.load_scenario("tiny.toml")),
        "wildkin.sweep()": members(result),
        "wildkin.sweep().summary()": result.summary().columns,
    }
    assert_listed("sweep", found)


@pytest.mark.usefixtures("in_this_process")
def test_balance(cli):
    printed = cli("balance", "tiny.toml", "--seeds=1", "--minutes=0.1", "--out=out", "--json").json
    result = wildkin.balance("tiny.toml", seeds=1, minutes=0)
    found = {"--json": printed, "files": files_in("out"), "wildkin.balance()": members(result)}
    found |= {name: getattr(result, name).columns for name in ("runs", "diets", "causes")}
    assert_listed("balance", found | {"summary": result.summary().columns})

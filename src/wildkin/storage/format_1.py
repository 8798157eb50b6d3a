"""What a save in format 1 needs, to be read as format 2."""

import re
from typing import Any

import numpy as np

from wildkin.engine.codes import FIRST_NEED_CAUSE, GUILDS, NONE, OUTSIDE_TERMS, Guild, Term, labels
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.samples import GenomeSet
from wildkin.engine.state import KEPT_OPTIONS, KeptOption, Option, State
from wildkin.features.emotions import emotions
from wildkin.features.emotions.tables import Emotion
from wildkin.features.memory.feature import MEMORY
from wildkin.features.memory.recall import weigh_beliefs
from wildkin.runtime.tables import Array, dtype_of, fields_of, from_columns, table
from wildkin.sim.body.alteration import alter
from wildkin.sim.heredity.naming import species_name
from wildkin.sim.land.terrain import as_patches
from wildkin.sim.mind.scoring import score
from wildkin.storage.archive import COMMANDS, MANIFEST, STORY, Contents

MOVED = {
    "state/tally": "state/counters",
    "state/creatures.profile": "state/creatures.active_need",
    "state/creatures.decided_profile": "state/creatures.decided_need",
    "state/creatures.declined_law": "state/rebuffs.declined_type",
    "state/things.genes": "state/mushroom_genes.genes",
    "state/things.law": "state/things.type_id",
    "state/spawners.law": "state/spawners.type_id",
} | {
    f"state/creatures.{field}": f"state/{table}.{field}"
    for table, fields in {
        "ancestry": ("parent_a", "parent_b", "generation"),
        "rebuffs": ("unmatched", "unmatched_by", "declined"),
        "wounds": ("wound", "wounded", "attacker", "frightened_until"),
    }.items()
    for field in fields
}
# Every save has these, and its manifest doesn't list them.
_STATE = (
    "counters", "creatures", "genes", "needs", "felt", "considered", "memories", "guts", "feelings",
    "voices", "things", "spawners", "lineages", "centres", "elevation", "terrain", "patches",
    "scent", "actors",
)  # fmt: skip
_LOGS = ("history/0", "history/1", "census/0", "births/0", "births/1", "deaths/0", "events/0")
_OPTIONS, _SWAYS, _PATCHES = "format_1/options", "format_1/sways", "format_1/patches"
_EXPRESSED_SINCE = (
    "layer", "diets", "best_speed", "best_sight", "weapon", "toughness", "reach", "warmth", "gape",
)  # fmt: skip
_ROUNDING = 1e-4  # of a score
_OF_SPECIES = re.compile(
    r"(A new species, the|The) (?P<species>\w+) (?P<kind>\w+),? has "
    r"((split from|blended into) the (?P<other>\w+)|died out\. The main cause: "
    r"(?P<cause>[\w ]+) \((?P<deaths>\d+) of the last (?P<among>\d+) deaths\))\."
)


def upgrade(contents: Contents) -> None:
    manifest = contents.document(MANIFEST)
    own = (f"columns/{number}" for number in range(len(manifest["columns"])))
    members = (*(f"state/{name}" for name in _STATE), *_LOGS, *own)
    manifest["tables"] = {name: contents.header(name).shape[1:] for name in members}
    births = _read(contents, "births/0")
    _log_genomes(contents, births)
    _set_aside_scoring(contents)
    contents.put(_PATCHES, contents.take("state/patches"))
    _flag_things_in_use(contents)
    _name_mushroom_genes(contents)
    _count_tolls(contents)
    _shape_moved_tables(contents)
    if contents.has_document(STORY):
        story = contents.document(STORY)
        most = len(_read(contents, "state/lineages")) + len(story["chronicle"])  # with a future's
        species = {species_name(manifest["seed"], id): id for id in range(most)}
        for entry in story["chronicle"]:
            _recover_facts(entry, births, manifest["names"]["kinds"])
            _recover_species(entry, species)
        story["firsts"] = {k: v for k, v in story["firsts"].items() if not k.startswith("crash")}


def _set_aside_scoring(contents: Contents) -> None:
    """Move the fields that only `work_out_terms` needs out of the state."""
    options, feelings = contents.take("state/considered"), contents.take("state/feelings")
    contents.put(_OPTIONS, options)
    contents.put(_SWAYS, feelings["sway"])
    percent = np.nan_to_num(options["sureness"].astype(float).clip(-1, 1.01), nan=-1) * 100
    columns = dict(fields_of(options)) | {"percent_sure": percent.round().astype(np.int8)}
    kept = {name: columns[name] for name in dtype_of(KeptOption).names or ()}
    contents.put("state/considered", from_columns(kept, axes=2))
    fields = [name for name in feelings.dtype.names or () if name != "sway"]
    contents.put("state/feelings", feelings[fields])


def _flag_things_in_use(contents: Contents) -> None:
    things = dict(fields_of(contents.take("state/things")))
    tick = _read(contents, "state/counters")["tick"][0]
    things["in_use"] = things.pop("in_use_until") >= max(1, tick)
    contents.put("state/things", from_columns(things))


def fill_patches(contents: Contents, model: Model, state: State) -> None:
    """Format 1 had a number for each tile, with a bit for every terrain."""
    bits = contents.take(_PATCHES)
    if (bits.shape, bits.dtype.kind) != (state.terrain.shape, "u"):
        raise ValueError("state/patches has the wrong shape or type")
    for code, place in enumerate(model.terrains["patches"]):
        if place != NONE:
            state.patches[:, :, place] = as_patches(bits >> code & 1)


def express_bodies(model: Model, state: State) -> None:
    """Give a valid state what format 1 did not keep of its bodies. What it did keep stays."""
    twin = type(state)(*(rows.copy() for rows in state))
    same = np.full(state.genes.shape[1], np.nan), np.full(state.needs.shape[1], np.nan)
    alter(model, twin, 0, len(twin.creatures), *same)
    state.digestion[:] = twin.digestion
    for field in _EXPRESSED_SINCE:
        state.creatures[field] = twin.creatures[field]


@np.errstate(all="ignore")  # a number that is not finite is refused at the end
def work_out_terms(contents: Contents, engine: Engine, state: State) -> State:
    """Return a valid state with the terms that format 1 lacks, by scoring its kept options again.

    What the result lacks of a saved score is its adjustment. `engine` is a spare one of that world.
    """
    options, sways = contents.take(_OPTIONS), contents.take(_SWAYS)
    engine.adopt(state)
    scratch = engine.scratch
    if not scratch.most_options:  # no kind has an action
        return engine.state
    scratch.counts[0].thinkers = len(options)
    scratch.thinkers[:] = scratch.grouped[:] = scratch.first_slots[:] = np.arange(len(options))
    amounts = np.zeros((len(options), KEPT_OPTIONS, len(engine.names.terms)), np.float32)
    for rank in range(options.shape[1]):
        saved, terms = options[:, rank], amounts[:, rank]
        for field in dtype_of(Option).names or ():
            scratch.options[field][: len(saved)] = saved[field]
        kept = (saved["action"] != NONE) & (state.creatures["decided"] != NONE)
        scratch.option_counts[:] = kept
        engine.run(score)
        if MEMORY in engine.enabled:
            engine.run(weigh_beliefs)
        terms[:] = scratch.terms[: len(saved)]
        if sways.shape[1]:
            _add_emotions(engine, saved, sways, terms)
        adjustment = saved["score"] - terms.sum(axis=1)
        terms[:, Term.ADJUSTMENT] = np.where(abs(adjustment) > _ROUNDING, adjustment, 0)
        terms[~kept] = 0
    if not np.isfinite(amounts).all():
        raise ValueError("an option's score has a term that is not finite")
    outside, state.terms[:] = np.split(amounts, [OUTSIDE_TERMS], axis=2)
    if outside.any() or len(state.actors):
        engine.allocate("outside_terms")
        engine.state.outside_terms["amounts"][:, 0] = outside
    return engine.state


def _add_emotions(engine: Engine, options: Array, sways: Array, terms: Array) -> None:
    """Format 1 kept each emotion's gain times its intensity, and what fear took off each option."""
    cases = np.stack([engine.state.creatures["kind"], options["action"], options["source"]], axis=1)
    cases, case_of = np.unique(cases, axis=0, return_inverse=True)
    for emotion, name in enumerate(emotions.TERMS):
        signs = [
            emotions.bearing(emotion, engine.model.actions[kind, action], source)
            for kind, action, source in cases.tolist()
        ]
        shunned = options["shunned"] if emotion == Emotion.FEAR else 0
        amounts = sways[:, emotion] * np.array(signs)[case_of.ravel()] - shunned
        terms[:, engine.names.terms.index(name)] = amounts


def _log_genomes(contents: Contents, births: Array) -> None:
    """Make the log of genomes from a game's founders, the logged edits, and the living."""
    manifest, living = contents.document(MANIFEST), _read(contents, "state/creatures")
    genes, born_here, game = manifest["names"]["genes"], set(births["id"]), contents.of_game()
    kinds: dict[int, int] = {}
    for rows in (births, _read(contents, "deaths/0"), living):
        kinds |= zip(rows["id"].tolist(), rows["kind"].tolist(), strict=True)
    founders = game.document(STORY).pop("genomes") if game.has_document(STORY) else {}
    found: list[tuple[int, int, Any]] = [
        (0, int(id), [*genome, *[np.nan] * (len(genes) - len(genome))])
        for id, genome in founders.items()
        if int(id) not in born_here
    ]
    last_edits = {}
    for tick, command in contents.document(COMMANDS):
        if command["command"] == "edit" and command["genes"]:
            last_edits[command["id"]] = tick
            found.append((tick, command["id"], [command["genes"].get(it, np.nan) for it in genes]))
    for id, genome in zip(living["id"].tolist(), _read(contents, "state/genes"), strict=True):
        found.append((last_edits.get(id, 0), id, genome))
    found = sorted((row for row in found if row[1] in kinds), key=lambda row: row[0])
    if not founders:  # a game keeps every row, whatever the limit
        found = found[-manifest["scenario"]["limits"]["births_and_deaths"] :]

    entries: Array = table(GenomeSet, len(found))
    for field, place in (("tick", 0), ("id", 1)):
        entries[field] = [row[place] for row in found]
    entries["kind"] = [kinds[id] for _, id, _ in found]
    genomes = np.array([genome for *_, genome in found], np.float32)
    contents.put("genomes/0", entries)
    contents.put("genomes/1", genomes.reshape(len(found), len(genes)))
    manifest["complete_from"]["genomes"] = manifest["complete_from"]["commands"]


def _name_mushroom_genes(contents: Contents) -> None:
    """History had the mushrooms' mean genes in one field, with 0 for no mushrooms."""
    old = contents.take("history/0")
    columns = {name: old[name] for name in old.dtype.names or () if name != "fungi"}
    for gene, means in zip(("spread", "nourishment", "toxin"), old["fungi"].T, strict=True):
        columns[f"mushroom_gene_{gene}"] = np.where(old["mushrooms"] > 0, means, np.float32("nan"))
    contents.put("history/0", from_columns(columns))


def _shape_moved_tables(contents: Contents) -> None:
    """Empty the features' tables where they are unused. In format 1 every world had them."""
    rebuffs, creatures = _read(contents, "state/rebuffs"), contents.take("state/creatures")
    rebuffed = {"rebuffed": (rebuffs["unmatched"] != 0) | (rebuffs["declined"] != 0)}
    contents.put("state/creatures", from_columns(dict(fields_of(creatures)) | rebuffed))
    for name in ("state/rebuffs", "state/wounds"):
        rows = contents.take(name)[:, None]
        contents.put(name, rows if any(rows.tobytes()) else rows[:, :0])
    genes = contents.take("state/mushroom_genes")["genes"]
    has_fungi = contents.document(MANIFEST)["scenario"]["fungi"]["food"]
    contents.put("state/mushroom_genes", genes if has_fungi else genes[:, :0])


def _count_tolls(contents: Contents) -> None:
    """Add death tolls to history, counted back from the present as far as deaths are known."""
    manifest, deaths = contents.document(MANIFEST), _read(contents, "deaths/0")
    ticks, causes = _read(contents, "history/0")["tick"], len(manifest["names"]["needs"])
    later = np.zeros((len(ticks) + 1, GUILDS, FIRST_NEED_CAUSE + causes), np.uint32)
    after = np.searchsorted(ticks, deaths["tick"], "right")
    np.add.at(later, (after, deaths["guild"], deaths["cause"]), 1)
    now = _read(contents, "state/counters")["deaths"][0, :, : later.shape[2]].astype(np.uint32)
    tolls = now - later[::-1].cumsum(axis=0, dtype=np.uint32)[::-1][1:]
    tolls[ticks < manifest["complete_from"]["deaths"]] = 0
    contents.put("history/2", tolls)


def _recover_facts(entry: dict[str, Any], births: Array, kinds: list[str]) -> None:
    """An entry was a sentence. It stays one unless all who are named in it can be found."""
    what, text = entry["what"], entry["text"]
    if what == "birth" and len(rows := births[births["id"] == entry["creature"]]):
        parents = [int(rows[parent][0]) for parent in ("parent_a", "parent_b")]
        species, kind = int(rows["species"][0]), kinds[rows["kind"][0]]
        entry.update(text=None, parents=parents, species=species, kind=kind)
    elif what == "generation" and (found := re.search(r" generation (\d+)\.$", text)):
        entry.update(text=None, generation=int(found[1]))
    elif what == "death" and (found := re.fullmatch(r".* is gone: (.*)\.", text)):
        cause = {"hunters": "hunted", "your hand": "removed"}.get(found[1], found[1])
        entry.update(text=None, cause=cause.replace(" ", "_"))
    elif what == "crash":  # so that the same fall is not told again
        guilds = (it for it in labels(Guild) if text.startswith(f"The {it}s "))
        entry.update(guild=next(guilds, "grazer"))


def _recover_species(entry: dict[str, Any], ids: dict[str, int]) -> None:
    """Find the species in an entry's sentence, where format 1 never used a pack's names."""
    found = _OF_SPECIES.fullmatch(entry["text"] or "")
    if found and found["species"] in ids and (found["cause"] or found["other"] in ids):
        entry.update(text=None, species=ids[found["species"]], kind=found["kind"])
        if found["other"]:
            entry.update(other=ids[found["other"]])
        else:
            entry.update(toll=[[[found["cause"], int(found["deaths"])]], int(found["among"])])


def _read(contents: Contents, name: str) -> Array:
    contents.put(name, rows := contents.take(name))
    return rows

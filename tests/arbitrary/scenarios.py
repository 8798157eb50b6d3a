"""Scenarios, and changes to their settings, that go to the limits of the schema."""

from functools import cache

from hypothesis import strategies as st

import wildkin
from tests.staging import MENAGERIE, VALLEY
from wildkin.scenario.fields import Section, limits_of

BASE = wildkin.load_scenario(VALLEY)
KINDS = list(BASE.kinds)
BODILY = ["genetics", "body", "diet", "mind", "flocking", "comfort", "breeding", "eyes", "looks"]
BODILY += ["mortality"]
MODULES = ["knowledge", "calls", "emotions", "smell", "stomach", "fungi", "scents", "air"]
MODULES += ["species"]
MODULES += ["fighting", "taming"]


def numbers(low, high):
    return st.sampled_from([low, high]) | st.floats(low, high) | st.floats(low, min(high, low + 2))


def numeric_settings(prefix, section):
    """A strategy for each lone number under a section, read from the schema's own limits."""
    for name, field in type(section).model_fields.items():
        limits = limits_of(field)
        if limits and field.annotation in (float, float | str):
            yield f"{prefix}.{name}", numbers(*limits)
        elif limits and field.annotation is int:
            yield f"{prefix}.{name}", st.integers(*limits)


def settings_under(scenario, tables):
    found = {}
    for table in tables:
        content = getattr(scenario, table)
        rows = {"": content} if isinstance(content, Section) else content
        for name, row in rows.items():
            found |= numeric_settings(f"{table}.{name}".rstrip("."), row)
    return found


@cache
def applies(key):
    """A setting that its row's verb or law doesn't use is refused."""
    try:
        wildkin.load_scenario(BASE, {key: 2 if key.endswith(("strain", "targets")) else 0.77})
    except wildkin.WildkinError as error:
        return "does nothing" not in str(error)
    return True


LAWS = settings_under(BASE, BODILY)
ROWS = settings_under(BASE, ["genes", "needs", "actions"])
LAND = {
    key: values
    for key, values in settings_under(BASE, ["terrain", "foods"]).items()
    if "per_1000" not in key and not key.startswith("terrain.blocked.")
}


def some_keys(choices, most):
    return st.lists(st.sampled_from(list(choices)).filter(applies), max_size=most)


LOCI = {
    "loci.coat": {"alleles": ["pale", "dark", "pied"], "chromosome": 1, "mutation_rate": 0.2},
    "loci.lethal": {"effects": {"b": -1}, "dominance": 0, "chromosome": 1, "position": 20},
    "genes.viability": {"range": [0, 1], "loci": ["lethal"], "base": 1, "weight": 0},
    "breeding.viability": "viability",
}


def stature(kind):
    """Loci that the other kinds lack, for a gene with an environment."""
    gene = {"range": [0, 1], "loci": ["stature"], "heritability": 0.5, "upkeep": 0.1}
    return {f"kinds.{kind}.loci.stature": {"count": 5}, f"kinds.{kind}.genes.stature": gene}


def sexes(kind):
    rules = {
        "sexes": {"enabled": True, "sons": "sons"},
        "genes.sons": {"range": [0, 1], "weight": 0, "sex": "female"},
        "genes.train": {"range": [0, 1], "weight": 0, "sex": "male", "environment": 0.1},
        "breeding.preferences": {"train": 1},
    }
    return {f"kinds.{kind}.{key}": value for key, value in rules.items()}


@st.composite
def heredities(draw, kinds):
    """Each kind has its own ploidy, and may have sexes and loci of its own."""
    overrides = dict(draw(st.sampled_from([LOCI, {}])))
    for kind in kinds:
        overrides[f"kinds.{kind}.genetics.ploidy"] = draw(st.sampled_from([2, 1]))
        for part in (sexes, stature):
            overrides |= draw(st.sampled_from([part(kind), {}]))
    return overrides


def bare_settings(tables):
    """The valley as a dict, with some of its genes, needs and actions taken out altogether."""
    scenario = BASE.model_dump()
    if "genes" in tables:
        scenario["body"] |= {"size": 1, "speed": 2, "sight": 8, "life_span": 40}
        for kind, diet in zip(KINDS, ("plants", "carrion", "prey"), strict=True):
            scenario["kinds"][kind] |= {"genes": {}, "diet": {diet: 1}}
        scenario["diet"] |= {"plants": 0, "carrion": 0, "prey": 0}
    if "needs" in tables:
        for action in scenario["actions"].values():
            action |= {"need": None, "fulfils": {}, "threshold": 0.5}
    return scenario | {table: {} for table in tables}


@st.composite
def valleys(draw):
    """The valley with any size, founders and laws."""
    missing = draw(st.just(()) | st.sets(st.sampled_from(["genes", "needs", "actions"])))
    rows = {key: values for key, values in ROWS.items() if key.split(".")[0] not in missing}
    if "needs" in missing:
        rows = {key: values for key, values in rows.items() if not key.endswith("threshold")}
    overrides = {
        "map.width": draw(st.integers(8, 30)),
        "map.height": draw(st.integers(8, 30)),
        "map.feature_size": draw(st.sampled_from([2, 12, 8192])),
        "map.sea_level": draw(st.sampled_from([0.15, 0, 0.6, 0.95])),
        "time.tick": draw(st.sampled_from([0.1, 1, 0.37, 0.001])),
        "mind.scorer": draw(st.sampled_from(["threshold", "utility"])),
        "time.day": draw(st.sampled_from([0, 5, 1e-300])),
        "mind.best_of": draw(st.integers(1, 3)),
        "comfort.rise": draw(st.sampled_from([5, 0.15])),
        "limits.births_and_deaths": draw(st.sampled_from([1000, 2])),
    }
    overrides |= draw(heredities(KINDS) | st.just({}))
    for kind in KINDS:
        founders = draw(st.sampled_from([12, 0, 1, 60]))
        overrides |= {f"kinds.{kind}.per_1000_tiles": 0, f"kinds.{kind}.count": founders}
    founders = sum(overrides[f"kinds.{kind}.count"] for kind in KINDS)
    overrides["limits.population"] = founders + draw(st.sampled_from([300, 1, 5]))
    for choices in (LAWS, rows):
        for key in draw(some_keys(choices, 8)) if choices else ():
            owner = draw(st.sampled_from(["", "", *(f"kinds.{kind}." for kind in KINDS)]))
            overrides[owner + key] = draw(choices[key])
    for key in draw(some_keys(LAND, 3)):
        overrides[key] = draw(LAND[key])
    if draw(st.booleans()):
        own = f"kinds.{draw(st.sampled_from(KINDS))}"
        overrides[f"{own}.needs.fun"] = {"law": "linear", "decay": 0.1, "fatal": "boredom"}
        overrides[f"{own}.actions.play"] = {"verb": "roam", "need": "fun", "fulfils": {"fun": 0.2}}
    bare = wildkin.Scenario(**bare_settings(missing))
    try:
        return wildkin.load_scenario(bare, overrides)
    except wildkin.WildkinError as error:
        if "eats nothing" not in str(error):
            raise
        return wildkin.load_scenario(bare, overrides | {"body.starves": False})


# Any of these suit the menagerie, together or apart.
EXTREMES = {
    "mind.scorer": ["threshold", "utility"],
    "kinds.fox.mind.scorer": ["utility", "threshold"],
    "mind.best_of": [1, 2, 3],
    "mind.interval": [0.001, 0.5, 60],
    "mind.least_score": [0, 100],
    "mind.wait_interval": [0.001, 60],
    "mind.wait_decay": [0.001, 1],
    "mind.flee_persistence": [1, 10],
    "time.day": [0, 1e-9, 1e6],
    "time.pace_of_life": [0.1, 10],
    "numbers.range": [[0, 1], [5, 30], [1000, 1000]],
    "body.speed": [0, 50],
    "body.metabolism": [0, 100],
    "body.starves": [True, False],
    "body.maturity": [0.001, 1],
    "eyes.least_sight": [0, 64],
    "mortality.interval": [0, 0.001],
    "breeding.incubation": [0, 0.01, 0.1, 1e6],
    "breeding.litter": [1, 16],
    "parenting.enabled": [False, True],
    "parenting.feed": [0, 100],
    "pack.enabled": [False, True],
    "pack.members": [1, 32],
    "home.range": [1, 64],
    "home.entrance": [0, 100],
    "breeding.free": [False, True],
    "breeding.consent": [True, False],
    "breeding.cost": [0, 1e6],
    "breeding.reserve": [0, 1],
    "breeding.beside": [0, 64],
    "genetics.mutation_size": [0, 10],
    "genetics.recombination": [0, 1],
    "genetics.shuffled": ["personality", "vision"],
    "species.threshold": [0.001, 1],
    "species.interval": [0.001, 1e6],
    "species.least_members": [1, 100],
    "species.confirmations": [1],
    "species.interbreeding": [0, 1],
    "species.least_crosses": [0, 100],
    "limits.species": [1, 3],
    "diet.least_taste": [0, 1],
    "objects.ball.offers": ["sleep", "play"],
    "actions.eat.exclusive": [False, True],
    "actions.mate.exclusive": [False, True],
    "actions.flee.bias": [-100, 0],
    "actions.talk.alertness": [0, 1],
    "actions.elope": [{"verb": "mate", "duration": 0, "bias": 0.5}],
    **{f"actions.{name}.duration": [0, 1e6] for name in ("eat", "play", "talk", "mate")},
    **{f"actions.{name}.reach": [0.05, 64] for name in ("play", "talk", "mate")},
    **{f"actions.{name}.patience": [0.1] for name in ("play", "talk", "mate")},
    "knowledge.slots": [0, 1, 32],
    "knowledge.half_life": [0.1, 1e6],
    "knowledge.faintest": [0.001, 1],
    "knowledge.patch": [0.1, 64],
    "knowledge.topics": [0, 32],
    "knowledge.leg": [1, 64],
    "knowledge.glance_interval": [0, 60],
    "actions.forage.range": [0, 64],
    "knowledge.limited": [False, True],
    "calls.enabled": [False, True],
    "emotions.enabled": [False, True],
    "fighting": [{"enabled": True, "courage": 1, "blow": 10}, {"enabled": True, "maul": 1}],
    "actions.fight": [{"verb": "fight", "bias": 10}],
    "body.lameness": [1],
    "air.cell": [1, 16],
    "flight.enabled": [False, True],
    "kinds.vole.flight.enabled": [True],
    "flight.speed": [0.05, 10],
    "flight.hop": [0, 64],
    "moving.steepest": [0, 0.1],
    "moving.jump": [0, 100],
    "moving.speeds.water": [0, 10],
    "kinds.novel_swimmer": [{"about": "New.", "moving": {"way": "swim"}}],
    "terrain.soot.walkable": [False, True],
    "genes.novel": [{"range": [0, 1]}],
    "kinds.novel_sexed": [{"about": "New.", "sexes": {"enabled": True}}],
    "needs.novel": [{"law": "linear", "decay": 1}],
    "scents.novel": [{"about": "New."}],
    "foods.novel": [{"energy": 5}],
    "objects.novel": [{"offers": "play"}],
    "spawners.novel": [{"food": "berry", "interval": 0.1}],
    "kinds.novel": [{"about": "New."}],
}
PAIRS = [(key, value) for key, values in EXTREMES.items() for value in values]
ALL_SEEING = {"eyes.omniscient": True, "knowledge.limited": False}
SEASONAL = {
    "time.day": 0.7,
    "seasons.wet": {"days": 1, "growth": 100},
    "seasons.dry": {"days": 2, "growth": 0, "cold": 100, "breeding": 0},
    "kinds.vole.seasonal.breeding.dry": 0.5,
    "activity": {"enabled": True, "peak": 0},
    "actions.doze": {"verb": "stay"},
    "kinds.fox.numbers.range": [30, 31],
    "kinds.fox.immigration": {"enabled": True, "group": 100, "interval": 1, "unseen": 3},
}
IN_METRES = {"map.scale": 0.3, "map.origin": [-2.5, 1000]}


def extremes(most):
    return st.lists(st.sampled_from(PAIRS), max_size=most).map(dict)


@st.composite
def menageries(draw):
    overrides = draw(extremes(8)) | draw(st.sampled_from([{}, {}, ALL_SEEING, IN_METRES, SEASONAL]))
    overrides |= draw(heredities(["orphib", "fox", "vole"]) | st.just({}))
    return wildkin.load_scenario(MENAGERIE, overrides)


@st.composite
def new_settings(draw, scenario):
    """For a running world, which may refuse them."""
    choices = settings_under(scenario, [*MODULES, *BODILY, "genes", "needs", "actions"])
    keys = draw(st.lists(st.sampled_from(list(choices)), max_size=2))
    overrides = {key: draw(choices[key]) for key in keys}
    return overrides | (draw(extremes(4)) if "orphib" in scenario.kinds else {})

"""The model: a scenario as frozen tables that kernels read."""

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Self

import numpy as np

from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import (
    Array,
    Flag,
    Float32,
    Float64,
    Int16,
    Int32,
    Int64,
    Matrix,
    Table,
    dtype_of,
)
from wildkin.scenario.fields import NumberOrGene, Section
from wildkin.scenario.schema import Biology
from wildkin.sim.actions.settings import VerbFlags
from wildkin.sim.body.settings import ALL_FEATURES, EFFECTS


class Trait:
    """A parameter of a creature: one of its genes or, if `gene` is NONE, a constant."""

    gene: Int32
    constant: Float64


@inlined
def trait(parameter: Any, genome: Array) -> float:
    return float(genome[parameter.gene] if parameter.gene >= 0 else parameter.constant)


@inlined
def greatest(model: "Model", kind: int, parameter: Any) -> float:
    """The most that a trait can be in any creature of a kind."""
    gene = parameter.gene
    return float(model.genes[kind, gene].high if gene >= 0 else parameter.constant)


class Curve:
    """Evenly spaced points over [0, 1], which lie in `Model.points`."""

    first: Int32
    points: Int32


@inlined
def curve_at(model: "Model", curve: Any, genome: Array, x: float) -> float:
    """Straight between the points, and level beyond the ends."""
    place = min(1.0, max(0.0, x)) * (curve.points - 1)
    point = min(int(place), curve.points - 2)
    before = trait(model.points[curve.first + point], genome)
    after = trait(model.points[curve.first + point + 1], genome)
    return float(before + (after - before) * (place - point))


def record_type(section: type[Section]) -> np.dtype[Any]:
    """A record type with a field for each numeric setting, so a new one needs no second entry."""
    types: dict[Any, Any] = {float: np.float64, int: np.int64, bool: np.bool_}
    types |= {float | str: dtype_of(Trait), list[NumberOrGene]: dtype_of(Curve)}
    fields = ((name, field.annotation) for name, field in section.model_fields.items())
    return np.dtype((np.record, [(name, types[hint]) for name, hint in fields if hint in types]))


def _sections() -> type:
    """Return a class with a record for each section of a kind's settings, the features' too."""
    hints = {name: field.annotation for name, field in Biology.model_fields.items()}
    sections = {name: it for name, it in hints.items() if isinstance(it, type(Section))}
    records = {name: record_type(it) for name, it in sections.items()}
    fields = {name: Annotated[Any, it] for name, it in records.items() if it.names}
    return type("Sections", (), {"__annotations__": fields})


if TYPE_CHECKING:
    _Sections = Biology
else:
    _Sections = _sections()


class KindParams(_Sections):
    youngest: Float64
    oldest: Float64
    emptiest: Float64
    fullest: Float64
    think_ticks: Float64
    wait_ticks: Float64
    mortality_ticks: Int64  # 0 for no checks
    scorer: Int64
    sees_through: Flag  # with the next two, its scorer's row of SCORERS
    queues: Flag
    has_floor: Flag
    mating: Int64  # its first action that breeds, or NONE
    feasting: Int64  # its first action that eats fresh kills, or NONE
    chooses_by_energy: Flag  # it chooses food by the energy that it expects
    rivals_are_mates: Flag
    swims: Flag
    has_preferences: Flag  # in mates


class Relation:
    """How one sort of creature stands to another. A sort is a kind and a guild."""

    appetite: Trait
    fear: Trait
    may_eat: Flag  # the appetite is a gene, or above 0
    is_fear_given: Flag  # the table `fears` gives the fear; if not, it fears what would hunt it
    is_rival: Flag


class SortParams:
    hunts: Flag  # it may eat some sort
    is_wary: Flag  # it may fear some sort
    is_feared: Flag  # by some sort's table, whether or not it hunts


class PartParams:
    gene: Int64  # NONE in a row that the kind lacks
    upkeep: Float64
    effects: Annotated[Any, [(name, np.float64) for name in EFFECTS]]


class PlantParams:
    lowest: Float64
    highest: Float64
    driest: Float64
    wettest: Float64
    regrowth: Float64
    root: Float64
    start: Float64
    food: Int16


class GeneParams:
    low: Float32
    high: Float32
    start_low: Float32
    start_high: Float32
    upkeep: Float64
    upkeep_power: Float64
    mutation_size: Float64
    budget: Int16  # the first gene of its budget, or NONE
    group: Int16  # the first gene of its group, or itself
    at_most: Int16
    sex: Int16  # the only Sex that expresses it, or NONE
    unexpressed: Float32  # its value in the other
    blends: Flag
    shuffled: Flag
    present: Flag


class Makeup:
    """What a gene is made of. A plain one has no influences."""

    intercept: Float64  # its base
    environment: Float64  # a standard deviation
    start: Int32  # with the next, its rows of `Model.influences`
    stop: Int32


class Influence:
    """Of a locus on a gene."""

    locus: Int32
    weight: Float64


class LocusParams:
    mutation_rate: Float64
    first: Int32  # the code of its first allele
    alleles: Int32  # how many, or 0 if the kind lacks it
    effects: Int32  # where its square of [allele, allele] begins in `Model.effects`
    # These two go by the place on the kind's map, and not by the locus.
    in_order: Int32  # the locus at this place
    switch: Float64  # the chance that it is from another copy than the one before it


class NeedParams:
    decay: Trait
    curve: Curve
    risk_curve: Curve
    risk: Float64
    strain: Float64
    dynamics: Int16
    cause: Int16  # of a death by it
    term: Int16  # of its relief, if the kind has the need and the utility scorer
    falls: Flag  # by itself; otherwise it mirrors the body
    bodily: Flag
    fatal: Flag
    vital: Flag  # whether running out kills, by `fatal` or by starving
    present: Flag


class ActionParams(VerbFlags):
    threshold: Trait
    bias: Trait
    range: Trait
    pace: Trait
    duration: Trait
    patience: Trait
    reach: Float64
    stretch: Float64  # its reach from a bank, which is enough to eat what it kills from there
    effort: Float64
    alertness: Float64
    camouflage: Float64
    targets: Int16
    verb: Int16
    target: Int16  # a Target
    role: Int16  # the Role of an actor that can be its target
    pose: Int16
    need: Int16
    diet: Int16
    place: Int16  # the layer of `Scratch.distances` that leads to its terrain
    terrain: Int16
    layer: Int16  # the layer of things to search
    exclusive: Flag
    fallback: Flag
    has_effect: Flag  # whether finishing a bout changes anything
    present: Flag


class TerrainParams:
    lowest: Float32  # of the elevations at which it lies
    highest: Float32
    speed: Float64
    cover: Float64
    cold: Float64
    depth: Float64
    colour: Annotated[Array, (np.float32, (3,))]
    walkable: Flag
    patches: Int16  # its place in `State.patches`, or NONE if it lies on all that suit it


class GaitParams:
    """A way of moving, which all creatures share that the same things stop."""

    steepest: Float64
    stopped_by: Int32  # a bit for the code of each fence
    on_foot: Int16  # a flier's gait once it is down; of any other, this one
    has_edges: Flag  # whether any fence or slope stops it


class Knack:
    """A gait, and the least that a creature's genes must give for it."""

    jump: Float64
    steepest: Float64
    gait: Int16


class ThingParams:
    """A food or an object."""

    energy: Float64
    lasts: Float64
    richness: Float64
    height: Float64
    smallest: Float64  # of the bodies that it suits
    largest: Float64
    layer: Int16
    offers: Int16  # an object's action
    least_energy: Float64  # a piece with less is overlooked
    is_alive: Flag  # it doesn't rot, and its look may put an eater off


class Likeness:
    """An animal that a kind looks like."""

    weight: Trait
    features: Annotated[Array, (np.float64, (len(ALL_FEATURES),))]


class SpawnerParams:
    nearest: Float64
    furthest: Float64
    ticks: Float64
    fewest: Int16
    most: Int16
    food: Int16


class Model(Bundle):
    """Genes, needs and actions have a row for each kind; `present` says if the kind has it."""

    seed: int
    dt: float  # seconds in a tick
    day: float  # seconds, or 0
    pace_of_life: float  # the rates that can't be genes have it already
    # For commands' places: the host's units at the map's corner and in a tile, the rounding in
    # tiles that still counts as a tile's edge, and the last x and y that can be stored.
    left: float
    top: float
    scale: float
    edge_tolerance: float
    last_x: float
    last_y: float
    population_limit: int
    species_limit: int
    species_ticks: int  # between looks at each species
    sample_ticks: int  # between rows of history
    species: Array  # one record, with the settings of Species
    climate: Array  # likewise, of Climate
    carcass: int  # the food that a death leaves
    wall: int  # the terrain of blocked tiles
    water: int  # the terrain below sea level
    is_shuffled: bool  # whether any gene is
    has_genotypes: bool  # whether there is more to heredity than `State.genes`
    is_cold: bool  # whether any terrain is
    has_uneven_needs: bool  # whether any falls at a rate that varies
    fences: int  # how many types there are
    minds_footing: bool  # whether a target can be at home where its seeker can't go
    # These four bound what one tick can add.
    largest_litter: int
    most_drops: int  # of one spawner
    feature_creatures: int
    feature_things: int
    no_values: Array  # [gene]: NaN, which leaves a gene to its kind or as it is
    kinds: Table[KindParams]
    sorts: Table[SortParams]  # by kind and then guild
    relations: Matrix[Relation]  # [sort, other sort]
    attitudes: Matrix[Relation]  # [kind, named actor]; may_eat says that `eats` names it
    parts: Matrix[PartParams]  # [kind, part]
    figures: Matrix[Trait]  # [kind, feature]; a negative constant leaves it to the likenesses
    likenesses: Matrix[Likeness]  # [kind, animal]
    genes: Matrix[GeneParams]  # [kind, gene]
    gene_weights: Array  # [kind, gene]: what a difference of 1 takes off similarity
    makeups: Matrix[Makeup]  # [kind, gene]
    preferences: Matrix[Trait]  # [kind, gene]: how much it likes that in a mate
    influences: Table[Influence]
    loci: Matrix[LocusParams]  # [kind, locus]
    allele_shares: Array  # [kind, allele]: among founders, with those before it at its locus
    effects: Array  # of all genotypes at all loci
    needs: Matrix[NeedParams]  # [kind, need]
    actions: Matrix[ActionParams]  # [kind, action]
    fulfils: Array  # [kind, action, need]
    terrains: Table[TerrainParams]
    gaits: Table[GaitParams]
    footing: Array  # [gait, terrain]: a Footing
    places: Array  # [place, terrain]: whether it will do for a visit; for the first place, any will
    knacks: Matrix[Knack]  # [kind, n], the least able first
    speeds: Matrix[Trait]  # [kind, terrain]
    things: Table[ThingParams]
    tastes: Matrix[Trait]  # [kind, thing]
    guts: Matrix[Trait]  # [kind, place]: the share of each Diet, and then of each type of thing
    overlaps: Array  # [kind, place, place]: how much the second's share counts toward the first
    plants: Table[PlantParams]
    points: Table[Trait]  # of all curves
    spawners: Table[SpawnerParams]
    beds: Array  # [thing, terrain]: whether it grows, is dropped and keeps there
    soils: Array  # [thing, terrain]: whether it may lie there as the world begins

    @classmethod
    def of(cls, engine: Any) -> Self:
        """Return an engine's model, typed as a feature's subclass."""
        model: Self = engine.model
        return model


def derived(make: Callable[[Any], Any]) -> Any:
    """Declare a member of a feature's Model. `make` takes the Builder, in every world."""
    return dataclasses.field(metadata={"make": make})


def term(name: str) -> Any:
    """Declare a member of a feature's Model that is the code of one of its terms."""
    return derived(lambda builder: builder.term(name))

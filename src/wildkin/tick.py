"""The rules of the world, in the order in which they apply."""

from collections.abc import Callable
from functools import partial

from wildkin.engine.engine import Engine
from wildkin.engine.feature import Features
from wildkin.engine.system import COMPILED, System
from wildkin.features.activity import resting
from wildkin.features.activity.feature import ACTIVITY
from wildkin.features.actors import perception
from wildkin.features.actors.feature import ACTORS
from wildkin.features.calls import calling
from wildkin.features.calls.feature import CALLING
from wildkin.features.company import following, links
from wildkin.features.company.feature import COMPANY
from wildkin.features.emotions import appraisal, emotions
from wildkin.features.emotions.feature import FEELING
from wildkin.features.fences import building
from wildkin.features.fences.feature import FENCES
from wildkin.features.fighting import fights
from wildkin.features.fighting.feature import FIGHTING
from wildkin.features.fungi import growth, stomach
from wildkin.features.fungi.feature import FUNGI
from wildkin.features.hand.feature import HAND
from wildkin.features.homes import sheltering, tenancy
from wildkin.features.homes.feature import HOMES
from wildkin.features.immigration import arrival
from wildkin.features.immigration.feature import IMMIGRATION
from wildkin.features.infection import epidemic
from wildkin.features.infection.feature import INFECTION
from wildkin.features.litters import feature as litters
from wildkin.features.meat import luring
from wildkin.features.meat.feature import MEAT
from wildkin.features.memory import gossip, memories, noticing, recall
from wildkin.features.memory.feature import MEMORY
from wildkin.features.moving import flight
from wildkin.features.moving.feature import MOVING
from wildkin.features.numbers import regulation
from wildkin.features.numbers.feature import NUMBERS
from wildkin.features.packs import membership, sharing
from wildkin.features.packs.feature import PACKS
from wildkin.features.parenting import care, defence
from wildkin.features.parenting.feature import PARENTING
from wildkin.features.scent import air, smell
from wildkin.features.scent.feature import SCENT
from wildkin.features.seasons import year
from wildkin.features.seasons.feature import SEASONS
from wildkin.features.sexes.feature import SEXES
from wildkin.features.shuffling.feature import SHUFFLING
from wildkin.features.taming import bonds, obedience
from wildkin.features.taming.feature import TAMING
from wildkin.features.wounds import fright
from wildkin.features.wounds.feature import WOUNDS
from wildkin.runtime.schedule import Entry, Schedule
from wildkin.sim import compaction, directory, index, recording
from wildkin.sim.actions import movement, resolution
from wildkin.sim.body import death, metabolism
from wildkin.sim.food import food, plants
from wildkin.sim.heredity import breeding, species, stocking
from wildkin.sim.land import survey, terrain
from wildkin.sim.mind import choice, scoring, senses, steering

# What decides how many young a couple has, and why it has none if a step leaves it none.
CONCEPTION: dict[System, str] = {
    litters.fill_litters: "it can't pay for a litter",
    year.limit_births: "its fertility in this season is too low",
    regulation.limit_births: "its kind is near the top of numbers.range",
}

# Explanations tell of them in this order.
FEATURES = Features(
    HAND,
    ACTORS,
    WOUNDS,
    FIGHTING,
    MOVING,
    FENCES,
    MEAT,
    TAMING,
    MEMORY,
    CALLING,
    SCENT,
    FUNGI,
    FEELING,
    INFECTION,
    SEXES,
    SHUFFLING,
    litters.LITTERS,
    COMPANY,
    PARENTING,
    PACKS,
    HOMES,
    ACTIVITY,
    SEASONS,
    NUMBERS,
    IMMIGRATION,
    conception=CONCEPTION,
)
State, Model = FEATURES.state, FEATURES.model

GENESIS: tuple[System, ...] = (
    terrain.raise_land,
    building.put_up,
    survey.survey,
    plants.sow,
    food.plant_spawners,
    food.scatter_things,
    growth.seed_genes,
    stocking.place_founders,
    epidemic.infect_founders,
    year.begin,
    regulation.take_stock,
)

SAMPLING: tuple[System, ...] = (
    recording.sample,
    recording.count_sample,
    *(it.history.measure for it in FEATURES if it.history),
)

TICK: tuple[tuple[str, System], ...] = (
    ("habitat", year.ripen),
    ("habitat", food.rot),
    ("habitat", food.grow),
    ("habitat", plants.regrow),
    ("habitat", growth.grow_and_spore),
    ("habitat", air.copy_marks),
    ("habitat", air.spread),
    ("habitat", air.leave_marks),
    ("index", index.mark),
    ("index", index.sort),
    ("index", compaction.put_in_order),
    ("index", compaction.retarget),
    ("index", directory.follow_order),
    ("index", links.reset),
    ("index", tenancy.house),
    ("index", membership.muster),
    ("index", care.mind_young),
    ("index", epidemic.transmit),
    ("sense", stomach.warn),
    ("sense", memories.fade),
    ("sense", noticing.notice),
    ("sense", senses.sense),
    ("sense", perception.list_cast),
    ("sense", perception.perceive),
    ("sense", fright.react),
    ("sense", fights.confront),
    ("sense", luring.recount),
    ("sense", luring.lure),
    ("sense", calling.answer),
    ("sense", recall.recall),
    ("sense", resting.offer_rest),
    ("sense", appraisal.appraise),
    ("score", scoring.score),
    ("score", sharing.join_in),
    ("score", defence.offer_defence),
    ("score", sheltering.offer_home),
    ("score", following.keep_up),
    ("score", recall.weigh_beliefs),
    ("score", emotions.sway),
    ("score", resting.drowse),
    ("score", obedience.obey),
    ("choose", choice.choose),
    ("choose", calling.call),
    ("choose", smell.follow_noses),
    ("choose", steering.steer),
    ("choose", sheltering.bolt),
    ("choose", obedience.stay),
    ("choose", memories.forget_unreachable),
    ("move", flight.fly),
    ("move", movement.move),
    ("move", movement.follow),
    ("move", sheltering.come_and_go),
    ("resolve", gossip.gossip),
    ("resolve", appraisal.suffer_attacks),
    ("resolve", fights.trade_blows),
    ("resolve", stomach.dose),
    ("resolve", resolution.resolve),
    ("resolve", stomach.digest),
    ("metabolise", epidemic.progress),
    ("metabolise", sheltering.keep_warm),
    ("metabolise", metabolism.metabolise),
    *(("lifecycle", step) for step in CONCEPTION),
    ("lifecycle", breeding.give_birth),
    ("lifecycle", bonds.inherit),
    ("lifecycle", breeding.hatch),
    *(("lifecycle", step) for step in death.BURIAL),
    ("lifecycle", species.review),
    ("lifecycle", regulation.take_stock),
    ("lifecycle", arrival.immigrate),
    ("lifecycle", year.turn),
    ("record", recording.add_up),
    ("record", recording.count_tick),
    *(("record", step) for step in SAMPLING),
)


def genesis(engine: Engine) -> None:
    for system in GENESIS:
        if not engine.runs(system):
            continue
        if system in COMPILED:
            engine.run(system)
        else:
            system(engine)


def schedule(engine: Engine, file: Callable[[Engine], None]) -> Schedule:
    """Commands come first: each is applied as it arrives, between two ticks.

    `file` moves rows into the logs. It has no kernel: the compiled step leaves that to its caller.
    """
    systems = [
        Entry(
            phase, _name(run), partial(engine.run, run), _use_of(engine, run), COMPILED[run].kernel
        )
        for phase, run in TICK
        if engine.runs(run)
    ]
    filing = Entry("record", _name(file), partial(file, engine))
    return Schedule(["commands", *dict(TICK)], [*systems, filing])


def _use_of(engine: Engine, system: Callable[..., None]) -> Callable[[], bool] | None:
    """Return the test of whether a system's feature is in use, if it has one."""
    tests = (it.is_in_use for it in FEATURES if it.is_in_use and system in it.systems)
    return next((lambda test=test: test(engine.state) for test in tests), None)


def _name(run: Callable[..., None]) -> str:
    """Return a system's name as it is written above."""
    return f"{run.__module__.rpartition('.')[2]}.{run.__name__}"

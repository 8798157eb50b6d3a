"""The rules of the world, in the order in which they apply."""

from collections.abc import Callable
from functools import partial

from wildkin.core.schedule import Schedule, System
from wildkin.genetics import species
from wildkin.habitat import food, fungi, paths, scent, terrain
from wildkin.life import actions, breeding, death, index, marking, metabolism, movement, stocking
from wildkin.mind import (
    actors,
    appraisal,
    calls,
    choice,
    emotions,
    gossip,
    memory,
    noticing,
    recall,
    scoring,
    senses,
    smell,
    steering,
)
from wildkin.model.engine import Engine
from wildkin.records.journal import Journal

GENESIS = (
    terrain.raise_land,
    paths.survey,
    food.plant_spawners,
    food.scatter_things,
    fungi.endow,
    stocking.place_founders,
)


def schedule(engine: Engine, journal: Journal) -> Schedule:
    """Commands come first: each is applied as it arrives, between two ticks."""
    tick = (
        ("habitat", food.grow_and_rot),
        ("habitat", fungi.grow_and_spore),
        ("habitat", scent.spread),
        ("habitat", marking.leave_marks),
        ("index", index.index),
        ("sense", memory.fade),
        ("sense", noticing.notice),
        ("sense", senses.sense),
        ("sense", actors.perceive),
        ("sense", calls.answer),
        ("sense", recall.recall),
        ("sense", appraisal.appraise),
        ("score", scoring.score),
        ("score", recall.weigh_beliefs),
        ("score", emotions.sway),
        ("choose", choice.choose),
        ("choose", calls.call),
        ("choose", smell.follow_noses),
        ("choose", steering.steer),
        ("move", movement.move),
        ("resolve", gossip.gossip),
        ("resolve", appraisal.suffer_attacks),
        ("resolve", actions.resolve),
        ("metabolise", metabolism.metabolise),
        ("lifecycle", breeding.give_birth),
        ("lifecycle", breeding.hatch),
        ("lifecycle", death.bury),
        ("lifecycle", species.review),
        ("record", journal.close_tick),
    )
    systems = [System(phase, _name(run), partial(run, engine)) for phase, run in tick]
    return Schedule(["commands", *dict(tick)], systems)


def _name(run: Callable[..., None]) -> str:
    """As it is written above."""
    return f"{run.__module__.rpartition('.')[2]}.{run.__name__}"

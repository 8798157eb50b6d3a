"""What each creature feels."""

from enum import IntEnum

from wildkin.engine.layout import per_creature
from wildkin.engine.limits import SHARE, SIGNED, code, past
from wildkin.features.memory import tables as memory
from wildkin.runtime.tables import Float32, Float64, Int8, Int64, Matrix, column


class Emotion(IntEnum):
    HAPPINESS = 0
    UNHAPPINESS = 1
    HOPE = 2
    FEAR = 3
    SURPRISE = 4
    RELIEF = 5
    DISAPPOINTMENT = 6


class Occasion(IntEnum):
    """What gave rise to an emotion."""

    GETTING = 0  # these four are about an action
    GIFT = 1
    QUEUING = 2
    GAVE_UP = 3
    EXPECTING = 4  # these three, about what it remembers
    FOUND = 5
    GONE = 6
    WANT = 7  # about a need
    HUNTER = 8
    ALARM = 9
    ATTACK = 10
    PLACE = 11
    THREAT = 12  # an actor


EMOTIONS = len(Emotion)


class Feeling:
    """One emotion of one creature, as it arose. With a belief of 0, it is not felt."""

    when: Int64 = column(past)  # a tick
    desire: Float32 = column(SHARE)
    belief: Float32 = column(SHARE)
    halvings: Float64 = column(
        SIGNED
    )  # more than its present half-life would give, if that has changed
    occasion: Int8 = column(code(Occasion))
    about: Int8  # as the occasion has it


class State(memory.State):
    feelings: Matrix[Feeling] = per_creature(Feeling, lambda *_: (EMOTIONS,))

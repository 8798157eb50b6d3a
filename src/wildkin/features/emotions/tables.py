"""What each creature feels."""

from wildkin.engine.codes import EMOTIONS, Occasion
from wildkin.engine.layout import per_creature
from wildkin.engine.limits import SHARE, SIGNED, code, past
from wildkin.features.memory import tables as memory
from wildkin.runtime.tables import Float32, Float64, Int8, Int64, Matrix, column


class Feeling:
    """One emotion of one creature, as it arose. With a belief of 0, it is not felt."""

    when: Int64 = column(past)  # a tick
    desire: Float32 = column(SHARE)
    belief: Float32 = column(SHARE)
    halvings: Float64 = column(
        SIGNED
    )  # more than its present half-life would give, if that has changed
    sway: Float32 = column(SIGNED)  # its gain times its intensity, at the last decision
    occasion: Int8 = column(code(Occasion))
    about: Int8  # as the occasion has it


class State(memory.State):
    feelings: Matrix[Feeling] = per_creature(Feeling, lambda *_: (EMOTIONS,))

"""CPU time, and the same piece of work over again to compare it with."""

import time

import wildkin

_SETTLING_TICKS = 3000
_TICKS = 200


def ms_a_tick(world: wildkin.World, ticks: int) -> float:
    began = time.thread_time()
    world.step(ticks)
    return 1000 * (time.thread_time() - began) / ticks


class Yardstick:
    """The same ticks of a young `living-world`, whose cost changes only with the machine."""

    def __init__(self) -> None:
        self._world = wildkin.World("living-world", seed=1)
        self._world.step(_SETTLING_TICKS)

    def ms_a_tick(self) -> float:
        return ms_a_tick(self._world.fork(), _TICKS)

"""An event loop that takes turns with the rooms, when they are many."""

import asyncio
import math
import sys
import time
from contextlib import ExitStack
from typing import Any

from wildkin.server.turns import TURNS

if sys.platform == "win32":
    from asyncio import IocpProactor as Selector
    from asyncio import ProactorEventLoop as Loop
else:
    from asyncio import SelectorEventLoop as Loop
    from selectors import DefaultSelector as Selector

_GATHERING_SECONDS = 0.008  # among a crowd: several messages together cost far less than each alone


class _TakingTurns(Selector):
    """Its turn lasts from each waking until the loop has nothing more to do."""

    def __init__(self) -> None:
        super().__init__()
        self._turn = ExitStack()

    def select(self, timeout: Any = None) -> Any:  # the two selectors declare different types
        if (events := super().select(0)) or timeout == 0:
            return events
        self._turn.close()
        if TURNS.is_crowded and not TURNS.hurried_by:
            time.sleep(_GATHERING_SECONDS)
            timeout = 0
        events = super().select(timeout)
        if TURNS.waiting:  # otherwise a lone world's tick would hold up its replies for nothing
            self._turn.enter_context(TURNS.take(lambda: math.inf))
        return events

    def close(self) -> None:
        self._turn.close()
        super().close()


def new_loop() -> asyncio.AbstractEventLoop:
    return Loop(_TakingTurns())

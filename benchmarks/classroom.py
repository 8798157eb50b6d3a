"""Can one server carry a class that plays the lesson at 5x?

python -m benchmarks.classroom [--players 30] [--minutes 20]
"""

import argparse
import asyncio
import json
import random
import re
import struct
import sys
import tempfile
import urllib.parse
import urllib.request
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from http.cookiejar import CookieJar
from itertools import count
from time import perf_counter, process_time
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.hosting import Address, RefusedError, decode, played

SPEED = 5
MAX_SECONDS = 0.2  # for any command's answer
MAX_BYTES = 2 * 2**30
MIN_SPEED = 0.95 * SPEED
COMMANDS = {"apply", "speed", "step", "seek", "undo", "fork"}
ARRIVALS = {"join", "start"}
LOOKING_MINUTES = 2  # on the world's clock, before the fork
DEED_SECONDS = 20  # real ones, on average, between the things that a restless pupil does
WHOLE_MAP = [-14, -14, 94, 94]  # the most that a page can ask for
CHARTS = ({"chart": "population"}, {"chart": "deaths"}, {"chart": "gene", "gene": "paleness"})

waits: dict[str, list[float]] = defaultdict(list)  # by request, in seconds


class Page:
    """Asks what web/src asks, as often. Commands and frames wait for no other reply."""

    def __init__(self, socket: ClientConnection, layouts: dict[str, Any]) -> None:
        self._socket, self._layouts, self._refs = socket, layouts, count(1)
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self._tasks = [asyncio.create_task(self._listen())]
        self._is_entering, self._panels = False, asyncio.Lock()
        self._versions: dict[str, int] = {}
        self._frame, self._frame_tick, self._framed_at = b"", 0, 0.0
        self.status: dict[str, Any] = {}
        self.selected: int | None = None  # with none, the side panel shows the charts
        self.frames = 0

    async def ask(self, ask: str, **fields: Any) -> Any:
        ref, asked = next(self._refs), perf_counter()
        self._waiting[ref] = asyncio.get_running_loop().create_future()
        await self._socket.send(json.dumps({"ask": ask, "ref": ref, **fields}))
        reply = await self._waiting[ref]
        waits[ask].append(perf_counter() - asked)
        if isinstance(reply, bytes):
            return reply
        if "error" in reply:
            raise RefusedError(f"{ask}: {reply['error']}")
        return reply["reply"]

    async def peek(self, ask: str, **fields: Any) -> Any:
        async with self._panels:
            return await self.ask(ask, **fields)

    async def _listen(self) -> None:
        async for message in self._socket:
            reply = message if isinstance(message, bytes) else json.loads(message)
            ref = struct.unpack_from("<I", reply)[0] if isinstance(reply, bytes) else reply["ref"]
            if not (waiting := self._waiting.pop(ref)).cancelled():
                waiting.set_result(reply)

    def poll(self, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
        async def repeat() -> None:
            while True:
                if not self._is_entering:
                    await job()
                await asyncio.sleep(seconds)

        self._tasks.append(asyncio.create_task(repeat()))

    def close(self) -> None:
        for task in self._tasks:
            if task.done():
                task.result()  # so that a poll that broke off can't lighten the load unseen
            task.cancel()

    async def enter(self, ask: str, **fields: Any) -> None:
        self._is_entering = True
        await self.ask(ask, **fields)
        await self.control("status")
        self._is_entering = False
        await asyncio.gather(self.peek("library"), self._refresh("land"), self._pull_frame())

    def show_world(self) -> None:
        self.poll(0.055, self._pull_frame)
        self.poll(0.2, self._refresh_status)
        self.poll(0.2, lambda: self._refresh("land"))
        self.poll(0.6, lambda: self._refresh("chronicle"))
        self.poll(0.25, lambda: self._look("glance"))
        self.poll(0.35, lambda: self._look("inspect"))
        for chart in CHARTS:
            self.poll(1, lambda chart=chart: self._chart(chart))

    async def control(self, ask: str, **fields: Any) -> None:
        self.status = await self.ask(ask, **fields)

    async def release(self, kind: str, number: int, beside: dict[str, Any]) -> None:
        place = {axis: float(beside[axis]) for axis in "xy"}
        await self.ask("apply", command={"command": "spawn", "kind": kind, "count": number} | place)
        await self._refresh_status()

    def any_creature(self, dice: random.Random) -> dict[str, Any]:
        creatures = decode(self._layouts["frame"], self._frame)["creatures"]
        row = dice.randrange(len(creatures["id"]))
        return {name: column[row].item() for name, column in creatures.items()}

    async def _refresh_status(self) -> None:
        self.status = await self.peek("status")

    async def _refresh(self, part: str) -> None:
        if self._versions.get(part) != (version := self.status[f"{part}_version"]):
            self._versions[part] = version
            await self.peek(part)

    async def _pull_frame(self) -> None:
        if self.status["speed"] or perf_counter() > self._framed_at + 0.3:
            self._framed_at = perf_counter()
            view = {"area": WHOLE_MAP, "follow": self.selected, "since": self._frame_tick}
            self._frame = await self.ask("frame", **view)
            first_column = 4 * (1 + len(self._layouts["frame"]))
            (self._frame_tick,) = struct.unpack_from("<I", self._frame, first_column)
            self.frames += 1

    async def _look(self, ask: str) -> None:
        if self.selected is not None:
            with suppress(RefusedError):  # it has died
                await self.peek(ask, id=self.selected)

    async def _chart(self, chart: dict[str, str]) -> None:
        if self.selected is None:
            await self.peek("chart", **chart)


def load(address: str) -> str:
    """Fetch the page as a new browser does. Returns its cookies."""
    jar = CookieJar()
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(jar)
    )
    with browser.open(address) as page:
        assets = re.findall(r"assets/[\w.-]+", page.read().decode())
    for asset in assets:
        with browser.open(urllib.parse.urljoin(address, asset)) as file:
            file.read()
    return "; ".join(f"{cookie.name}={cookie.value}" for cookie in jar)


@asynccontextmanager
async def opened(address: str) -> AsyncIterator[Page]:
    cookies, root = await asyncio.to_thread(load, address), urllib.parse.urljoin(address, "/")
    async with connect(
        f"{root.replace('http', 'ws', 1)}ws",
        origin=root.rstrip("/"),
        additional_headers={"Cookie": cookies},
        proxy=None,
        max_size=None,
        open_timeout=None,
    ) as socket:
        page = Page(socket, json.loads(await socket.recv())["hello"]["layouts"])
        try:
            yield page
        finally:
            page.close()


class Pupil:
    """Follows docs/play/lesson.md, but also looks at 5x, and stays busy between its steps."""

    def __init__(self, number: int) -> None:
        self.seed, self._dice = 2001 + number, random.Random(number)
        self.arrived = 0.0
        self._run = {"real": 0.0, "simulated": 0.0, "frames": 0.0}

    @property
    def speed(self) -> float:
        return self._run["simulated"] / self._run["real"]

    @property
    def frame_rate(self) -> float:
        return self._run["frames"] / self._run["real"]

    async def attend(self, address: str, minutes: float, together: asyncio.Barrier) -> None:
        async with opened(address) as page:
            await page.enter("join")
            self.arrived = perf_counter()
            page.show_world()
            await together.wait()
            await page.ask("library")
            await page.enter("start", scenario="lesson", seed=self.seed)
            page.selected = page.any_creature(self._dice)["id"]
            await self._watch(page, 60 * LOOKING_MINUTES / SPEED)
            await page.control("speed", speed=0)
            page.selected = None
            await together.wait()  # for the teacher's word, after which all click within a second
            await asyncio.sleep(self._dice.random())
            await page.control("fork")
            for _ in range(2):
                await asyncio.sleep(self._dice.random())
                await page.release("hunter", 10, page.any_creature(self._dice))
            end = self._run["real"] + 60 * minutes / SPEED
            while (spell := self._dice.uniform(0, 2 * DEED_SECONDS)) < end - self._run["real"]:
                await self._watch(page, spell)
                await self._dice.choice((self._read_why, self._rewind, self._undo))(page)
            await self._watch(page, end - self._run["real"])
            await page.control("speed", speed=0)
            await together.wait()

    async def _watch(self, page: Page, seconds: float) -> None:
        await page.control("speed", speed=SPEED)
        before = perf_counter(), page.status["time"], page.frames
        await asyncio.sleep(max(1, seconds))
        await page.control("status")
        after = perf_counter(), page.status["time"], page.frames
        for name, first, last in zip(self._run, before, after, strict=True):
            self._run[name] += last - first

    async def _read_why(self, page: Page) -> None:
        page.selected = page.any_creature(self._dice)["id"]
        await self._watch(page, 2)
        await page.control("speed", speed=0)
        await asyncio.sleep(1)
        page.selected = None

    async def _rewind(self, page: Page) -> None:
        """A look at any time in the past, and back."""
        first, last = page.status["first_tick"], page.status["last_tick"]
        await page.control("seek", tick=self._dice.randint(first, last))
        await asyncio.sleep(0.5)
        await page.control("seek", tick=page.status["last_tick"])

    async def _undo(self, page: Page) -> None:
        await page.release("grazer", 1, page.any_creature(self._dice))
        await asyncio.sleep(0.5)
        await page.control("undo")


async def hold_class(
    address: Address, pupils: list[Pupil], minutes: float, server: psutil.Process
) -> int:
    """Returns the server's peak memory."""
    together, peak = asyncio.Barrier(len(pupils)), 0

    async def weigh() -> None:
        nonlocal peak
        peak = max(peak, server.memory_info().rss)

    async with opened(address.for_host) as teacher:
        await teacher.enter("join")
        teacher.show_world()
        teacher.poll(2, lambda: teacher.peek("compare", gene="paleness", guild="grazer"))
        teacher.poll(0.05, weigh)
        await asyncio.gather(*(pupil.attend(address, minutes, together) for pupil in pupils))
    return peak


def report(name: str, asks: set[str]) -> float:
    """Returns the worst wait."""
    every = sorted(1000 * wait for ask in asks for wait in waits[ask])
    median, high = (every[len(every) * share // 100] for share in (50, 99))
    print(f"| {name} | {len(every):,} | {median:.0f} | {high:.0f} | {every[-1]:.0f} |")
    return every[-1] / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--minutes", type=float, default=20, help="on the clock, after the fork")
    options = parser.parse_args()
    pupils = [Pupil(number) for number in range(options.players)]
    with tempfile.TemporaryDirectory() as folder, played(folder, "lesson") as (process, address):
        server = psutil.Process(process.pid)
        began, own, servers = perf_counter(), process_time(), sum(server.cpu_times()[:2])
        peak = asyncio.run(hold_class(address, pupils, options.minutes, server))
        own, servers = process_time() - own, sum(server.cpu_times()[:2]) - servers
        seconds = perf_counter() - began
    print("| requests | count | median, ms | 99th percentile | worst |\n|---|---|---|---|---|")
    for ask in sorted(waits):
        report(f"`{ask}`", {ask})
    worst = report("all commands", COMMANDS)
    report("all else, but for `join` and `start`", waits.keys() - COMMANDS - ARRIVALS)
    speeds = sorted(pupil.speed for pupil in pupils)
    print(f"All {len(pupils)} had arrived in {max(it.arrived for it in pupils) - began:.1f} s.")
    print(f"Their worlds' real speeds: {' '.join(f'{speed:.2f}' for speed in speeds)}.")
    print(f"The slowest page had {min(it.frame_rate for it in pupils):.1f} frames a second.")
    print(f"The server's memory peaked at {peak / 2**20:,.0f} MiB.")
    print(
        f"Over {seconds:.0f} s, the server used {servers / seconds:.2f} cores "
        f"and this benchmark {own / seconds:.2f}."
    )
    targets = {
        f"every command in {1000 * MAX_SECONDS:.0f} ms": worst <= MAX_SECONDS,
        f"every world at {MIN_SPEED}x or more": speeds[0] >= MIN_SPEED,
        f"under {MAX_BYTES / 2**30:.0f} GiB": peak < MAX_BYTES,
    }
    missed = [target for target, is_met in targets.items() if not is_met]
    sys.exit(f"Missed: {'; '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()

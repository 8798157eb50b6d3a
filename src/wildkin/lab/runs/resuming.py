"""The folder of `wildkin run --out`: its checkpoints, taking one up, and where the results go."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from wildkin.lab.output.checkpoint import (
    FOLDER,
    Checkpoint,
    Part,
    checkpoint_in,
    checksum_of,
    job_of,
)
from wildkin.lab.output.folder import Reservation, reserved
from wildkin.lab.runs.overwriting import earlier_results, require_no_users_files
from wildkin.lab.runs.record import RunRecord
from wildkin.lab.runs.request import REPEAT_FOLDER, Request
from wildkin.lab.runs.results import Results, SpooledTables, file_names
from wildkin.lab.runs.summary import Summary
from wildkin.lab.words import duration
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import real
from wildkin.scenario.loader import SAVE
from wildkin.world import World

if TYPE_CHECKING:
    from wildkin.plot.animation import Shot


class RunNotes(BaseModel):
    """What a checkpoint records."""

    source: str | None  # the checksum of the save that the run began from
    start: int  # its first tick
    stops: list[str]  # the digest at each tick where it stopped to write its results
    has_stopped: bool  # at this checkpoint
    save: Part
    collected: SpooledTables
    shots: list[Part]


class RunFolder:
    """The folder of --out, while a run holds it."""

    def __init__(self, request: Request, reservation: Reservation, checkpoint: Checkpoint) -> None:
        self._request, self.reservation, self._checkpoint = request, reservation, checkpoint
        self._source, found = checksum_of(request.save), checkpoint.notes(RunNotes)
        self._progress = found if found and self._is_repeating(found) else None
        self._shots = list(self._progress.shots) if self._progress else []
        if self._progress:
            self._source = self._progress.source
        elif not (found and self._is_written(found)):
            checkpoint.require_no_other_job(request.replace)
        if earlier := self.earlier_results():
            if not request.replace:
                raise WildkinError(
                    f"{reservation.folder}: already holds {earlier}. "
                    "Choose another --out, or add --replace."
                )
            print(
                f"{reservation.folder}: this will replace {earlier}. Ctrl-C keeps both.",
                file=sys.stderr,
            )

    def _is_repeating(self, found: RunNotes) -> bool:
        """A run that carries on in place has replaced its source if it has stopped before."""
        if not self._checkpoint.is_of_this_job:
            return False
        save, folder = self._request.save, self.reservation.folder
        if self._source == found.source:
            return True
        record = RunRecord.read(folder)
        is_in_place = save is not None and real(save) == real(folder / SAVE)
        return is_in_place and record.digest in found.stops and record.sha256[SAVE] == self._source

    def _is_written(self, found: RunNotes) -> bool:
        """Whether results were written at the checkpoint, which then holds nothing more."""
        folders = self.reservation.folder, *self.reservation.folder.glob("interrupted-*")
        return found.has_stopped and any(
            RunRecord.read(it).digest == found.stops[-1] for it in folders
        )

    def earlier_results(self) -> str | None:
        """The folder's results in words, unless this run wrote them or carries them on."""
        folder = self.reservation.folder
        if self._progress and RunRecord.read(folder).digest in self._progress.stops:
            return None
        return earlier_results(folder, self._request.save)

    @property
    def save(self) -> Path | None:
        """The checkpoint's save, if there is one to carry on."""
        return self._checkpoint.folder / self._progress.save if self._progress else None

    def follow(self, world: World) -> int:
        """Begin to collect the results, and return the run's first tick."""
        request, progress = self._request, self._progress
        results = Results(world, self.reservation, request.table_format, self._checkpoint)
        if progress:
            with self._checkpoint.reading():
                results.restore(progress.collected)
        elif request.save:
            results.carry_on_from(request.save)
        if not request.replace:
            require_no_users_files(self.reservation.folder, request.table_format, request.save)
            if request.save and not progress:
                results.require_sequel(request.save)
        results.attachments()  # a game that can't be saved over is refused before the work
        if progress:
            print(f"Carrying on from the checkpoint at {duration(world.time)}.", file=sys.stderr)
        self._world, self.results = world, results
        self._start = progress.start if progress else request.start_of(world.tick)
        return self._start

    def shots(self) -> "list[Shot]":
        from wildkin.plot.animation import Shot  # Matplotlib is slow to import

        with self._checkpoint.reading():
            return [Shot.read(self._checkpoint.folder / part) for part in self._shots]

    def save_checkpoint(self, shots: "list[Shot]", has_stopped: bool) -> None:
        """Spool new rows, and take a checkpoint if one is due or the run has stopped."""
        world, results, checkpoint = self._world, self.results, self._checkpoint
        results.flush()
        if not (has_stopped or checkpoint.is_due):
            return
        stops = self._progress.stops if self._progress else []
        with checkpoint.taking():
            for shot in shots[len(self._shots) :]:
                shot.write(path := checkpoint.new_part("shot.zip"))
                self._shots.append(path.name)
            collected = results.persist()
            world.save(save := checkpoint.new_part(SAVE))
            progress = RunNotes(
                source=self._source,
                start=self._start,
                stops=[*stops, world.digest()] if has_stopped else stops,
                has_stopped=has_stopped,
                save=save.name,
                collected=collected,
                shots=self._shots,
            )
            checkpoint.take(progress, [save.name, *collected.parts(), *self._shots])
            self._progress = progress

    def write(self, summary: Summary, is_sound: bool) -> Path:
        """Write the results, in a subfolder if they must replace nothing. Returns the save."""
        request, results = self._request, self.results
        if results.folder == self.reservation.folder:
            earlier = self.earlier_results() if is_sound else earlier_results(results.folder)
            if changed := self.reservation.changed():
                print(
                    f"{results.folder / changed[0]}: has changed, so it is kept.", file=sys.stderr
                )
            if changed or (summary.interrupted and earlier):
                results.use_subfolder("interrupted" if summary.interrupted else "results")
        # The commands that repeat the run name no folder, as reports get passed on.
        before = results.earlier_commands
        source = f"{REPEAT_FOLDER}/{SAVE}" if before else Path(request.source).name
        repeat = request.repeat_command(source, self._world.tick - self._start)
        results.write(summary, [*before, repeat])
        return results.folder / SAVE

    def close(self) -> None:
        """Discard the checkpoint, as nothing is left to carry on."""
        self._checkpoint.discard()


@contextmanager
def open_run_folder(request: Request, out: Path, code: object = None) -> Iterator[RunFolder]:
    """`code` is the fingerprints of the functions of --code."""
    job = job_of(
        request.scenario.model_dump_json() if request.scenario else request.assignments,
        request.seed,
        float(request.minutes),
        request.ticks,
        checksum_of(request.systems) or code,
        bool(request.animation),
    )
    with (
        reserved(out, file_names(request.table_format)) as reservation,
        checkpoint_in(out / FOLDER, job, request.command()) as checkpoint,
    ):
        yield RunFolder(request, reservation, checkpoint)

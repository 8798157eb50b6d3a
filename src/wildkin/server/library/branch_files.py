"""The branches that outlast a restart, each a save in its game's folder that is written once."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import get_args

from pydantic import TypeAdapter

from wildkin.game import files
from wildkin.game.branches import MAX_BRANCHES, Branch, Label, Way
from wildkin.game.game import Game
from wildkin.game.twin import Revive
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing
from wildkin.server.library.cards import shown
from wildkin.storage.archive import Contents, reading, writing

_LABEL = "branch.json"
_LABELS = TypeAdapter(Label)

log = logging.getLogger(__name__)


class BranchFiles:
    """Write new branches, then the autosave, and only then prune, so that a kill loses none."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write(self, lasting: Iterable[tuple[Way, Branch]]) -> None:
        for way, branch in lasting:
            if not (path := self._path(way, branch)).exists():
                self._folder.mkdir(exist_ok=True)
                with replacing(path) as draft, writing(draft) as archive:
                    files.pack(archive, branch.snapshot, self._folder)
                    archive.writestr(_LABEL, _LABELS.dump_json(branch.label))

    def prune(self, lasting: Iterable[tuple[Way, Branch]]) -> None:
        kept = {self._path(way, branch) for way, branch in lasting}
        for path in {path for way in get_args(Way) for path in self._paths(way)} - kept:
            with suppress(OSError):
                path.unlink()

    def give_to(self, game: Game, revive: Revive) -> None:
        """Add the saved branches to a game, leaving out any that can't be read."""
        for way in get_args(Way):
            for path in self._paths(way)[-MAX_BRANCHES:]:
                try:
                    with reading(path, shown(path)) as archive:
                        label = _LABELS.validate_python(Contents(archive).document(_LABEL))
                    branch = files.read(path, shown(path), revive).as_branch(label)
                    game.branches.put(way, branch, game.world.snapshot())
                except WildkinError as error:
                    log.warning("%s", error)
        game.branches.latest = None

    def _path(self, way: Way, branch: Branch) -> Path:
        return self._folder / f"{way}-{branch.label.id}.wildkin"

    def _paths(self, way: Way) -> list[Path]:
        """The newest last."""
        return sorted(self._folder.glob(f"{way}-*.wildkin"))

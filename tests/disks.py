"""A disk that really refuses."""

from contextlib import contextmanager

import pytest

from wildkin.lab.output.checkpoint import FOLDER, checkpoint_in
from wildkin.lab.output.folder import reserved
from wildkin.lab.runs.results import Results, file_names


@contextmanager
def room_for(size):
    """The system stops any file of this process at so many bytes, in mid-write, even for root."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def recording(world, folder, table_format):
    """As `wildkin run --out` does."""
    with (
        reserved(folder, file_names(table_format)) as claim,
        checkpoint_in(folder / FOLDER, "a test", "") as checkpoint,
    ):
        yield Results(world, claim, table_format, checkpoint)

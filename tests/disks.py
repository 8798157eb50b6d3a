"""A disk that really refuses."""

from contextlib import contextmanager

import pytest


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

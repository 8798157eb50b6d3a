import os
from functools import partial
from time import sleep

import polars as pl
import pytest

from wildkin import WildkinError
from wildkin.lab.workers.processes import in_parallel

FOREVER = partial(sleep, 10**6)


def test_workers_have_one_thread_and_results_keep_the_jobs_order():
    before, done = dict(os.environ), []
    jobs = [partial(pow, 2, 3), pl.thread_pool_size, partial(pow, 2, 2)]
    assert in_parallel(jobs, 2, done.append) == [8, 1, 4]
    assert sorted(done) == [1, 4, 8]
    assert os.environ == before


def test_an_error_in_one_job_ends_the_others():
    with pytest.raises(ZeroDivisionError):
        in_parallel([FOREVER, partial(divmod, 1, 0), FOREVER], 2)


def test_a_worker_that_dies_is_reported_and_not_waited_for():
    with pytest.raises(WildkinError, match="fewer workers"):
        in_parallel([partial(os._exit, 1)])

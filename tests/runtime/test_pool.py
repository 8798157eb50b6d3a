import os

import numpy as np
import pytest

from wildkin.runtime.threads import MIN_ROWS_A_THREAD, Pool


@pytest.mark.parametrize("threads", [1, 2, 3])
@pytest.mark.parametrize("rows", [0, 1, 2 * MIN_ROWS_A_THREAD, 7 * MIN_ROWS_A_THREAD + 1])
def test_every_row_is_given_to_one_job(threads, rows):
    given = []
    Pool(threads).run(rows, lambda _, start, stop: given.extend(range(start, stop)))
    assert sorted(given) == list(range(rows))


def test_a_small_world_keeps_to_one_thread():
    pool, spans = Pool(2), []
    pool.fit(2 * MIN_ROWS_A_THREAD - 1)
    pool.run(100, lambda _, *span: spans.append(span))
    assert spans == [(0, 100)]
    pool.fit(2 * MIN_ROWS_A_THREAD)
    pool.run(100, lambda _, *span: spans.append(span))
    assert len(spans) > 2


def test_an_error_on_another_thread_reaches_the_caller():
    def job(thread, start, stop):
        if start:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        Pool(2).run(2 * MIN_ROWS_A_THREAD, job)


def test_a_forked_process_does_not_wait_on_its_parents_threads(monkeypatch):
    pool, given = Pool(2), []
    pool._executor.shutdown()  # as good as absent
    monkeypatch.setattr(os, "getpid", lambda: -1)
    pool.run(8, lambda _, start, stop: given.extend(range(start, stop)))
    assert sorted(given) == list(range(8))


def test_the_number_of_threads_may_be_one_of_numpy_s():
    assert Pool(np.int64(2)).threads == 2

import signal
import threading
import time

import pytest

from reid_sql import DataError, engine, settings
from reid_sql.engine.connection import connected
from reid_sql.engine.database import run

VERY_LONG = "SELECT count(*) FROM range(20000000000) AS numbers (i) WHERE hash(i) = 1"


@pytest.fixture(autouse=True)
def two_threads():
    with settings(threads=2):
        yield


def setting(name):
    return run(f"SELECT current_setting('{name}') AS value")[0]["value"]


def fail(message, after=0.0):
    time.sleep(after)
    raise DataError(message)


def test_jobs_run_at_the_same_time_and_keep_their_order():
    meeting = threading.Barrier(2, timeout=60)

    def job(n):
        meeting.wait()
        return run(f"SELECT {n} AS n")[0]["n"]

    assert engine.together(lambda: job(1), lambda: job(2)) == (1, 2)


def test_each_job_runs_under_the_settings_that_it_asked_for():
    def serial():
        with engine.serial():
            return {setting("threads") for _ in range(200)}

    assert engine.together(serial, lambda: {setting("threads") for _ in range(200)}) == ({1}, {2})


def test_nested_jobs_keep_to_the_number_of_threads():
    at_work, seen = set(), []

    def job():
        with connected():
            at_work.add(threading.get_ident())
            time.sleep(0.01)
            seen.append(len(at_work))
            at_work.remove(threading.get_ident())

    engine.together(*[lambda: engine.together(*[job] * 4)] * 2)
    assert len(seen) == 8
    assert max(seen) <= 2


def test_the_first_jobs_error_wins_even_if_it_comes_later():
    with pytest.raises(DataError, match="first"):
        engine.together(lambda: fail("first", after=0.05), lambda: fail("second"))


def test_an_error_stops_the_other_jobs_and_their_own_threads():
    finished = []
    with pytest.raises(DataError, match="first"):
        engine.together(
            lambda: fail("first", after=0.1), lambda: engine.together(*[lambda: finished.append(run(VERY_LONG))] * 3)
        )
    assert not finished
    assert run("SELECT 1 AS n") == [{"n": 1}]


def test_ctrl_c_stops_every_job_even_beside_polars():
    import polars  # noqa: F401

    finished = []
    threading.Timer(0.2, signal.pthread_kill, (threading.main_thread().ident, signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        engine.together(*[lambda: finished.append(run(VERY_LONG))] * 2)
    assert not finished
    assert run("SELECT 1 AS n") == [{"n": 1}]

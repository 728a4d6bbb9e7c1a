"""Runs independent jobs at the same time, each thread on a cursor of its own."""

import contextvars
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from reid_sql.engine.connection import shared_connection
from reid_sql.engine.crews import Crew, crew
from reid_sql.engine.database import serial
from reid_sql.engine.settings import current

A = TypeVar("A")
T = TypeVar("T")
_POLL_SECONDS = 0.02
_PYTHON_THREADS = 4  # more would wait for the interpreter


def together(*jobs: Callable[[], Any]) -> tuple[Any, ...]:
    """The jobs' results, as if they had been run in turn: of several errors, the first job's is raised.

    It pays where a job leaves cores idle, as a query does that numbers its rows or that is mostly planning.
    """
    if current().show_sql or current().cluster or shared_connection().threads == 1:
        return tuple(job() for job in jobs)
    with started(jobs) as futures:
        return tuple(outcome(future) for future in futures)


def together_if(is_small: bool, *jobs: Callable[[], Any]) -> tuple[Any, ...]:
    """On few rows a query is mostly planning, which uses one core. Large jobs run in turn, with all the memory."""
    if not is_small:
        return tuple(job() for job in jobs)
    with serial():
        return together(*jobs)


def each(work: Callable[[A], T], arguments: Iterator[A]) -> list[T]:
    """The results of brief work outside DuckDB, in any order. Each thread fetches its own next argument."""
    turn, stopped = threading.Lock(), threading.Event()

    def fetch() -> A | None:
        with turn:
            return None if stopped.is_set() else next(arguments, None)

    def run() -> list[T]:
        try:
            return [work(argument) for argument in iter(fetch, None)]
        finally:
            stopped.set()

    n_helpers = min(shared_connection().threads, _PYTHON_THREADS) - 1
    with ThreadPoolExecutor(max(n_helpers, 1)) as pool:
        helpers = [pool.submit(run) for _ in range(n_helpers)]
        return [*run(), *(result for helper in helpers for result in helper.result())]


def outcome(future: Future[T]) -> T:
    """An endless wait would not notice Ctrl-C on Windows, or once Polars has put in its own handler."""
    while not wait([future], timeout=_POLL_SECONDS).done:
        pass
    return future.result()


@contextmanager
def started(jobs: Sequence[Callable[[], T]]) -> Iterator[list[Future[T]]]:
    """On leaving, whatever still runs is stopped."""
    hired, pool = Crew(crew.get()), ThreadPoolExecutor(shared_connection().threads)
    context, futures = contextvars.copy_context(), []
    context.run(crew.set, hired)
    try:
        for job in jobs:
            futures.append(pool.submit(context.copy().run, job))
        yield futures
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        # An interrupt is lost on a cursor that is between two statements.
        while running := [future for future in futures if not future.done()]:
            hired.stop()
            wait(running, timeout=_POLL_SECONDS)
        pool.shutdown()
        hired.close()

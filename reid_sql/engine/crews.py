"""Keeps track of the threads that work on a task, so that they can all be stopped."""

import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

import duckdb


class Crew:
    """The cursors of the threads that work on one task."""

    def __init__(self, employer: "Crew | None") -> None:
        self._chain: list[Crew] = [self, *(employer._chain if employer else [])]
        self._own: dict[int, duckdb.DuckDBPyConnection] = {}
        self._all: list[duckdb.DuckDBPyConnection] = []
        self._is_stopped = False

    def cursor(self, open_cursor: Callable[[], duckdb.DuckDBPyConnection]) -> duckdb.DuckDBPyConnection:
        if any(member._is_stopped for member in self._chain):
            raise KeyboardInterrupt
        if (thread := threading.get_ident()) not in self._own:
            self._own[thread] = open_cursor()
            for member in self._chain:
                member._all.append(self._own[thread])
        return self._own[thread]

    def stop(self) -> None:
        self._is_stopped = True
        for cursor in list(self._all):
            with suppress(duckdb.ConnectionException):
                cursor.interrupt()

    def close(self) -> None:
        for cursor in self._own.values():
            cursor.close()


crew: ContextVar[Crew | None] = ContextVar("crew", default=None)

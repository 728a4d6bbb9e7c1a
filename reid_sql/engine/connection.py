"""The process's one private DuckDB, kept in step with the settings."""

import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import duckdb

from reid_sql.engine import scratch
from reid_sql.engine.crews import crew
from reid_sql.engine.settings import current
from reid_sql.engine.templates import literal, render
from reid_sql.errors import ArgumentError, DataError, ReidError, ResourceError

_PRIVATE: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "enable_external_file_cache": False,
}


def private_database() -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(config=_PRIVATE)
    database.execute(render("engine/setup"))
    return without_progress_bar(database)


def without_progress_bar(database: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyConnection:
    # In a notebook without ipywidgets, DuckDB has no bar and refuses even to switch it off.
    with suppress(duckdb.InvalidInputException):
        database.execute("SET enable_progress_bar = FALSE")
    return database


def disabled_optimizers(joins_as_written: bool) -> str:
    return "join_order,build_side_probe_side" if joins_as_written else ""


single_threaded = ContextVar("single_threaded", default=False)
pinned_joins = ContextVar("pinned_joins", default=False)


class Connection:
    def __init__(self) -> None:
        self._database = private_database()
        self.lock = threading.RLock()
        self.folder = scratch.make_folder(current().temp_dir)
        self._database.execute(f"SET temp_directory = {literal(self.folder / 'spill')}")
        self._temp_dir = current().temp_dir
        self._applied: dict[str, str | int] = {}
        memory, self._cores = self._database.sql(render("engine/defaults")).fetchall()[0]
        self._default_memory: str = memory
        self._default_temp_limit = half_of_free_space(self.folder)
        self._turn = threading.Condition()
        self._at_work: set[int] = set()
        self._queue: list[int] = []

    @property
    def duckdb(self) -> duckdb.DuckDBPyConnection:
        hired = crew.get()
        return hired.cursor(lambda: without_progress_bar(self._database.cursor())) if hired else self._database

    @property
    def threads(self) -> int:
        return current().threads or self._cores

    @contextmanager
    def following_settings(self) -> Iterator[None]:
        """Up to `threads` threads work at once, first come first served.

        DuckDB's settings hold for them all, so one that needs other settings waits until the rest are done.
        """
        thread = threading.get_ident()
        is_nested = thread in self._at_work
        try:
            with self._turn:
                self._at_work.discard(thread)
                self._queue.append(thread)
                try:
                    self._turn.wait_for(lambda: self._queue[0] == thread and self._has_room())
                finally:
                    self._queue.remove(thread)
                    self._turn.notify_all()
                self._apply()
                self._at_work.add(thread)
            yield
        finally:
            if not is_nested:
                with self._turn:
                    self._at_work.discard(thread)
                    self._turn.notify_all()

    def _has_room(self) -> bool:
        return not self._at_work or (len(self._at_work) < self.threads and self._wanted() == self._applied)

    def _wanted(self) -> dict[str, str | int]:
        return {
            "threads": 1 if single_threaded.get() else self.threads,
            "memory_limit": current().memory_limit or self._default_memory,
            "max_temp_directory_size": current().temp_limit or self._default_temp_limit,
            "disabled_optimizers": disabled_optimizers(pinned_joins.get()),
        }

    def _apply(self) -> None:
        if current().temp_dir not in (None, self._temp_dir):
            self._move_spill_folder()
        for name, value in self._wanted().items():
            if self._applied.get(name) != value:
                try:
                    self._database.execute(f"SET {name} = {literal(value)}")
                except (duckdb.ParserException, duckdb.InvalidInputException):
                    option = "memory_limit" if name == "memory_limit" else "temp_limit"
                    raise ArgumentError(f"{option} must be a size such as 500MB or 4GB, not {value!r}.") from None
                self._applied[name] = value

    def _move_spill_folder(self) -> None:
        folder = scratch.make_folder(current().temp_dir)
        try:
            self._database.execute(f"SET temp_directory = {literal(folder / 'spill')}")
        except duckdb.NotImplementedException:
            raise ArgumentError("Data was already spilled elsewhere. Set temp_dir before the first call.") from None
        self.folder, self._temp_dir = folder, current().temp_dir
        self._default_temp_limit = half_of_free_space(folder)


def half_of_free_space(folder: Path) -> str:
    return f"{shutil.disk_usage(folder).free // 2}B"


@cache
def _connection_of(process: int) -> Connection:
    return Connection()


def shared_connection() -> Connection:
    return _connection_of(os.getpid())


@contextmanager
def connected() -> Iterator[Connection]:
    """The connection, with DuckDB's errors turned into ours. Threads outside a crew share a cursor, and take turns."""
    connection = shared_connection()
    with nullcontext() if crew.get() else connection.lock, translated_errors(), connection.following_settings():
        yield connection


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
        return
    except duckdb.Error as problem:
        ours: BaseException = _translate(problem)
    except RuntimeError as problem:
        if "interrupted" not in str(problem):
            raise
        ours = KeyboardInterrupt()
    # DuckDB's messages quote cells, so they must not travel along as the cause or the context.
    try:
        raise ours
    finally:
        ours.__context__ = None


def _translate(problem: duckdb.Error) -> BaseException:
    text = str(problem)
    if isinstance(problem, duckdb.InterruptException):
        return KeyboardInterrupt()
    if re.search("No space left|max_temp_directory_size|quota exceeded|File too large", text):
        return ResourceError(
            "The disk is full, or temporary files reached their cap. "
            "Free some space, or change temp_dir (--temp-dir) or temp_limit (--temp-limit)."
        )
    if isinstance(problem, duckdb.OutOfMemoryException):
        return ResourceError("Out of memory. Raise memory_limit (--memory-limit) or lower threads (--threads).")
    if isinstance(problem, duckdb.BinderException | duckdb.ParserException | duckdb.CatalogException):
        # These come before any row is read.
        return ReidError(f"DuckDB refused a query: {text.splitlines()[0]}")
    return DataError(f"DuckDB could not process the data ({type(problem).__name__}). Check it with `reid-sql inspect`.")

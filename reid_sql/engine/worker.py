"""What runs on a Dask worker: the same slices, on a DuckDB of its own.

The client says stop by taking a folder away. That also works when it was killed and can say nothing.
"""

import glob
import os
import threading
import time
import uuid
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from reid_sql.engine.connection import disabled_optimizers, half_of_free_space, private_database, translated_errors
from reid_sql.engine.shipping import Cargo, storable
from reid_sql.engine.templates import literal, render
from reid_sql.errors import ReidError, ResourceError

PACKAGES = ("reid-sql", "duckdb")
SHARE_OF_MEMORY = 0.5
"""Of the worker's limit, for DuckDB. Dask pauses a worker at 80%."""
_SECONDS_BETWEEN_LOOKS = 0.2


@dataclass(frozen=True)
class Job:
    """What the slices of one `gather` have in common."""

    folder: Path
    """Where results go. Its parent lasts as long as the client's use of the cluster."""
    cargo: Cargo
    types: list[str]
    """Of the result's columns."""
    versions: list[str]
    joins_as_written: bool
    temp_limit: str | None
    room: float
    """Tables up to this many bytes in all are loaded. Larger ones are read from their files, a piece at a time."""


def wrong_version(where: str, package: str, theirs: object, ours: str) -> ResourceError:
    has = f"{package} {theirs}" if isinstance(theirs, str) else f"no {package}"
    return ResourceError(f"{where} has {has}, and this machine has {ours}. Install {package}=={ours} there.")


def hidden_folder(address: str, folder: Path) -> ResourceError:
    return ResourceError(
        f"The worker at {address} cannot use {folder}. Give cluster_dir (--cluster-dir) a folder that every worker "
        "sees under the same path, and run the workers as the same user."
    )


class _Database:
    """One client's tables on one worker."""

    def __init__(self, worker: Any, job: Job) -> None:
        # A worker may have joined after the client checked them all.
        for package, wanted in zip(PACKAGES, job.versions, strict=True):
            if version(package) != wanted:
                raise wrong_version(f"The worker at {worker.address}", package, version(package), wanted)
        self.key = worker.address, job.folder.parent
        if not os.access(job.folder.parent, os.R_OK | os.W_OK):
            raise hidden_folder(*self.key)
        self.duckdb = private_database()
        limit = worker.memory_manager.memory_limit
        wanted_settings = {
            "threads": 1,
            "temp_directory": job.folder.parent / f"spill-{uuid.uuid4().hex}",
            "max_temp_directory_size": job.temp_limit or half_of_free_space(job.folder.parent),
            **({"memory_limit": f"{int(limit * SHARE_OF_MEMORY)}B"} if limit else {}),
        }
        for name, value in wanted_settings.items():
            self.duckdb.execute(f"SET {name} = {literal(value)}")
        self.running: dict[Any, Path] = {}
        self._lock = threading.Lock()
        self._prepared_for: Path | None = None
        self._held: dict[str, tuple[str, int]] = {}  # each name's kind, and the bytes loaded
        threading.Thread(target=self._watch, daemon=True).start()

    def run(self, job: Job, query: str) -> str:
        path, cursor = job.folder / f"{uuid.uuid4().hex}.parquet", self.duckdb.cursor()
        self.running[cursor] = job.folder
        try:
            with self._lock:
                if self._prepared_for != job.folder and job.folder.exists():
                    self._prepare(job, cursor)
            cursor.execute(render("engine/export", query=query, types=storable(job.types), path=path))
        finally:
            del self.running[cursor]
        return str(path)

    def _prepare(self, job: Job, cursor: Any) -> None:
        cargo = job.cargo
        wanted = {table.name for table in cargo.tables}
        is_crowded = self._n_loaded() + sum(t.n_bytes for t in cargo.tables if t.name not in self._held) > job.room
        for name, (kind, _) in list(self._held.items()):
            if kind == "VIEW" or name not in (wanted if is_crowded else cargo.kept):
                cursor.execute(f"DROP {kind} {name}")
                del self._held[name]
        for table in sorted(cargo.tables, key=lambda table: table.n_bytes):
            if table.name not in self._held:
                kind, size = ("TABLE", table.n_bytes) if self._n_loaded() + table.n_bytes <= job.room else ("VIEW", 0)
                rows = render("engine/import", path=glob.escape(table.path), columns=table.types)
                cursor.execute(f"CREATE {kind} {table.name} AS\n{rows}")
                self._held[table.name] = kind, size
        for name, query in cargo.views:
            cursor.execute(f"CREATE VIEW {name} AS\n{query}")
            self._held[name] = "VIEW", 0
        cursor.execute(f"SET disabled_optimizers = {literal(disabled_optimizers(job.joins_as_written))}")
        self._prepared_for = job.folder

    def _n_loaded(self) -> int:
        return sum(size for _, size in self._held.values())

    def _watch(self) -> None:
        while self.running or self.key[1].exists():
            for cursor, folder in self.running.copy().items():
                if not folder.exists():
                    cursor.interrupt()
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        with _lock:
            del _databases[self.key]
        self.duckdb.close()


_lock = threading.Lock()
_databases: dict[tuple[str, Path], _Database] = {}


def run_slice(job: Job, query: str) -> str | ReidError:
    """The file that holds the slice's rows. An error is returned, as Dask would log a raised one with the query."""
    from distributed import get_worker

    worker = get_worker()
    key = worker.address, job.folder.parent
    try:
        with translated_errors():
            with _lock:
                database = _databases[key] = _databases.get(key) or _Database(worker, job)
            return database.run(job, query)
    except KeyboardInterrupt:
        return hidden_folder(worker.address, job.folder)
    except ResourceError as problem:
        if "memory_limit" not in str(problem):
            return problem
        return ResourceError(f"The worker at {worker.address} ran out of memory. Give it more, or fewer threads.")
    except ReidError as problem:
        return problem

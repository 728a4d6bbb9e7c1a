"""Runs slices on a Dask cluster. Dask schedules them, and runs again those of a worker that is lost."""

import glob
import itertools
import math
import os
import queue
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

from reid_sql.engine import scratch, worker
from reid_sql.engine.connection import connected, pinned_joins
from reid_sql.engine.database import Table, run
from reid_sql.engine.settings import current
from reid_sql.engine.shipping import Depot
from reid_sql.engine.templates import render
from reid_sql.errors import ArgumentError, ReidError, ResourceError

SECONDS_TO_CONNECT = 5
SECONDS_TO_FIRST_WORKER = 10
SECONDS_WITHOUT_WORKERS = 60
SHARE_FOR_TABLES = 0.4
"""Of DuckDB's memory on a worker. The rest is for the slices' own work."""
_SLICES_IN_FLIGHT = 2000


class Cluster:
    def __init__(self, client: Any, folder: Path) -> None:
        self._client, self._folder, self._depot = client, folder, Depot(folder)
        self._versions = [version(package) for package in worker.PACKAGES]
        self._jobs = itertools.count(1)
        self._check()
        limits = [about["memory_limit"] or math.inf for about in client.scheduler_info(-1)["workers"].values()]
        self.room: float = min(limits, default=math.inf) * worker.SHARE_OF_MEMORY * SHARE_FOR_TABLES
        """The bytes of tables that the smallest worker can hold."""

    def _check(self) -> None:
        """Only the standard library is called there, since reid_sql itself may be what is missing."""
        try:
            self._client.wait_for_workers(1, timeout=SECONDS_TO_FIRST_WORKER)
        except TimeoutError:
            raise ResourceError("The cluster has no worker. Start one with `dask worker ADDRESS`.") from None
        for package, ours in zip(worker.PACKAGES, self._versions, strict=True):
            for address, theirs in self._client.run(version, package, on_error="return").items():
                if theirs != ours:
                    raise worker.wrong_version(f"The worker at {address}", package, theirs, ours)
        try:
            self._client.run_on_scheduler(version, worker.PACKAGES[0])
        except ImportError:
            raise worker.wrong_version("The scheduler", worker.PACKAGES[0], None, self._versions[0]) from None
        for address, usable in self._client.run(os.access, str(self._folder), os.R_OK | os.W_OK).items():
            if not usable:
                raise worker.hidden_folder(address, self._folder.parent.parent)

    def run(self, queries: list[str], result: Table) -> Iterator[None]:
        """Yields as each slice is done."""
        with connected(), _taken_away(self._folder / f"job-{next(self._jobs)}") as folder:
            cargo = self._depot.ship(queries)
            # Only a loaded table has a rowid.
            must_load = any("rowid" in query for query in [*queries, *dict(cargo.views).values()])
            job = worker.Job(
                folder=folder,
                cargo=cargo,
                types=list(result.types.values()),
                versions=self._versions,
                joins_as_written=pinned_joins.get(),
                temp_limit=current().temp_limit,
                room=math.inf if must_load else self.room,
            )
            with _lost_contact(), ExitStack() as cleanup:
                for path in self._results(job, queries, cleanup):
                    rows = render("engine/import", path=glob.escape(path), columns=result.types)
                    run(f"INSERT INTO {result}\n{rows}", quiet=True)
                    Path(path).unlink()
                    yield

    def _results(self, job: worker.Job, queries: list[str], cleanup: ExitStack) -> Iterator[str]:
        done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        pending: set[Any] = set()
        cleanup.callback(self._cancel, pending)
        waiting = (f"{query}\n" for query in queries)  # plain text, without the values that a rendered query holds
        for _ in queries:
            if len(pending) <= _SLICES_IN_FLIGHT // 2 and (some := list(itertools.islice(waiting, _SLICES_IN_FLIGHT))):
                keys = [f"reid-sql-{uuid.uuid4().hex}" for _ in some]
                for future in self._client.map(partial(worker.run_slice, job), some, key=keys):
                    pending.add(future)
                    future.add_done_callback(done.put)
            while (outcome := _outcome(future := self._next(done))) is None:
                future.add_done_callback(done.put)
            pending.remove(future)
            if isinstance(outcome, ReidError):
                raise outcome
            yield outcome

    def _next(self, done: "queue.SimpleQueue[Any]") -> Any:
        last_seen = time.monotonic()
        while True:
            with suppress(queue.Empty):
                return done.get(timeout=1)
            if self._client.status != "running":
                raise ConnectionError
            if self._client.nthreads():
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > SECONDS_WITHOUT_WORKERS:
                raise ResourceError("Every worker was lost, and none came back. See the workers' logs.")

    def _cancel(self, futures: set[Any]) -> None:
        if futures and self._client.status == "running":
            self._client.cancel(list(futures))


def _outcome(future: Any) -> str | ReidError | None:
    """None when the worker was lost between finishing and handing over, so that the slice must run again."""
    try:
        return future.result(timeout=SECONDS_TO_CONNECT)
    except TimeoutError:
        return None


@contextmanager
def _lost_contact() -> Iterator[None]:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    try:
        yield
    except KilledWorker:
        raise ResourceError("Several workers died on one slice. Give them more memory, or fewer threads.") from None
    except (CancelledError, ClosedClientError, OSError) as problem:
        raise ResourceError(f"Lost the Dask scheduler or the shared folder ({type(problem).__name__}).") from None


@contextmanager
def _taken_away(folder: Path) -> Iterator[Path]:
    """A folder that is renamed before it is removed, so that a worker cannot write in it meanwhile."""
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        with suppress(FileNotFoundError):
            shutil.rmtree(folder.rename(folder.with_suffix(".closed")), ignore_errors=True)


@contextmanager
def opened(given: Any, parent: str | PathLike[str] | None) -> Iterator[Cluster]:
    """Connect and check the workers. A client that the caller made stays open afterwards."""
    try:
        from distributed import Client
    except ImportError:
        raise ArgumentError("A cluster needs Dask. Install the extra reid-sql[cluster].") from None
    with ExitStack() as stack:
        root = stack.enter_context(scratch.folder(parent))
        client = given if isinstance(given, Client) else stack.enter_context(_connect(given))
        if client.status != "running" or client.asynchronous:
            raise ArgumentError("cluster must be an open client that is not asynchronous.")
        with _lost_contact():
            cluster = Cluster(client, stack.enter_context(_taken_away(root / "shared")))
        yield cluster


def _connect(given: Any) -> Any:
    from distributed import Client

    address = getattr(given, "scheduler_address", given)
    # Dask would take an empty address for a wish to start a cluster.
    if not isinstance(address, str) or not address.strip():
        raise ArgumentError("cluster must be a dask.distributed client, or an address such as tcp://host:8786.")
    try:
        return Client(given, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (ValueError, TypeError, RuntimeError):
        raise ArgumentError(f"Dask cannot use {address!r}. A scheduler's address is like tcp://host:8786.") from None
    except OSError:
        raise ResourceError(f"No Dask scheduler answers at {address}. Check cluster (--cluster).") from None

"""How much of the machine the engine may use, and what it says while it works."""

import math
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

from reid_sql import arguments


@dataclass(frozen=True)
class Settings:
    memory_limit: str | None = None
    threads: int | None = None
    temp_dir: str | PathLike[str] | None = None
    temp_limit: str | None = None
    progress: bool = False
    show_sql: bool = False
    cluster: Any = None
    cluster_dir: str | PathLike[str] | None = None


_current = Settings()


def current() -> Settings:
    return _current


@contextmanager
def settings(**changes: Any) -> Iterator[None]:
    """Run the calls inside the `with` block under other limits.

    `memory_limit` and `temp_limit` are sizes such as "2GB". `threads` defaults to all cores. `temp_dir` is where the
    private folder for spilled data is made. `progress` and `show_sql` write to stderr.

    `cluster` is a `dask.distributed` client or a scheduler's address, and its workers then run the heavy queries.
    `cluster_dir` is a folder that they all see, in which a private one is made; by default it is `temp_dir`.
    """
    global _current
    for name in changes:
        arguments.choice("A setting", name, list(Settings.__dataclass_fields__))
    if changes.get("threads") is not None:
        arguments.whole_number("threads", changes["threads"], low=1, high=4096)
    before, _current = _current, replace(_current, **changes)
    try:
        with ExitStack() as stack:
            if changes.get("cluster") is not None:
                from reid_sql.engine.cluster import opened

                cluster = stack.enter_context(opened(_current.cluster, _current.cluster_dir or _current.temp_dir))
                _current = replace(_current, cluster=cluster)
            yield
    finally:
        _current = before


def room_on_a_worker() -> float:
    """The bytes of tables that a slice may name and still find in memory. Without a cluster they are here already."""
    return _current.cluster.room if _current.cluster else math.inf


def note(message: str) -> None:
    """Explain a choice among the statements that `show_sql` prints."""
    if _current.show_sql:
        print(f"-- {message}", file=sys.stderr)

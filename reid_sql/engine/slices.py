"""Runs one query over many independent slices: one thread a slice, all cores at once."""

import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from reid_sql.engine.database import Table, run, serial, show
from reid_sql.engine.settings import current, note
from reid_sql.engine.templates import render
from reid_sql.engine.threads import outcome, started

_QUIET_SECONDS = 2
_VERY_LONG_SECONDS = 120


def ranges(count: int, size: float) -> list[dict[str, int]]:
    """Slices `start` <= i < `stop` of about `size` that cover 0 <= i < count. There is always at least one."""
    pieces = max(1, min(count, -int(-count // max(size, 1))))
    return [{"start": count * i // pieces, "stop": count * (i + 1) // pieces} for i in range(pieces)]


def gather(template: str, slices: Sequence[Mapping[str, Any]], /, *, doing: str, **values: Any) -> Table:
    """The rows that the template gives for every slice, in no fixed order.

    A slice's values join `values`. Cut slices by the data alone, never by the number of threads, and the sums inside
    each come out the same on any machine. `doing` labels the progress bar.
    """
    queries = [render(template, **values, **piece) for piece in slices]
    result = Table(template)
    note(f"{doing}: {result} is filled by {len(queries):,} slice(s) like this one")
    show(queries[0])
    cluster = current().cluster
    with serial():
        if len(queries) == 1 and not cluster:
            run(f"CREATE TABLE {result} AS\n{queries[0]}", quiet=True)
        else:
            run(f"CREATE TABLE {result} AS\n{queries[0]}\nWITH NO DATA", quiet=True)
            _follow((cluster.run if cluster else _run_here)(queries, result), len(queries), doing)
    return result


def _run_here(queries: list[str], result: Table) -> Iterator[None]:
    """Yields as each slice is done."""
    with started([partial(run, f"INSERT INTO {result}\n{query}", quiet=True) for query in queries]) as futures:
        for future in futures:
            outcome(future)
            yield


def _follow(steps: Any, total: int, doing: str) -> None:
    """Consume the steps. Long work gets a progress bar, and very long work a line that says how long."""
    began, bar, announced = time.monotonic(), None, False
    try:
        with closing(steps):
            for done, _ in enumerate(steps, 1):
                elapsed = time.monotonic() - began
                if elapsed < _QUIET_SECONDS:
                    continue
                if not announced and done > 2 and (left := elapsed * (total - done) / done) > _VERY_LONG_SECONDS:
                    print(f"{doing}: about {left / 60:,.0f} more minutes of work.", file=sys.stderr)
                    announced = True
                if bar is not None:
                    bar.update()
                elif current().progress:
                    from tqdm import tqdm

                    bar = tqdm(desc=doing, total=total, initial=done, unit="slice", leave=False)
    finally:
        if bar is not None:
            bar.close()

"""How much of the machine the engine may use, and what it says while it works."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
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


_current = Settings()


def current() -> Settings:
    return _current


@contextmanager
def settings(**changes: Any) -> Iterator[None]:
    """Run the calls inside the `with` block under other limits.

    `memory_limit` and `temp_limit` are sizes such as "2GB". `threads` defaults to all cores. `temp_dir` is where the
    private folder for spilled data is made. `progress` and `show_sql` write to stderr.
    """
    global _current
    for name in changes:
        arguments.choice("A setting", name, list(Settings.__dataclass_fields__))
    if changes.get("threads") is not None:
        arguments.whole_number("threads", changes["threads"], low=1, high=4096)
    before, _current = _current, replace(_current, **changes)
    try:
        yield
    finally:
        _current = before


def note(message: str) -> None:
    """Explain a choice among the statements that `show_sql` prints."""
    if _current.show_sql:
        print(f"-- {message}", file=sys.stderr)

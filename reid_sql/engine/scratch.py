"""Private temporary folders that are gone when the process ends, however it ends."""

import atexit
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from types import FrameType

from reid_sql.errors import ArgumentError

# A forked child inherits this, and must leave its parent's folders alone.
_owners: dict[Path, int] = {}


def make_folder(parent: str | PathLike[str] | None) -> Path:
    """A new folder, mode 0700, removed at exit or on SIGTERM."""
    if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, _terminate)
    try:
        path = Path(tempfile.mkdtemp(prefix=".reid-sql-", dir=parent)).absolute()
    except OSError as problem:
        place = parent or tempfile.gettempdir()
        raise ArgumentError(f"Cannot write in {place}: {problem.strerror}. Choose another folder.") from None
    _owners[path] = os.getpid()
    return path


def remove_folder(path: Path) -> None:
    if _owners.pop(path, None) == os.getpid():
        shutil.rmtree(path, ignore_errors=True)


@contextmanager
def folder(parent: str | PathLike[str] | None) -> Iterator[Path]:
    path = make_folder(parent)
    try:
        yield path
    finally:
        remove_folder(path)


@atexit.register
def _remove_all() -> None:
    for path in list(_owners):
        remove_folder(path)


def _terminate(number: int, _: FrameType | None) -> None:
    _remove_all()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)

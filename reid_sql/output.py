"""Results as JSON, CSV and files."""

import json
import math
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, timedelta
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reid_sql.engine import scratch
from reid_sql.errors import ArgumentError, ResourceError
from reid_sql.reading.files import is_disk_full, is_input

_FORMULA = re.compile(r"[\t\n]|\s*[-+=@－＋＝＠]")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?|-")


def plain(value: Any) -> Any:
    """The value as strict JSON holds it: a table is a list of rows, missing is None, and infinity is "Infinity"."""
    if isinstance(value, pd.DataFrame):
        return plain(value.to_dict("records"))
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range | np.ndarray):
        return [plain(item) for item in value]
    if isinstance(value, np.generic):
        return plain(value.item())
    if pd.isna(value):
        return None
    if isinstance(value, float) and math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return str(value) if isinstance(value, date | timedelta | PathLike) else value


def to_json(value: Any) -> str:
    return json.dumps(plain(value), indent=2, ensure_ascii=False, allow_nan=False)


def to_csv(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    safe = table.set_axis([_inert(name) for name in table.columns], axis="columns")
    for position, dtype in enumerate(table.dtypes):
        if dtype.kind in "OSU":
            safe.isetitem(position, pd.Series(map(_inert, table.iloc[:, position]), index=table.index, dtype=object))
    return safe.to_csv(index=False, lineterminator="\n")


def _inert(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    # A bare carriage return is not quoted, and would begin a new row.
    text = re.sub("\r\n?", "\n", value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def check_target(path: str | PathLike[str]) -> Path:
    """The file that `path` leads to, if it may be written. Call this before long work, to fail early."""
    with _writing(path):
        target = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
        if is_input(target):
            raise ArgumentError(f"{path} is an input, and is never written over. Choose another name.")
        if target.exists() and not target.is_file():
            raise ArgumentError(f"Cannot write {path}: it is a folder, a pipe or a device. Name a file.")
        if not target.parent.is_dir():
            raise ArgumentError(f"Cannot write {path}: its folder does not exist.")
        if not os.access(target.parent, os.W_OK):
            raise ArgumentError(f"Cannot write {path}: its folder is read-only. Choose another.")
    return target


@contextmanager
def private_file(path: str | PathLike[str]) -> Iterator[Path]:
    """A path to write to. It becomes `path`, mode 0600, only when the block ends well."""
    target = check_target(path)
    with _writing(path), scratch.folder(target.parent) as folder:
        draft = folder / target.name
        yield draft
        draft.chmod(0o600)
        # A lazy source may have been read only inside the block.
        draft.replace(check_target(path))


@contextmanager
def _writing(path: str | PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        if is_disk_full(problem):
            raise ResourceError(f"The disk is full, so {path} was not written. Free some space.") from None
        raise ArgumentError(f"Cannot write {path}: {problem.strerror}.") from None


def write_text(path: str | PathLike[str], text: str) -> None:
    with private_file(path) as draft:
        draft.write_text(text, encoding="utf-8")

"""Which files a path stands for, what format they have, and which files are inputs."""

import errno
import glob
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from reid_sql.errors import DataError, ResourceError, did_you_mean

_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "workbook", b"\xd0\xcf\x11\xe0": "workbook"}
_SUFFIXES = {".parquet": "parquet", ".xlsx": "workbook", ".duckdb": "duckdb"}
_TABLE_FILE = re.compile(r"\.(parquet|pq|xlsx|(csv|tsv)(\.gz)?)$", re.IGNORECASE)

_inputs: set[Path] = set()


def is_path(source: Any) -> bool:
    return isinstance(source, str | PathLike)


def matching(source: str | PathLike[str]) -> list[Path]:
    """The file itself, the tables in a folder, or a glob's matches, in the order of their names. May be empty."""
    path = Path(os.path.expanduser(source)).absolute()  # noqa: PTH111 (Path.expanduser raises on "~$book.xlsx")
    if not os.fspath(source):
        # As a Path, an unset shell variable would be the whole working folder.
        raise DataError("The path of a source is empty. Name a file.")
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        found = [file for file in path.rglob("*") if _is_table(file, path)]
    elif os.path.exists(path):  # noqa: PTH110
        found = [path]
    elif "\0" in str(path):
        found = []
    else:
        matches = glob.glob(os.path.expanduser(source), recursive=True)  # noqa: PTH111, PTH207
        found = [file for match in matches if Path(match).name != "_SUCCESS" for file in matching(match)]
    return sorted(set(found), key=_natural_order)


def _is_table(file: Path, folder: Path) -> bool:
    # Spark and Excel keep their own notes beside the data. A partition's key may begin with anything.
    parts = file.relative_to(folder).parts
    hidden = any(part.startswith((".", "_", "~$")) and "=" not in part for part in parts)
    return not hidden and file.is_file() and (bool(_TABLE_FILE.search(file.name)) or format_of(file) == "parquet")


def _natural_order(path: Path) -> tuple[list[Any], Path]:
    """part-2 comes before part-10."""
    return [int(piece) if i % 2 else piece for i, piece in enumerate(re.split("([0-9]+)", str(path)))], path


def find(source: str | PathLike[str]) -> list[Path]:
    """As `matching`, but there must be a file. From now on none of them can be written over."""
    found = matching(source)
    if not found:
        raise DataError(_nothing_at(os.fspath(source)))
    for file in found:
        if not file.is_file():
            raise DataError(f"{source} is a pipe or a device, which can be read only once. Save it to a file first.")
    _inputs.update(found)
    return found


def _nothing_at(source: str) -> str:
    if re.match(r"\w+://", source):
        return "Only local files are read, not URLs. Download the file first."
    if "\n" in source or len(source) > 1000:
        return "A source given as text must be a path, not the data itself."
    if os.path.isdir(source):  # noqa: PTH112
        return f"The folder {source} holds no CSV, TSV, Parquet or xlsx file."
    neighbours = glob.glob(glob.escape(str(Path(source).parent)) + "/*") if "\0" not in source else []  # noqa: PTH207
    return f"There is no file {source}.{did_you_mean(Path(source).name, [Path(name).name for name in neighbours])}"


def protect(source: str | PathLike[str]) -> None:
    """Mark the path's files as inputs, which no output may replace."""
    _inputs.update(matching(source))


def is_input(path: Path) -> bool:
    return path.exists() and any(file.exists() and file.samefile(path) for file in list(_inputs))


def format_of(path: Path) -> str:
    """parquet, workbook, duckdb or text. The first bytes decide, and else the name."""
    if path.suffix == ".duckdb":
        # Closing a file drops this process's locks on it, and the caller may have the database open.
        return "duckdb"
    with readable(path), path.open("rb") as stream:
        start = stream.read(12)
    if start[8:] == b"DUCK" and not start[:8].isalnum():
        return "duckdb"
    if start[:4] == b"PAR1" and start[4:5] >= b" ":
        return _SUFFIXES.get(path.suffix.lower(), "text")
    return _SIGNATURES.get(start[:4]) or _SUFFIXES.get(path.suffix.lower(), "text")


def without_wildcards(path: Path) -> str:
    """The path as DuckDB must be given it, or `a[1].csv` would read `a1.csv`."""
    return glob.escape(str(path))


def is_disk_full(problem: OSError) -> bool:
    return problem.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def readable(path: Path) -> Iterator[None]:
    """Turns the system's errors while reading a file, or making a working copy of it, into ours."""
    try:
        yield
    except OSError as problem:
        if is_disk_full(problem):
            raise ResourceError(
                f"The disk filled up with a working copy of {path.name}, or it passed the cap. "
                "Free some space, or change temp_dir (--temp-dir) or temp_limit (--temp-limit)."
            ) from None
        raise DataError(f"Cannot read {path.name}: {problem.strerror or 'it is damaged'}.") from None

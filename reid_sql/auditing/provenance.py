"""What it takes to repeat an audit: which files, and which software."""

import hashlib
import platform
from importlib.metadata import version
from typing import Any

from reid_sql import engine
from reid_sql.reading import Dataset, Source, TableSource, files

_LIBRARIES = ("reid-sql", "duckdb", "numpy", "pandas", "scipy")


def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


def describe(source: Source, data: Dataset | None = None) -> dict[str, Any]:
    """`sha256` is of the files' bytes, one after another. `content_hash` ignores the format and the order of rows."""
    inner = source.source if isinstance(source, TableSource) else source
    paths = files.matching(inner) if files.is_path(inner) else []
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return {
        "files": [path.name for path in paths],
        "sha256": digest.hexdigest() if paths else None,
        "content_hash": data and _content_hash(data),
    }


def _content_hash(data: Dataset) -> str:
    sums = engine.row("auditing/content_hash", table=data.table, values=[column.value for column in data.columns])
    return hashlib.sha256(repr(([column.name for column in data.columns], *sums.values())).encode()).hexdigest()

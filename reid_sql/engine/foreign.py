"""Opens a user's database file, under the same guards as the private one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb

from reid_sql.engine import scratch
from reid_sql.engine.connection import _PRIVATE, connected, translated_errors
from reid_sql.engine.settings import current


@contextmanager
def read_only(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection of its own, not an ATTACH, so that the file's views find their tables."""
    with connected() as private, scratch.folder(current().temp_dir) as folder:
        limits = {name: private._applied[name] for name in ("threads", "memory_limit", "max_temp_directory_size")}
        with translated_errors():
            opened = duckdb.connect(path, read_only=True, config={**_PRIVATE, **limits, "temp_directory": str(folder)})
        with closing(opened):
            yield opened

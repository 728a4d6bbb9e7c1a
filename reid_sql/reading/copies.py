"""Working copies in plain UTF-8, for files that DuckDB cannot read as they are. They last while a source is loaded."""

import csv
import errno
import itertools
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from reid_sql import engine
from reid_sql.engine import scratch
from reid_sql.engine.settings import current
from reid_sql.errors import DataError
from reid_sql.reading.layout import MAX_ROW_BYTES, Layout, Row
from reid_sql.reading.scans import USUAL_ROW_BYTES, Scan


class Copies(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._written = 0

    def of_text(self, pieces: Iterable[str]) -> Path:
        path = self.enter_context(scratch.folder(current().temp_dir)) / "copy.csv"
        cap = engine.row("reading/temp_limit")["n_bytes"]
        with path.open("wb") as copy:
            for piece in pieces:
                self._written += copy.write(piece.encode())
                if self._written > cap:
                    raise OSError(errno.EDQUOT, "over temp_limit")
        return path

    def of_table(self, rows: Iterable[Row], found: Layout, file: str) -> Scan:
        """The rows after the header that are not empty, as a comma-separated file."""
        longest, width = 0, len(found.names)
        writer = csv.writer(_Echo(), lineterminator="\n", quoting=csv.QUOTE_ALL)

        def line_of(row: Row) -> str:
            nonlocal longest
            if len(row.cells) != width and not row.extent <= width < len(row.cells):
                raise DataError(_ragged(row, width, file))
            line: str = writer.writerow(row.cells[:width])
            longest = max(longest, len(line.encode()))
            if longest > MAX_ROW_BYTES:
                raise DataError(too_long(row.line, file))
            return line

        data = itertools.islice(rows, found.skip, None)
        copy = self.of_text(line_of(row) for row in data if row.extent or len(row.cells) == width == 1)
        return Scan((copy,), found.names, found.echo, row_bytes=max(longest + 2, USUAL_ROW_BYTES))


class _Echo:
    """A csv writer returns what its file's `write` does."""

    def write(self, line: str) -> str:
        return line


def too_long(line: int, file: str) -> str:
    return f"Line {line} of {file} is longer than the limit of {MAX_ROW_BYTES:,} bytes, or has a quote left open."


def _ragged(row: Row, width: int, file: str) -> str:
    cause = (
        "Fill it up or remove it. If it is the last line, the file may be truncated."
        if len(row.cells) < width
        else "Put quotes around a value that holds the separator."
    )
    return (
        f"Line {row.line} of {file} has {len(row.cells)} field(s), but the table has {width} column(s). {cause} "
        "If the file was misread, give separator (--separator) or header (--header)."
    )

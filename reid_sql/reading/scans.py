"""UTF-8 files whose layout is known, as rows for DuckDB and as bytes for NumPy."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, cast

import numpy as np

from reid_sql.errors import DataError
from reid_sql.reading import files

USUAL_ROW_BYTES = 2_000_000
PIECE_BYTES = 1 << 20
"""The arrays that describe a larger piece miss the processor's cache, and on smaller ones threads wait for Python."""


@dataclass(frozen=True)
class Scan:
    """UTF-8 files as DuckDB is told to read them."""

    files: tuple[Path, ...]
    names: tuple[str, ...]
    echo: tuple[tuple[int, str], ...]
    skip: int = 0
    skip_lines: int = 0
    """DuckDB skips rows, and a title or a name may have several lines."""
    separator: str = ","
    quote: str = '"'
    compression: str = "none"
    row_bytes: int = USUAL_ROW_BYTES

    @property
    def paths(self) -> list[str]:
        return [files.without_wildcards(file) for file in self.files]

    def cut(self) -> Iterator[bytes]:
        """One file's lines up to the data, and then its rows in pieces. If no row ends nearby, it is cut anyway."""
        (file,) = self.files
        with opened(file, is_gzip=self.compression == "gzip") as stream:
            yield b"".join(stream.readline(self.row_bytes) for _ in range(self.skip_lines))
            while piece := stream.read(PIECE_BYTES):
                # Unlike +, a join lets other threads run.
                yield b"".join((piece, self._rest_of_row(stream, self._is_in_quotes(piece))))

    def _rest_of_row(self, stream: IO[bytes], is_in_quotes: bool) -> bytes:
        rest = bytearray()
        while line := stream.readline(self.row_bytes - len(rest)):
            rest += line
            is_in_quotes ^= self._is_in_quotes(line)
            if not is_in_quotes:
                break
        # Only the last line of a file may lack its end.
        is_last = not (rest.endswith(b"\n") or len(rest) == self.row_bytes)
        return bytes(rest) + b"\n" * is_last

    def _is_in_quotes(self, text: bytes) -> bool:
        quote = self.quote.encode()
        if len(quote) != 1 or quote not in text:
            return False
        return bool(np.count_nonzero(np.frombuffer(text, np.uint8) == quote[0]) % 2)


@dataclass(frozen=True)
class Piece:
    text: bytes = field(repr=False)
    scan: Scan
    columns: dict[int, int]
    """The file's column for each position in the table."""


@contextmanager
def opened(path: Path, *, is_gzip: bool) -> Iterator[IO[bytes]]:
    with files.readable(path):
        try:
            with gzip.open(path) if is_gzip else path.open("rb") as stream:
                yield cast(IO[bytes], stream)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise DataError(f"{path.name} is a truncated or damaged gzip file. Copy it again.") from None

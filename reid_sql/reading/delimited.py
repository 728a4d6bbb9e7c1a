"""Opens CSV and TSV files: strictly, and all as text."""

import codecs
import gzip
import io
import itertools
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, cast

from reid_sql import engine
from reid_sql.errors import DataError
from reid_sql.reading import files, layout
from reid_sql.reading.cells import SPACES, Cells, folded
from reid_sql.reading.copies import Copies, too_long
from reid_sql.reading.overrides import TableSource

_CHUNK = 1 << 20
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932", "gb18030", "cp949"]
_ALPHABETS = ["cp1251"]  # a few accents would be taken for these
_FIRST_LINES = 200
_USUAL_ROW_BYTES = 2_000_000


@dataclass(frozen=True)
class Scan:
    """UTF-8 files as DuckDB is told to read them."""

    paths: tuple[str, ...]
    names: tuple[str, ...]
    echo: tuple[tuple[int, str], ...]
    skip: int = 0
    separator: str = ","
    quote: str = '"'
    compression: str = "none"
    row_bytes: int = _USUAL_ROW_BYTES

    @classmethod
    def of_rows(cls, rows: Iterable[layout.Row], found: layout.Layout, file: str, copies: Copies) -> "Scan":
        """A working copy of the rows after the header."""
        copy, longest = copies.of_rows(itertools.islice(rows, found.skip, None), len(found.names), file)
        row_bytes = max(longest + 2, _USUAL_ROW_BYTES)
        return cls((files.without_wildcards(copy),), found.names, found.echo, row_bytes=row_bytes)


class TextFile:
    def __init__(self, path: Path, options: TableSource, copies: Copies, *, is_thorough: bool = False) -> None:
        self.path, self.quote, self.copies = path, options.quote, copies
        with files.readable(path), path.open("rb") as stream:
            self.is_gzip = stream.read(2) == b"\x1f\x8b"
        self.encoding = options.encoding or self._detect_encoding(is_thorough)
        with self._text() as text:
            lines = list(itertools.islice(text, _FIRST_LINES + (options.header or 0)))
        declared = layout.declared_separator(lines[0]) if lines else None
        if declared:
            lines[0] = "\n"
        self._skipped_line = bool(declared)
        self.separator = options.separator or declared or layout.find_separator(lines, options)
        rows = layout.first_rows(lines, self.separator, self.quote)
        if not any(row.extent for row in rows):
            # A broken quote may be why; reading on names it.
            next((row for row in self._rows() if row.extent), None)
        self.layout = layout.find_layout(rows, options, path.name)
        if self._has_lone_quote():
            layout.refuse_ditto_marks(self._rows("replace"), self.separator, path.name)
        last = layout.first_rows([self._last_line(lines)], self.separator, self.quote)
        layout.refuse_totals(last[0].cells if last else [], rows[self.layout.skip :], options, path.name)

    @property
    def details(self) -> dict[str, str | int]:
        return {
            "format": "gzipped text" if self.is_gzip else "text",
            "encoding": self.encoding,
            "separator": self.separator,
            "header_line": self.layout.header_line or "none",
        }

    def scan(self) -> Scan:
        path, compression = self.path, "gzip" if self.is_gzip else "none"
        if self.encoding not in ("utf-8", "utf-8-sig", "ascii"):
            with self._text() as text:
                path, compression = self.copies.of_text(iter(lambda: text.read(_CHUNK), "")), "none"
        paths = (files.without_wildcards(path),)
        return Scan(
            paths, self.layout.names, self.layout.echo, self.layout.skip, self.separator, self.quote, compression
        )

    def mended_scan(self) -> Scan:
        with files.readable(self.path):
            return Scan.of_rows(self._rows(), self.layout, self.path.name, self.copies)

    def _last_line(self, first_lines: list[str]) -> str:
        """The last line that holds a value. In a long gzipped file, it is too far away to look."""
        lines = first_lines
        if len(lines) >= _FIRST_LINES:
            with self._bytes() as stream:
                stream.seek(0 if self.is_gzip else max(self.path.stat().st_size - 20_000, 0) // 4 * 4)
                lines = [] if self.is_gzip else stream.read().decode(self.encoding, "replace").splitlines()
        return next((line for line in reversed(lines) if line.strip(SPACES + self.separator)), "")

    def _has_lone_quote(self) -> bool:
        """Few files have a cell that may be just a quote, and only those need a look at every row."""
        with self._bytes() as stream:
            # Most large files have no quote at all, which shows without decoding them.
            if self.quote.isascii() and not any(
                self.quote.encode() in c for c in iter(lambda: stream.read(_CHUNK), b"")
            ):
                return False
        with self._text("replace") as text:
            chunks = iter(lambda: text.read(_CHUNK // 4) + text.readline(), "") if self.quote else ()
            return any(layout.has_lone_quote(chunk, self.separator, self.quote) for chunk in chunks)

    def _rows(self, errors: str = "strict") -> Iterator[layout.Row]:
        with self._text(errors) as text:
            lines = itertools.chain(["\n"], itertools.islice(text, 1, None)) if self._skipped_line else text
            try:
                yield from layout.split_rows(lines, self.separator, self.quote)
            except layout.BrokenQuote as broken:
                message = too_long if broken.too_long else layout.broken_quote
                raise DataError(message(broken.line, self.path.name)) from None

    def _detect_encoding(self, is_thorough: bool) -> str:
        """Only lines that are not plain ASCII say anything. DuckDB stops at a late one that is not UTF-8."""
        telling = b""
        with self._bytes() as stream:
            while len(telling) < _CHUNK // 16 and (chunk := stream.read(_CHUNK) + stream.readline(_CHUNK)):
                if chunk.count(b"\0", 0, 100) > 10 or chunk.startswith((codecs.BOM_LE, codecs.BOM_BE)):
                    telling = chunk[: _CHUNK // 16]
                    break
                if not chunk.isascii():
                    telling += b"".join(line for line in chunk.splitlines(keepends=True) if not line.isascii())
                if not telling and not is_thorough:
                    break
        if not telling:
            return "utf-8"
        import chardet

        found = chardet.detect(telling, include_encodings=_ENCODINGS + _ALPHABETS * (len(telling) > 2000))["encoding"]
        if found is None:
            raise DataError(
                f"{self.path.name} is not CSV, TSV, Parquet or xlsx. If it is text, give its encoding (--encoding)."
            )
        return codecs.lookup(found).name

    @contextmanager
    def _bytes(self) -> Iterator[IO[bytes]]:
        with files.readable(self.path):
            try:
                with gzip.open(self.path) if self.is_gzip else self.path.open("rb") as stream:
                    yield cast(IO[bytes], stream)
            except (EOFError, zlib.error, gzip.BadGzipFile):
                raise DataError(f"{self.path.name} is a truncated or damaged gzip file. Copy it again.") from None

    @contextmanager
    def _text(self, errors: str = "strict") -> Iterator[IO[str]]:
        try:
            with self._bytes() as stream:
                yield io.TextIOWrapper(stream, "utf-8-sig" if self.encoding == "utf-8" else self.encoding, errors)
        except UnicodeError:
            raise DataError(
                f"{self.path.name} is not all {self.encoding} text. Give its encoding (--encoding)."
            ) from None


def open_text(paths: list[Path], options: TableSource, copies: Copies) -> Cells:
    opened = [TextFile(path, options, copies) for path in paths]

    def mend() -> Cells:
        again = [TextFile(path, options, copies, is_thorough=True) for path in paths]
        return cells_of([file.mended_scan() for file in again], paths, again[0].details)

    return replace(cells_of([file.scan() for file in opened], paths, opened[0].details), mend=mend)


def cells_of(scans: list[Scan], paths: list[Path], details: dict[str, str | int]) -> Cells:
    """One scan a file. Their columns are lined up by name."""
    names = scans[0].names
    parts: list[tuple[Scan, list[int]]] = []
    for scan, path in zip(scans, paths, strict=True):
        if parts and replace(parts[-1][0], paths=scan.paths) == scan:
            parts[-1] = replace(scan, paths=parts[-1][0].paths + scan.paths), parts[-1][1]
        elif scan.names == names:
            parts.append((scan, list(range(len(names)))))
        elif sorted(map(folded, scan.names)) == sorted(set(map(folded, names))):
            position = {folded(name): i for i, name in enumerate(names)}
            parts.append((scan, [position[folded(name)] for name in scan.names]))
        else:
            raise DataError(f"{path.name} has other columns than {paths[0].name}. Name only files of one table.")

    def select(positions: list[int]) -> engine.Table:
        return engine.view("reading/text_files", parts=parts, positions=positions, spaces=SPACES)

    return Cells(list(names), ["VARCHAR"] * len(names), select, details, is_text=True)

"""Opens CSV and TSV files: strictly, and all as text."""

import codecs
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from reid_sql import engine
from reid_sql.errors import DataError
from reid_sql.reading import files, layout
from reid_sql.reading.cells import SPACES, Cells, Text, folded
from reid_sql.reading.copies import Copies, too_long
from reid_sql.reading.overrides import TableSource
from reid_sql.reading.scans import Piece, Scan, opened

_CHUNK = 1 << 20
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932", "gb18030", "cp949"]
_ALPHABETS = ["cp1251"]  # a few accents would be taken for these
_APART_FROM_LATIN = rb"(?<![A-Za-z])[\xc0-\xff](?![A-Za-z])"
_FIRST_LINES = 200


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
        self._first_rows, self._options = rows[self.layout.skip :], options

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
        found, skip_lines = self.layout, self._first_rows[0].line - 1 if self._first_rows else self.layout.skip
        return Scan((path,), found.names, found.echo, found.skip, skip_lines, self.separator, self.quote, compression)

    def mended_scan(self) -> Scan:
        with files.readable(self.path):
            return self.copies.of_table(self._rows(), self.layout, self.path.name)

    def cut(self, scan: Scan) -> Iterator[bytes]:
        """What `scan.cut` gives. At the end, a row of totals is refused."""
        blanks, last_filled = f" \0\t\r\n{scan.separator}".encode(), b""
        for piece in scan.cut():
            last_filled = piece if piece.lstrip(blanks) else last_filled
            yield piece
        last_line = last_filled.rstrip(blanks).rpartition(b"\n")[2].rpartition(b"\r")[2]
        for last in layout.first_rows([last_line.decode(errors="replace")], scan.separator, scan.quote):
            layout.refuse_totals(last.filled, self._first_rows, self._options, self.path.name)

    def vet(self, scan: Scan) -> None:
        """Refuses ditto marks and a row of totals."""
        if sum(layout.has_lone_quote(piece, scan.separator, scan.quote) for piece in self.cut(scan)):
            layout.refuse_ditto_marks(self._rows("replace"), self.separator, self.path.name)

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

        n_apart, n_foreign = (len(re.findall(pattern, telling)) for pattern in (_APART_FROM_LATIN, rb"[\x80-\xff]"))
        has_foreign_words = len(telling) > 2000 and 2 * n_apart > n_foreign
        found = chardet.detect(telling, include_encodings=_ENCODINGS + _ALPHABETS * has_foreign_words)["encoding"]
        if found is None:
            raise DataError(
                f"{self.path.name} is not CSV, TSV, Parquet or xlsx. If it is text, give its encoding (--encoding)."
            )
        return codecs.lookup(found).name

    def _bytes(self) -> AbstractContextManager[IO[bytes]]:
        return opened(self.path, is_gzip=self.is_gzip)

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
    def as_cells(is_mended: bool) -> Cells:
        texts = [TextFile(path, options, copies, is_thorough=is_mended) for path in paths]
        scans = [text.mended_scan() if is_mended else text.scan() for text in texts]
        return cells_of(scans, paths, texts[0].details, texts)

    return replace(as_cells(False), mend=partial(as_cells, True))


def cells_of(
    scans: list[Scan], paths: list[Path], details: dict[str, str | int], texts: Sequence[TextFile] = ()
) -> Cells:
    """One scan a file. Their columns are lined up by name. A workbook's scans have no `texts`."""
    names = scans[0].names
    orders = [_order(scan.names, names, path, paths[0]) for scan, path in zip(scans, paths, strict=True)]
    parts: list[tuple[Scan, list[int]]] = []
    for scan, order in zip(scans, orders, strict=True):
        if parts and replace(parts[-1][0], files=scan.files) == scan:
            parts[-1] = replace(scan, files=parts[-1][0].files + scan.files), order
        else:
            parts.append((scan, order))

    def select(positions: list[int], has_quotes: bool = True, *, is_regular: bool = False) -> engine.Table:
        traits = {"has_quotes": has_quotes, "is_regular": is_regular}
        return engine.view("reading/text_files", parts=parts, positions=positions, spaces=SPACES, **traits)

    def pieces() -> Iterator[Piece]:
        for k, (scan, order) in enumerate(zip(scans, orders, strict=True)):
            columns = {i: column for column, i in enumerate(order)}
            rows = itertools.islice(texts[k].cut(scan) if texts else scan.cut(), 1, None)
            yield from (Piece(text, scan, columns) for text in rows)

    def vet() -> None:
        for text, scan in zip(texts, scans, strict=False):
            text.vet(scan)

    return Cells(
        list(names), ["VARCHAR"] * len(names), select, details, Text(pieces, partial(select, is_regular=True), vet)
    )


def _order(own: tuple[str, ...], names: tuple[str, ...], path: Path, first: Path) -> list[int]:
    """The position in the table of each of a file's columns."""
    if own == names:
        return list(range(len(names)))
    if sorted(map(folded, own)) != sorted(set(map(folded, names))):
        raise DataError(f"{path.name} has other columns than {first.name}. Name only files of one table.")
    position = {folded(name): i for i, name in enumerate(names)}
    return [position[folded(name)] for name in own]

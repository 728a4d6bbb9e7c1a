"""Random tables, saved in random ways. REID_SQL_FUZZ=2000 makes it a long run."""

import csv
import io
import os
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta, timezone

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from reid_sql import DataError
from reid_sql.reading import load
from reid_sql.reading.cells import SPACES

fuzz = settings(max_examples=int(os.environ.get("REID_SQL_FUZZ", "20")))
awkward = st.text(" ,;|\t\"'\n#\\aé\u0301=", max_size=5)


def _tidy(text):
    return unicodedata.normalize("NFC", text.strip(SPACES)) or None


@fuzz
@given(
    rows=st.lists(st.tuples(awkward, awkward), min_size=1, max_size=6),
    separator=st.sampled_from(",;|\t"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from(["", "\n", "Title\n", '"Two\nlines"\n\n', 'A 5" title\n\n\n']),
    gap=st.sampled_from(["", "\n", " \n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_no_row_or_cell_changes(rows, separator, end, quoting, title, gap, encoding, tmp_path_factory, read):
    text = io.StringIO()
    text.write(title)
    for i, row in enumerate([("a", "b"), *rows]):
        csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerow([i or "id", *row])
        text.write(gap)
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_bytes(text.getvalue().replace("\n", end).encode(encoding))
    a, b = ([_tidy(cell) for cell in cells] for cells in zip(*rows, strict=True))
    try:
        found = read(path)
    except DataError:
        # A cell such as ",x\n," is also what two ditto marks look like.
        assert any(separator in cell and "\n" in cell for row in rows for cell in row)
        return
    assert found == {"id": list(range(1, len(rows) + 1)), "a": a, "b": b}


@fuzz
@given(st.binary(max_size=30) | st.text('a1,;"\n\r .\0é', max_size=30).map(str.encode))
def test_any_bytes_are_read_or_refused(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_bytes(content)
    try:
        assert load(path, origin="RAW").table.n_rows > 0
    except DataError as problem:
        assert "DuckDB" not in str(problem)


@fuzz
@given(st.lists(st.text("0129.,-/:e +T(%", min_size=1, max_size=11), min_size=1, max_size=3))
def test_any_text_is_kept_and_gives_numbers_or_a_refusal(cells, texts):
    x = load(pa.table({"x": texts}), origin="RAW").column("x")
    written = [None if x.kind != "text" and text.strip() == "." else _tidy(text) for text in texts]
    assert cells(x, x.text) == written
    with suppress(DataError):
        assert [number is None for number in cells(x, x.number())] == [text is None for text in written]


@fuzz
@given(st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=5), st.sampled_from([",.", ".,", " ,", "'."]))
def test_grouped_numbers(cells, cents, marks):
    texts = [f"{cent / 100:,.2f}".translate(str.maketrans(",.", marks)) for cent in cents]
    x = load(pa.table({"x": texts}), origin="RAW").column("x")
    assert cells(x, x.number()) == [cent / 100 for cent in cents]


@fuzz
@given(
    st.lists(st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1)), max_size=4),
    st.sampled_from(["%Y-%m-%dT", "%d/%m/%Y ", "%m/%d/%Y ", "%d.%m.%Y ", "%b %d, %Y ", "%A %d %B %Y "]),
    st.sampled_from(["%H:%M:%S.%f%z", "%I:%M:%S.%f %p %z"]),
    st.integers(-48, 56),
)
def test_times_with_offsets(cells, times, day, clock, quarters):
    times, offset = [*times, datetime(2024, 1, 31)], timedelta(minutes=15 * quarters)
    texts = [time.replace(tzinfo=timezone(offset)).strftime(day + clock) for time in times]
    x = load(pa.table({"x": texts}), origin="RAW").column("x")
    assert cells(x, x.value) == [time - offset for time in times]

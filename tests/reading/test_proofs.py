"""Typing a file from its bytes gives what the survey in SQL gives. REID_SQL_FUZZ=2000 makes it a long run."""

import csv
import gzip
import io
import os
import re
import unicodedata
from datetime import datetime, timedelta, timezone
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reid_sql import DataError, read_table
from reid_sql.engine.database import run
from reid_sql.reading import grid, load, proofs, scans
from reid_sql.reading.delimited import TextFile
from reid_sql.reading.survey import Survey

fuzz = settings(max_examples=int(os.environ.get("REID_SQL_FUZZ", "40")))
floats = st.floats(-1e6, 1e6) | st.floats(-1e-3, 1e-3) | st.integers(-9999, 9999).map(lambda n: n / 100)
times = st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1))
STYLES = [
    st.integers(-(2**63), 2**63).map(str),
    st.integers(-20, 2000).map(str),
    st.integers(-20, 20).map(lambda n: f"{n}.0"),
    floats.map(repr),
    *(floats.map(form.format) for form in ("{:.1f}", "{:.3f}", "{:.12f}", "{:.6g}", "{:.15g}", "{:.17g}", "{:.2e}")),
    floats.map(lambda number: f"{number:.2f}".replace(".", ",")),
    *(
        times.map(lambda time, form=form: time.strftime(form))
        for form in ("%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %H:%M:%S.%f+00:00", "%m/%d/%Y")
    ),
    st.builds(
        lambda time, offset, digits: time.replace(tzinfo=timezone(timedelta(hours=offset))).isoformat(" ", digits),
        times,
        st.sampled_from([0, 0, 0, 1, -5.5]),
        st.sampled_from(["auto", "auto", "auto", "milliseconds"]),
    ),
    *(times.map(lambda time, form=form: time.strftime(form)) for form in ("%d.%m.%Y", "%d-%m-%Y %H:%M")),
    times.map(lambda time: time.isoformat(timespec="minutes")),
    times.map(lambda time: re.sub(r"(\.\d+?)0+$", r"\1", time.isoformat()) + "+00"),
    st.floats(0, 1e-3).map(repr),
    st.sampled_from(["true", "FALSE", "True"]),
    st.sampled_from(["yes", "no", "a, b", 'say "no"', "two\nlines", "Müller", "佐藤", "a few long words"]),
]
ODD = [
    *["", "NA", "nan", "#DIV/0!", ".", " ", " 7", "7 ", "-", "-0", "-0.0", "0.0", "007", "1.", ".5", "-.5", "+1"],
    *["1_0", "0x1F", "1e3", "1e-05", "1e-04", "0.00001", "250.10", "1.234", "1,234", "1-2", "1.2.3", "inf", "x0"],
    *["2024-02-30", "0024-01-01", "2024-1-1", "2024-01-01 10:00:00+01:00", "e\u0301", "a\xa0b", "\u3000", "a\rb"],
    *["1e+05", "0e-05", "1.e-05", "12.5e-07", "1.50e-07", "e-05", "-e-05", "1e-5x", "1e-100", "1.2.3e-05", "1e.05"],
    *["1e-7", "1e-005", "1e-400", "1e-", "1e+999", "01/13/2024", "31/01/0024", "31/02/2024"],
    *["2024-01-31 10:00:00.+00:00", "2024-01-31 10:00:00-00:00", "2024-01-31 10:00:00.50+00:00", "2024-01-31.5"],
]


@st.composite
def tables(draw):
    n_rows = draw(st.integers(1, 8))
    styles = draw(st.lists(st.sampled_from(STYLES), min_size=1, max_size=4))
    columns = [draw(st.lists(style, min_size=n_rows, max_size=n_rows)) for style in styles]
    for cell in draw(st.lists(st.sampled_from(ODD) | st.text("019.-+e", max_size=7), max_size=2)):
        draw(st.sampled_from(columns))[draw(st.integers(0, n_rows - 1))] = cell
    return [[f"x{i}" for i in range(len(columns))], *zip(*columns, strict=True)]


def outcome(source):
    try:
        data = load(source, origin="RAW")
    except DataError as problem:
        return str(problem)
    return [
        (
            *(c.name, c.kind, c.n_missing, c.is_integer, c.is_instant, c.is_spelt, c.is_boolean, c.doubt, c.convention),
            run(f"SELECT {c.value} AS value, {c.text} AS text FROM {data.table}"),
        )
        for c in data.columns
    ]


def surveyed(source):
    with mock.patch.object(proofs, "Grid", side_effect=grid.Irregular):
        return outcome(source)


@fuzz
@given(
    rows=tables(),
    separator=st.sampled_from(",;|\t"),
    end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    decimal=st.sampled_from([None, None, ".", ","]),
    piece_bytes=st.sampled_from([1, 30, 10_000]),
)
def test_both_ways_agree(rows, separator, end, quoting, decimal, piece_bytes, tmp_path_factory):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=end).writerows(rows)
    path = tmp_path_factory.getbasetemp() / "proved.csv"
    path.write_bytes(text.getvalue().encode())
    source = read_table(path, decimal=decimal)
    with mock.patch.object(scans, "PIECE_BYTES", piece_bytes):
        assert outcome(source) == surveyed(source)


@pytest.mark.parametrize("odd", ODD)
def test_both_ways_agree_on_a_late_cell(odd, saved):
    usual = ["7", "7.0", "7.5", "0.12345678901234568", "0,5", "2024-01-31", "2024-01-31 10:00:00+00:00", "word"]
    usual.append("31/01/2024")
    text = io.StringIO()
    csv.writer(text).writerows([[f"x{i}" for i in range(len(usual))], *[usual] * 25, [odd] * len(usual), usual])
    path = saved(text.getvalue().replace("\r\n", ",end\n"))
    assert outcome(path) == surveyed(path)


@fuzz
@given(st.text('1,,\n\n"a.\r -', max_size=25), st.sampled_from([1, 10_000]))
def test_both_ways_agree_on_any_lines(tmp_path_factory, lines, piece_bytes):
    path = tmp_path_factory.getbasetemp() / "proved.csv"
    path.write_bytes(f"a,b\n1,x\n{lines}".encode())
    source = read_table(path, header=1, separator=",")
    with mock.patch.object(scans, "PIECE_BYTES", piece_bytes):
        assert outcome(source) == surveyed(source)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_plain_file_needs_no_survey(end, saved, cells):
    rows = [
        "id,name,weight,share,seen",
        '-7,"Müller, A",80.50,0.25,2024-01-31T08:00:00.250Z',
        '"8","a ""b""",NA,1e-05,',
    ]
    with mock.patch.object(Survey, "findings", autospec=True, return_value={}) as findings:
        data = load(saved(end.join(rows)), origin="RAW")
    assert findings.call_args.args[2] == []
    assert [cells(column, column.value) for column in data.columns] == [
        [-7, 8],
        ["Müller, A", 'a "b"'],
        [80.5, None],
        [0.25, 0.00001],
        [datetime(2024, 1, 31, 8, 0, 0, 250_000), None],
    ]
    texts = [cells(column, column.text) for column in data.columns[2:]]
    assert texts == [["80.50", None], ["0.25", "1e-05"], ["2024-01-31T08:00:00.250Z", None]]


@pytest.mark.parametrize("separator", ",|")
def test_long_quoted_text_stays_on_the_quick_way(separator, saved, read):
    notes = [f"seen again{separator} no change\n" * (i % 4) + "done" for i in range(500)]
    path = saved(f"id{separator}note\n" + "".join(f'{i}{separator}"{note}"\n' for i, note in enumerate(notes)))
    with mock.patch.object(scans, "PIECE_BYTES", 2000), mock.patch.object(TextFile, "vet") as vet:
        assert read(path) == {"id": list(range(500)), "note": notes}
    assert not vet.called


@pytest.mark.parametrize("blank", ["", "\n"])
def test_the_noise_of_printing_a_double_is_no_part_of_its_text(blank, saved, cells):
    x = load(saved(f"id,x\n1,0.10000000000000001\n{blank}2,0.30000000000000004\n"), origin="RAW").column("x")
    assert cells(x, x.text) == ["0.1", "0.30000000000000004"]
    x = load(saved(f"id,x\n1,0.100000000000000006\n{blank}2,0.5\n"), origin="RAW").column("x")
    assert cells(x, x.text) == ["0.100000000000000006", "0.5"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("blank", ["", "\n"])
def test_totals_are_refused_at_the_end_of_a_long_file(pack, blank, saved):
    rows = "".join(f"person {i},{i}\n" for i in range(3000))
    path = saved(pack(f"name,visits\n{blank}{rows}Total,4498500\n,\n".encode()))
    with mock.patch.object(scans, "PIECE_BYTES", 1000), pytest.raises(DataError, match=r"last row .* totals"):
        load(path, origin="RAW")


def test_a_wide_row_of_totals_is_refused(saved):
    lines = [",".join(f"h{i}" for i in range(3000)), *(name + ",123456" * 2999 for name in ("a", "b", "c", "Total"))]
    with pytest.raises(DataError, match=r"last row .* totals"):
        load(saved("\n".join(lines)), origin="RAW", columns=["h0"])


def test_no_settled_character_joins_the_one_before_it():
    pairs = [unicodedata.decomposition(chr(code)).split() for code in range(0x20000)]
    seconds = {chr(int(pair[1], 16)) for pair in pairs if len(pair) == 2 and not pair[0].startswith("<")}
    assert len(seconds) > 80
    assert not any(grid._is_settled(second) for second in seconds | {"\u1161", "\u11a8"} if ord(second) < 0x10000)

"""Columns are typed over all their values, and codes stay as written."""

from datetime import date, datetime, timedelta
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pytest

from reid_sql import DataError
from reid_sql.reading import load
from reid_sql.reading.survey import FIRST_ROWS


def _native(values, **options):
    return load(pa.table({"x": pa.array(values, **options)}), origin="RAW").column("x")


@pytest.mark.parametrize(
    "texts",
    [
        ["02139", "2139"],
        ["F", "F"],
        ["#1", "#2"],
        ["8:11", "13:10:05"],
        ["NA", "DE", "?"],
        ["1_0", "0x1F"],
        ["$5", "€5"],
    ],
)
def test_text_stays_as_written(texts, column, cells):
    x = column(texts)
    assert (x.kind, cells(x, x.value), x.n_missing) == ("text", texts, 0)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1", "NA", "NaN", "NULL", "N/A", "?", ".", "", "nan", "#DIV/0!"], [1, *[None] * 9]),
        (["1.5", "NaN", "-.5", "1e3", "+2"], [1.5, None, -0.5, 1000, 2]),
        (["1,234.5", "12,34,567", "1'000", "(7.5)", "−3", "2.50-"], [1234.5, 1234567, 1000, -7.5, -3, -2.5]),
        (["1.234,5", "1 234,5", "1\xa0000", "0,5"], [1234.5, 1234.5, 1000, 0.5]),
        (["$1,200", "-$3.50", "７．５"], [1200, -3.5, 7.5]),
        (["1,234", "12"], [1234, 12]),
        (["02139", "7"], [2139, 7]),
        (["250.10", "250.1"], [250.1, 250.1]),
    ],
)
def test_numbers(texts, numbers, column, cells):
    x = column(texts)
    assert cells(x, x.number()) == numbers
    assert cells(x, x.text) == [
        None if n is None else t.replace("\xa0", " ") for t, n in zip(texts, numbers, strict=True)
    ]


@pytest.mark.parametrize(
    "texts",
    [
        ["250.10", "250.1"],
        ["1234567890123456789", "1234567890123456788"],
        ["1234567890123456789.0", "1234567890123456788.0"],
        ["92345678901234567890123", "92345678901234567890124"],
    ],
)
def test_labels_that_a_double_would_merge(texts, column, cells):
    x = column(texts)
    assert x.kind == "number"
    assert [str(value) for value in cells(x, x.value)] == [text.removesuffix(".0") for text in texts]


@pytest.mark.parametrize(
    ("usual", "late", "kind", "value"),
    [
        ("30", "02139", "text", "02139"),
        ("30", "30.6", "number", 30.6),
        ("30", " 31 ", "number", 31),
        ("30", "n/a", "number", None),
        ("250.1", "250.10", "number", "250.10"),
        ("250.15", "250.125", "number", 250.125),
        ("0.1234567890123", "1_0.5", "text", "1_0.5"),
        ("0.1234567890123", "01.5", "text", "01.5"),
        ("1,234", "0,5", "number", 0.5),
        ("", "5", "number", 5),
        ("NA", "5", "number", 5),
        ("word", " late ", "text", "late"),
        ("2024-01-02", "2024-01-02 10:00", "timestamp", datetime(2024, 1, 2, 10)),
        ("2024-01-02", "2024-02-30", "text", "2024-02-30"),
        ("2024-01-02 10:00:00", "2024-01-02 10:00:00.5", "timestamp", datetime(2024, 1, 2, 10, 0, 0, 500000)),
        ("01/02/2024", "01/13/2024", "date", date(2024, 1, 13)),
        ("01/02/2024", "02/01/2024", "date", "02/01/2024"),
        ("13/02/2024", "13/02/55", "date", date(1955, 2, 13)),
        ("31 Jan 2024", "epoch", "text", "epoch"),
        ("31/01/2024", "epoch", "text", "epoch"),
        ("13/02/2024", "02/13/2024", "text", "02/13/2024"),
        ("1/2/2024 9:30 AM", "13/1/2024 12:05 AM", "timestamp", datetime(2024, 1, 13, 0, 5)),
        ("01.02.2024", "03.02.24 10:00", "timestamp", datetime(2024, 2, 3, 10)),
    ],
)
def test_a_late_row_counts(usual, late, kind, value, column, cells):
    texts = [usual] * (FIRST_ROWS + 50) + [late]
    for x in column(texts), _native(texts):
        assert (x.kind, cells(x, x.value)[-1]) == (kind, value)


@pytest.mark.parametrize(
    "texts", [["7.50", "-0.05", "8.00"], ["7.5", "100.0", "0.25"], ["7,5", "100", "-0,25"], ["0.12345678901", "1e-05"]]
)
def test_text_of_long_decimal_columns(texts, column, cells):
    x = column(texts * FIRST_ROWS)
    assert cells(x, x.text) == texts * FIRST_ROWS
    assert cells(x, x.number())[:2] == [float(text.replace(",", ".")) for text in texts[:2]]


def test_midnight_has_one_text_however_it_is_read(column, cells):
    texts = ["2024-01-31 00:00:00"] * (FIRST_ROWS + 1)
    found, told = column(texts), column(texts, name="told.csv", types={"x": "date"})
    assert cells(found, found.text) == cells(told, told.text)


def test_an_unclear_mark_is_settled_by_the_file_or_refused(column, cells, saved, read):
    assert read(saved("a;b\n1.234;2,5\n12;3\n"))["a"] == [1234, 12]
    assert read(saved("a;b\n1.234;2.5\n12;3\n"))["a"] == [1.234, 12]
    x = column(["1.234", "12"], ";")
    assert cells(x, x.value) == ["1.234", "12"]
    with pytest.raises(DataError, match="--decimal"):
        x.number()


@pytest.mark.parametrize(
    "text",
    [
        *["2024-01-31", "2024/1/31", "31/01/2024", "1/31/24", "31.01.2024", "31-01-2024", "31JAN2024", "31-Jan-24"],
        *["January 31st, 2024", "Wed, 31 Jan 2024", "2024年1月31日", "2024-01-31T00:00:00"],
    ],
)
def test_dates(text, column, cells):
    x = column([text, "NA"])
    assert (x.kind, cells(x, x.value), cells(x, x.number())) == ("date", [date(2024, 1, 31), None], [19753, None])


@pytest.mark.parametrize(
    ("text", "is_instant"),
    [
        ("2024-01-31 00:30:00", False),
        ("2024-01-31T00:30:00.000", False),
        ("1/31/2024 12:30 AM", False),
        ("31.01.2024, 0.30", False),
        ("2024-01-31T00:30:00Z", True),
        ("2024-01-31 00:30:00+00:00", True),
        ("2024-01-31 06:00:00+05:30", True),
        ("2024-01-30T19:30-05", True),
        ("30/Jan/2024:23:30:00 -0100", True),
        ("Wed, 31 Jan 2024 00:30:00 GMT", True),
        ("Wed Jan 31 00:30:00 +0000 2024", True),
    ],
)
def test_times(text, is_instant, column, cells):
    x = column([text])
    assert (x.kind, cells(x, x.value), x.is_instant) == ("timestamp", [datetime(2024, 1, 31, 0, 30)], is_instant)
    assert cells(x, x.text) == [text]


def test_two_digit_years(column, cells):
    x = column(["13/02/55", "01/02/04"])
    assert cells(x, x.value) == [date(1955, 2, 13), date(2004, 2, 1)]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["01/02/2024", "03/04/2024"], "both day-first and month-first.*--date-format"),
        (["13/01/29", "13/01/30"], "two-digit years"),
        (["2024-01-31 10:00", "2024-01-31 10:00+01:00"], "offset"),
    ],
)
def test_unclear_dates_are_refused_only_as_times(texts, cause, column, cells):
    x = column(texts)
    assert cells(x, x.value) == texts
    with pytest.raises(DataError, match=cause):
        x.number()


def test_date_format_settles_the_order(column, cells):
    x = column(["01/02/2024", "03/04/2024 10:00"], date_format="%m/%d/%Y")
    assert cells(x, x.value) == [datetime(2024, 1, 2), datetime(2024, 3, 4, 10)]


def test_typed_columns(cells):
    floats = _native([1.0, float("nan"), None])
    assert (cells(floats, floats.value), floats.n_missing, floats.is_integer) == ([1, None, None], 2, True)
    for values, number in [([Decimal("2.50")], 2.5), ([timedelta(minutes=1)], 60), ([datetime(1970, 1, 3)], 2)]:
        x = _native(values)
        assert cells(x, x.number()) == [number]
    big = _native([2**64 - 1, 2**64 - 2], type=pa.uint64())
    assert len(set(cells(big, big.value))) == 2
    zoned = _native([pd.Timestamp("2024-01-31 09:00", tz="Asia/Tokyo")])
    assert (zoned.kind, zoned.is_instant, cells(zoned, zoned.value)) == ("timestamp", True, [datetime(2024, 1, 31)])


def test_infinity_is_no_number(column):
    for x in _native([1.0, float("inf")]), column(["1", "-Inf"]), column(["1", "1e999"]), column(["01", "inf"]):
        with pytest.raises(DataError, match=r"infinite|holds text"):
            x.number()


def test_words_are_no_numbers(column):
    with pytest.raises(DataError, match=r"column 'x' of table.csv holds text.*data row 3.*Use char") as caught:
        column(["1", "2", "secret"]).number("Use char.")
    assert "secret" not in str(caught.value)


def test_items(column, cells):
    expected = [["1", "2.5"], ["7"], None]
    printed = column(["[1.0, 2.5]", "[7]", ""], name="printed.csv")
    for x in column(["1.0 : 2.5:", "7", ""]), printed, _native([[1.0, 2.5], [7.0, None], None]):
        assert cells(x, x.items(":")) == expected
    x = column(["1,2", "3,40"])
    assert cells(x, x.items(",")) == [["1", "2"], ["3", "40"]]

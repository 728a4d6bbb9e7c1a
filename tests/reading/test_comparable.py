from datetime import date, datetime

import pyarrow as pa
import pytest

from reid_sql import DataError, ReidWarning
from reid_sql.reading import comparable_labels, comparable_numbers, load


def _column(values):
    return load(pa.table({"x": values}), origin="RAW").column("x")


@pytest.fixture
def matches(cells):
    """The positions of the pairs whose labels are equal, whichever side is RAW."""

    def matches(left, right):
        one, other = _column(left), _column(right)
        found = []
        for mine, theirs in comparable_labels(one, other), comparable_labels(other, one)[::-1]:
            assert cells(one, f"typeof({mine})")[0] == cells(other, f"typeof({theirs})")[0]
            a, b = cells(one, mine), cells(other, theirs)
            found.append([(i, j) for i, x in enumerate(a) for j, y in enumerate(b) if x == y and x is not None])
        assert found[0] == found[1]
        return found[0]

    return matches


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ([7, 8], ["7", "9"]),
        ([7, 8], [7.0, 8.5]),
        ([7, 8], ["7.0", "*"]),
        ([7, 8], ["7.000", "*"]),
        ([2.5, 30.0], ["2.50", "30-39"]),
        ([2.5, 30.0], ["2,5", "30-39"]),
        ([1e-7, 3.0], ["0.0000001", "*"]),
        ([2**62 + 1, 2**62], [str(2**62 + 1), "x"]),
        ([7, 2**62 + 1], [7.0, 0.5]),
        (["250.10", "250.1"], ["250.10", "3"]),
        (["2.50", "3", "3.0"], [2.5, 4.0]),
        ([date(2024, 1, 31), date(2024, 2, 1)], [datetime(2024, 1, 31), datetime(2024, 2, 1, 9)]),
        ([date(2024, 1, 31), date(2024, 2, 1)], ["31/01/2024", "*"]),
        ([date(2024, 1, 31), date(2024, 2, 1)], [20240131, 20240202]),
        ([date(2024, 1, 31), date(2024, 2, 1)], [45322, 45400]),
        (["01/02/2024", "02/01/2024"], ["1/2/2024", "3/4/2024"]),
        (["01/02/2024", "02/01/2024"], ["01/02/2024", "13/04/2024"]),
        ([True, None], ["TRUE", "*"]),
        ([True, None], [1, 0]),
        ([[1.0, 2.0], [3.0]], ["1:2", "4:5"]),
    ],
)
def test_only_the_first_values_are_equal(left, right, matches):
    assert matches(left, right) == [(0, 0)]


def test_codes_of_one_width_get_their_lost_zeros_back(matches):
    assert matches(["10001", "02139"], [10001, 2139]) == [(0, 0), (1, 1)]


def test_zeros_that_may_belong_to_the_code_are_pointed_out(matches):
    with pytest.warns(ReidWarning, match="leading zeros"):
        assert matches(["101", "02139"], [101, 2139]) == [(0, 0)]


@pytest.mark.parametrize("unclear", [["01/02/2024"], ["01/02/2024", "*"]])
def test_unclear_dates_beside_real_ones_are_refused(unclear):
    with pytest.raises(DataError, match="day-first and month-first"):
        comparable_labels(_column([date(2024, 1, 2)]), _column(unclear))


@pytest.mark.parametrize(
    ("other", "gap"), [([datetime(2024, 1, 31, 1)], 3600), (["1 Feb 2024"], 1), ([20240201], 1), ([45324], 2)]
)
def test_numbers_share_a_unit(other, gap, cells):
    raw, anon = _column([date(2024, 1, 31)]), _column(other)
    mine, theirs = comparable_numbers(raw, anon)
    assert cells(anon, theirs)[0] - cells(raw, mine)[0] == gap


def test_dates_are_not_compared_with_years():
    with pytest.raises(DataError, match="holds dates, but"):
        comparable_numbers(_column([date(2024, 1, 31)]), _column([2024]))

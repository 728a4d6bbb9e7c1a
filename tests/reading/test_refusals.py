"""A bad file gets a message that names the cause, and never a cell."""

import gzip
import traceback

import pandas as pd
import pytest

from reid_sql import ArgumentError, DataError, ResourceError, settings
from reid_sql.reading import load

ROWS = "".join(f"{i},secret\n" for i in range(3000))
BAD = {
    "short row": ("a,b\n" + ROWS + "secret\n", "Line 3002 .* has 1 field"),
    "long row": ('Title\n\na,b\n1,"x\ny"\n2,secret,3\n' + ROWS, "Line 6 .* has 3 field"),
    "short header": ("a,b\nsecret,x,y\nsecret,y,z\n", "Line 2 .* has 3 field"),
    "open quote": ("a,b\n" + ROWS + '1,"secret\n2,x\n', "Line 3002 .* quote"),
    "open quote in the header": ('"a,b\n1,secret\n', "Line 1 .* quote"),
    "ditto marks": ('a,b,c\n1,secret,x\n2,",y\n3,",z\n', "Line 3 .* quote"),
    "late ditto marks": ("a,b\n" + ROWS + '1,"\n2,secret\n3,"\n', "Line 3002 .* quote"),
    "duplicate header": ("secret,b,secret\n1,2,3\n", "duplicate: columns 1 and 3"),
    "no header": ("1,2\n3,4\n", "no header.*--column-names"),
    "units": ("id,mass,name\n,kg,\n1,70,secret\n2,80,x\n3,90,y\n", "Line 2 .* units"),
    "totals": ("a,b\n" + ROWS + "Total,17\n", "last row .* totals"),
    "empty": ("", "is empty"),
    "blank": ("\n \n,,\n", "is empty"),
    "only a header": ("a,b\n", "no rows"),
    "truncated gzip": (gzip.compress(("a,b\n" + ROWS * 50).encode())[:-200], "truncated"),
    "truncated Parquet": (pd.DataFrame({"a": ["secret"]}).to_parquet()[:-20], "truncated"),
    "truncated workbook": (b"PK\x03\x04secret", "truncated"),
    "binary": (bytes(range(256)) * 4, "not CSV"),
}


@pytest.mark.parametrize("case", BAD)
def test_message(case, saved, read):
    content, cause = BAD[case]
    with pytest.raises(DataError, match=cause) as caught:
        read(saved(content))
    assert "secret" not in "".join(traceback.format_exception(caught.value))


def test_a_bad_row_counts_whichever_columns_are_asked_for(saved):
    with pytest.raises(DataError, match="Line 3002"):
        load(saved(BAD["short row"][0]), origin="RAW", columns=["a"])


def test_wrong_overrides(saved, read):
    with pytest.raises(DataError, match="not all utf-8 text"):
        read(saved("a,b\n1,é\n".encode("cp1252")), encoding="utf-8")
    with pytest.raises(DataError, match="Data row 2 of column 'a' of RAW is not a number"):
        read(saved("a,b\n1,2\nx,3\n"), types={"a": "number"})
    with pytest.raises(DataError, match="Did you mean 'age'"):
        read(saved("age,b\n1,2\n"), types={"aeg": "text"})
    with pytest.raises(DataError, match="--column-names"):
        read(saved("1,2\n"), names=["a"])


def test_the_header_line_vouches_for_odd_records(saved, read):
    assert read(saved("firm,n\nShell,1\nTotal,2\n"), header=1)["firm"] == ["Shell", "Total"]


def test_no_source(saved, read):
    with pytest.raises(DataError, match=r"Did you mean 'people\.csv'"):
        read(saved("a\n1\n", "people.csv").with_name("poeple.csv"))
    with pytest.raises(DataError, match="path of a source is empty"):
        read("")
    with pytest.raises(ArgumentError, match="not a table"):
        read({"a": [1]})


def test_too_many_columns(saved, read):
    with pytest.raises(DataError, match="limit is 20,000"):
        read(saved(",".join(f"c{i}" for i in range(20_001))))


def test_working_copies_obey_the_cap(saved, read):
    with settings(temp_limit="10KB"), pytest.raises(ResourceError, match="--temp-limit"):
        read(saved(("a,b\n" + ROWS).encode("utf-16")))

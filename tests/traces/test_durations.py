from datetime import timedelta

import pandas as pd
import pytest

from reid_sql import ArgumentError
from reid_sql.arguments import duration_seconds


@pytest.mark.parametrize(
    ("given", "seconds"),
    [
        ("15min", 900),
        (" 1.5 Hours ", 5400),
        ("day", 86400),
        ("14d", 1209600),
        ("0s", 0),
        (timedelta(minutes=2), 120),
        (pd.Timedelta("1h"), 3600),
    ],
)
def test_a_duration_is_read_in_seconds(given, seconds):
    assert duration_seconds("tolerance", given) == seconds


@pytest.mark.parametrize("given", ["1m", "-1h", "", "15", 15, None, "1h30", timedelta(days=-1)])
def test_anything_else_is_refused_by_name(given):
    with pytest.raises(ArgumentError, match="tolerance"):
        duration_seconds("tolerance", given)

import numpy as np
import pandas as pd
import pytest

from reid_sql import Verdict, audit
from reid_sql.auditing.renamed import _xi

N = 600


@pytest.fixture
def raw():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "id": range(N),
            "sex": rng.choice(["f", "m"], N),
            "age": rng.integers(18, 90, N),
            "town": [f"town {i}" for i in rng.integers(0, 60, N)],
            "income": rng.lognormal(10, 1, N),
        }
    )


RENAMED = {
    "age": lambda age: (age // 10 * 10).map("{}s".format),
    "town": lambda town: town.map(dict(zip(town.unique(), np.random.default_rng(1).permutation(99), strict=False))),
    "income": lambda income: -income * np.random.default_rng(2).lognormal(0, 0.3, N),
}


@pytest.mark.parametrize("name", RENAMED)
@pytest.mark.parametrize("limit", [0.09, None])
def test_a_renamed_column_never_passes_for_safe(raw, name, limit):
    result = audit(raw, raw[["id", "sex"]].assign(other=RENAMED[name](raw[name])), "id", max_success=limit)
    assert result.verdict == Verdict.INCONCLUSIVE
    assert f"'other' follows RAW's {name!r}" in result.reason
    assert "more strongly" not in str(result)


def test_a_blanked_column_that_lives_on_under_another_name(raw):
    release = raw[["id", "sex"]].assign(age=0, years=raw["age"])
    assert audit(raw, release, "id", max_success=0.09).verdict == Verdict.INCONCLUSIVE


def test_a_failure_stands(raw):
    release = raw[["id", "income"]].assign(years=raw["age"])
    assert audit(raw, release, "id", max_success=0.09).verdict == Verdict.FAIL


def test_listing_the_columns_settles_it(raw):
    release = raw[["id", "sex"]].assign(years=raw["age"])
    assert audit(raw, release, "id", columns="sex", max_success=0.09).verdict == Verdict.PASS


def test_unrelated_and_redundant_columns_raise_no_alarm(raw):
    rng = np.random.default_rng(3)
    release = raw[["id", "sex"]].assign(
        is_female=raw["sex"] == "f",
        noise=rng.normal(size=N),
        rare=raw["income"] == raw["income"].max(),
        empty=None,
        day=pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 9, N), "D"),
        items=[[i] for i in rng.integers(0, 9, N)],
        code=[None if i == 0 else f"c{i}" for i in rng.integers(0, 4, N)],
    )
    assert audit(raw, release, "id", max_success=0.09).verdict == Verdict.PASS


def test_xi_of_a_function_without_ties():
    ranks = np.random.default_rng(4).permutation(50)[None] + 1
    assert _xi(ranks, 51 - ranks).item() == pytest.approx(1 - 3 / 51)


def test_a_limit_may_be_a_percentage(raw, cli, tmp_path):
    raw[["id", "sex"]].to_csv(path := tmp_path / "people.csv", index=False)
    assert "limit of 9%" in cli("audit", path, path, "--id", "id", "--max-success", "9%").stdout

import duckdb
import numpy as np
import pandas as pd
import pytest

from reid_sql import Verdict, audit, read_table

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
    result = audit(raw, release, "id", max_success=0.09)
    assert result.verdict == Verdict.FAIL
    assert "'years' follows RAW's 'age'" in result.reason
    assert "columns to drop" not in str(result)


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


@pytest.mark.parametrize("n_bands", [2, 30])
def test_exact_values_beside_their_bands(raw, n_bands):
    bands = pd.qcut(raw["income"], n_bands, labels=False)
    release = raw[["id", "sex"]].assign(income=bands, exact=raw["income"])
    assert audit(raw, release, "id", max_success=0.5).verdict == Verdict.INCONCLUSIVE
    release = raw[["id", "sex"]].assign(income=bands.map("band {}".format), middle=bands * 10 + 5)
    assert audit(raw, release, "id", max_success=0.5).verdict == Verdict.PASS


def test_a_copy_that_is_mostly_blank(raw):
    release = raw[["id", "sex"]].assign(salary=raw["income"].where(raw["id"] % 10 == 0))
    assert audit(raw, release, "id", max_success=0.09).verdict == Verdict.INCONCLUSIVE


def test_a_small_table(raw):
    release = raw[["id", "sex"]].assign(salary=raw["income"])
    assert audit(raw[:25], release[:25], "id", max_success=0.5).verdict == Verdict.INCONCLUSIVE


def test_two_tables_of_one_database_with_an_endless_date(raw, tmp_path):
    with duckdb.connect(path := tmp_path / "people.duckdb") as con:
        con.execute("CREATE TABLE known AS SELECT id, sex, age FROM raw")
        con.execute("CREATE TABLE released AS SELECT id, sex, 'infinity'::DATE AS valid_to FROM raw")
    result = audit(read_table(path, table="known"), read_table(path, table="released"), "id", max_success=0.09)
    assert result.verdict == Verdict.PASS


def test_a_limit_may_be_a_percentage(raw, cli, tmp_path):
    raw[["id", "sex"]].to_csv(path := tmp_path / "people.csv", index=False)
    assert "limit of 9%" in cli("audit", path, path, "--id", "id", "--max-success", "9%").stdout

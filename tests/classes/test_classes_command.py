import io
import json

import pandas as pd
import pytest

PEOPLE = 'id;age;"town, region";illness\n=a;30;x;flu\nb;30;x;gout\nc;40;y;flu\nd;*;*;flu\n'


@pytest.fixture
def classes(cli, tmp_path):
    (tmp_path / "people.csv").write_text(PEOPLE)
    return lambda *words: cli("classes", tmp_path / "people.csv", "-q", "age", "--column", "town, region", *words)


@pytest.mark.parametrize(("limits", "status"), [([], 0), (["--min-k", 1], 0), (["--min-k", 2], 1), (["--min-l", 2], 2)])
def test_exit_status(classes, limits, status):
    assert classes(*limits).exit_code == status


def test_each_format_has_the_figures(classes):
    figures = json.loads(classes("--sensitive", "illness", "--suda", "--format", "json").stdout)
    assert (figures["k"], figures["n_suppressed"], figures["sensitive"][0]["l_distinct"]) == (1, 1, 1)
    assert figures["suda"]["sizes"] == [{"n_columns": 1, "n_records": 1}]
    table = pd.read_csv(io.StringIO(classes("--sensitive", "illness", "--format", "csv").stdout))
    assert table[["n_classes", "column", "t"]].to_numpy().tolist() == [[2, "illness", pytest.approx(1 / 3)]]
    assert (
        "FAIL: 1 of 3 records are unique; k (smallest class) is 1 (limit: at least 2)" in classes("--min-k", 2).stdout
    )


def test_files(classes, tmp_path):
    classes("--id", "id", "--per-record", tmp_path / "risk.csv", "--report", tmp_path / "risk.html")
    assert (tmp_path / "risk.csv").read_text() == "ROW_NUMBER,CLASS_SIZE,RISK\nc,1,1.0\n'=a,2,0.5\nb,2,0.5\nd,,\n"
    assert "<svg" in (tmp_path / "risk.html").read_text(encoding="utf-8")


def test_numbers_kept_as_written_are_still_ordered_by_value(cli, tmp_path):
    (tmp_path / "pay.csv").write_text("team,pay\na,9.5\na,9.50\nb,10.5\nb,100.5\n")
    result = cli("classes", tmp_path / "pay.csv", "-q", "team", "--sensitive", "pay", "--format", "json")
    assert json.loads(result.stdout)["sensitive"][0]["t"] == 0.375

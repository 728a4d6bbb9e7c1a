import hashlib
import json
import re

import pandas as pd
import pytest

from reid_sql import examples

# The stored format. Changing or removing a name needs a new format_version.
FIELDS = """format format_version verdict reason max_success success success_low success_high attack columns
raw_only_columns anon_only_columns renamed_columns n_raw n_anon n_in_both n_attacked sampled n_copied lift baseline
attacks top_k precision_recall controls n_explained by_column knowledge_curve subgroups drop seed settings inputs
versions"""


@pytest.fixture
def files(tmp_path):
    people = examples.people(120)[["id", "age", "sex", "job", "income"]]
    paths = tmp_path / "raw.csv", tmp_path / "release.csv"
    for table, path in zip((people, examples.masked(people)), paths, strict=True):
        secret = table.assign(id="person" + table["id"].astype(str), job="secret" + table["job"])
        secret.assign(income=table["income"].round() + 987_000_000).to_csv(path, index=False)
    return paths


def test_json_says_how_to_repeat_the_audit(cli, files):
    run = cli(
        "audit", *files, "--id", "id", "--columns", "age,sex", "--seed", 3, "--max-success", 0.9, "--format", "json"
    )
    stored = json.loads(run.stdout)
    assert (run.exit_code, stored["verdict"], stored["format_version"], stored["seed"]) == (0, "PASS", 1, 3)
    assert list(stored) == FIELDS.split()
    assert stored["columns"] == ["age", "sex"]
    assert stored["inputs"]["raw"]["sha256"] == hashlib.sha256(files[0].read_bytes()).hexdigest()
    assert {"reid-sql", "duckdb", "python"} <= stored["versions"].keys()


def test_only_the_per_record_file_names_anyone(cli, files, tmp_path):
    page, people = tmp_path / "audit.html", tmp_path / "people.csv"
    options = ["--by", "sex", "--report", page, "--per-record", people, "--show-sql"]
    run = cli("audit", *files, "--id", "id", "--max-success", 0.12, *options)
    assert run.exit_code == 1
    assert run.stdout.startswith("FAIL")
    html = page.read_text()
    for shown in (html, run.stdout, run.stderr):
        assert not re.search(r"person\d|secret|(?<![\d.])987,?\d{3},?\d{3}|9\.87\d*e\+?0?8", shown)
    assert html.count("<svg") >= 4
    assert not any(outside in html for outside in ("<script", "src=", "<link"))
    assert "lower bound" in html
    listed = pd.read_csv(people)
    assert len(listed) == 120
    assert listed["RISK"].is_monotonic_decreasing


def test_a_small_sample_is_inconclusive(cli, files):
    run = cli("audit", *files, "--id", "id", "--column", "sex", "--sample", 10, "--max-success", 0.2, "--format", "csv")
    assert run.exit_code == 3
    assert run.stdout.splitlines()[1].split(",")[2] == "INCONCLUSIVE"


@pytest.mark.parametrize(
    ("words", "message"), [([], "--id"), (["--id", "id", "--sample", 5, "--everyone"], "not both")]
)
def test_bad_usage(cli, files, words, message):
    run = cli("audit", *files, *words)
    assert run.exit_code == 2
    assert message in run.stderr

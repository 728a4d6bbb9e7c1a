"""Runs real dbt-duckdb. These need the `dbt` extra, so a plain `pytest` leaves them out: run `pytest dbt/tests`."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
import yaml

import reid_sql as reid

RISKY = "--vars={age_band: 1, zip_digits: 5}"
KEYS = ["mass (kg)", "order", 'a"b']


@pytest.fixture
def project(tmp_path):
    for folder in ("example", "package"):
        leftovers = shutil.ignore_patterns("dbt_packages", "target", "*.duckdb*", "package-lock.yml")
        shutil.copytree(Path(__file__).parents[1] / folder, tmp_path / folder, ignore=leftovers)
    assert dbt(tmp_path / "example", "deps").returncode == 0
    return tmp_path / "example"


def dbt(project, *words):
    command = [Path(sys.executable).with_name("dbt"), *words]
    return subprocess.run(command, cwd=project, env=os.environ | {"DO_NOT_TRACK": "1"}, capture_output=True, text=True)


def results(project):
    found = json.loads((project / "target" / "run_results.json").read_text())["results"]
    return {result["unique_id"].split(".")[2]: result for result in found}


def statuses(project):
    return {name: result["status"] for name, result in results(project).items()}


def test_a_safe_release_is_built(project):
    run = dbt(project, "build")
    assert run.returncode == 0, run.stdout
    assert {"release": "success", "audit_passes": "pass", "release_is_5_anonymous": "pass"}.items() <= statuses(
        project
    ).items()
    release = reid.read_table(project / "example.duckdb", table="release")
    assert reid.class_risk(release, ["age", "sex", "zip"], sensitive="diagnosis", min_k=5, min_l=3).verdict == "PASS"


def test_a_risky_release_is_stopped_by_the_class_tests_and_by_the_audit_alone(project):
    assert dbt(project, "build", RISKY).returncode == 1
    class_tests = ["release_is_5_anonymous", "diagnosis_is_3_diverse", "few_records_are_unique"]
    assert [statuses(project)[name] for name in [*class_tests, "release"]] == ["fail", "fail", "fail", "skipped"]

    assert dbt(project, "build", RISKY, "--select", "release_audit+").returncode == 1
    assert statuses(project) == {"release_audit": "success", "audit_passes": "fail", "release": "skipped"}


def use_tests(project, tables, tests):
    """Replace the example's models with these tables, each with all these tests."""
    shutil.rmtree(project / "models")
    (project / "models").mkdir()
    with duckdb.connect(project / "example.duckdb") as con:
        for name, table in tables.items():
            con.from_df(table).create(name)
    described = [
        {
            "name": table,
            "data_tests": [
                {f"reid_sql.{kind}": {"name": f"{table}_{name}", "arguments": {"quasi_identifiers": KEYS, **given}}}
                for name, (kind, given) in tests.items()
            ],
        }
        for table in tables
    ]
    sources = {"version": 2, "sources": [{"name": "main", "tables": described}]}
    (project / "models" / "sources.yml").write_text(yaml.safe_dump(sources))


def random_table(n_rows):
    generator = np.random.default_rng(n_rows)
    table = pd.DataFrame({name: generator.choice(["secret", "b", "*", None], n_rows) for name in KEYS})
    table.loc[:2] = "*"
    return table.assign(illness=generator.choice(["flu", "flu ", "gout", "pox", "", None], n_rows))


@pytest.mark.filterwarnings("ignore:Nothing was measured")
def test_the_generic_tests_agree_with_class_risk(project):
    tables = {f"rows{n_rows}": random_table(n_rows) for n_rows in (3, 90, 400, 2500)}
    tests = {
        "k2": ("k_anonymity", {"min_k": 2}),
        "k5": ("k_anonymity", {"min_k": 5}),
        "l2": ("l_diversity", {"sensitive": "illness", "min_l": 2}),
        "l4": ("l_diversity", {"sensitive": "illness", "min_l": 4}),
        "none_unique": ("unicity", {"max_unicity": 0}),
        "few_unique": ("unicity", {"max_unicity": 0.05}),
    }
    use_tests(project, tables, tests)
    run = dbt(project, "test", "--store-failures")
    found = results(project)
    assert set(statuses(project).values()) == {"pass", "fail"}, run.stdout

    for table, rows in tables.items():
        for name, (_, options) in tests.items():
            risk, result = reid.class_risk(rows, KEYS, **options), found[f"{table}_{name}"]
            assert (result["status"] == "pass") == (risk.verdict == "PASS"), (table, name)
            if risk.verdict == "FAIL" and "min_l" not in options:
                assert result["failures"] == (options.get("min_k", 2) > risk.per_record.CLASS_SIZE).sum()
            with duckdb.connect(project / "example.duckdb") as con:
                assert all("INT" in str(kind) for kind in con.sql(f"FROM {result['relation_name']}").types)


def test_a_limit_that_would_pass_everything_is_refused(project):
    use_tests(project, {"people": random_table(20)}, {"percent": ("unicity", {"max_unicity": 5})})
    run = dbt(project, "test")
    assert run.returncode == 2
    assert "max_unicity must be a number from 0 to 1" in run.stdout

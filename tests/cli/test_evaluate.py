import io
import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest

import reid_sql as reid


@pytest.fixture
def evaluate(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "raw.csv").write_text("who,age,town\nkim,10,A\nlee,11,A\nmax,30,B\nsam,40,B\n")
    (tmp_path / "release.csv").write_text("who,age,town\nkim,10,A\nlee,10.2,A\nmax,30,B\nsam,40,C\n")
    return lambda *words: cli("evaluate", "raw.csv", "release.csv", "--id", "who", *words)


def test_every_format_gives_the_rate_and_no_id(evaluate):
    text, as_json, as_csv = (evaluate("--column", "age:num", "--format", form) for form in ("text", "json", "csv"))
    assert "success rate   : 0.7500" in text.stdout
    assert json.loads(as_json.stdout)["success_analytic"] == 0.75
    assert pd.read_csv(io.StringIO(as_csv.stdout))["success_analytic"].item() == 0.75
    assert all(run.exit_code == 0 and "kim" not in run.output for run in (text, as_json, as_csv))


def test_one_to_one_matching_and_the_list_of_who_is_exposed(evaluate):
    run = evaluate("--column", "age", "--match", "optimal", "--per-record", "who.csv", "--format", "json")
    assert json.loads(run.stdout)["success_optimal"] == 1
    records = pd.read_csv("who.csv").set_index("ANON_ROW_NUMBER")
    assert records["RISK"].to_dict() == {"kim": 1, "max": 1, "sam": 1, "lee": 0}
    assert records["RESULT"].all()


def test_blocking_says_whom_it_lost(evaluate):
    run = evaluate("--column", "age", "--block", "town")
    assert "unscored       : 1 ANON" in run.stdout
    assert "Warning:" in run.stderr


def test_a_hierarchy_and_weights_reach_the_score(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reid.examples.write()
    columns = ["--column", "town:containment", "--column", "sex:idf", "--weights", "1,0", "--format", "json"]
    run = cli("evaluate", "raw.csv", "generalized.csv", "--id", "id", "--hierarchy", "hierarchy.csv", *columns)
    assert json.loads(run.stdout)["success_analytic"] == pytest.approx(3 / 1000)


def test_nothing_measured_is_inconclusive(evaluate, tmp_path):
    (tmp_path / "release.csv").write_text("who,age\nx,10\ny,30\n")
    assert evaluate("--column", "age").exit_code == 3


@pytest.mark.parametrize(
    ("column", "advice"),
    [("agee", "Did you mean 'age'"), ("town:num", "score_char"), ("age:nun", "Did you mean 'num'")],
)
def test_mistakes_name_their_fix(evaluate, column, advice):
    run = evaluate("--column", column)
    assert (run.exit_code, run.stdout) == (2, "")
    assert advice in run.stderr


def test_help_imports_nothing_heavy():
    script = "import sys, reid_sql.cli as c; c.main(['--help'], standalone_mode=False); print(sorted(sys.modules))"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "evaluate" in modules
    assert not any(f"'{name}'" in modules for name in ("pandas", "duckdb", "numpy"))


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_in_mid_scan_is_clean(tmp_path):
    pd.DataFrame({"x": np.random.default_rng(0).random(200_000)}).to_parquet(tmp_path / "big.parquet")
    words = "evaluate big.parquet big.parquet --same-order --column x --screen none --exact --show-sql --temp-dir ."
    process = subprocess.Popen(
        [sys.executable, "-m", "reid_sql", *words.split()],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    next(line for line in process.stderr if line.startswith("-- Scoring"))
    time.sleep(0.3)
    process.send_signal(signal.SIGINT)
    said = process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert "Traceback" not in said
    assert [path.name for path in tmp_path.iterdir()] == ["big.parquet"]


def test_a_list_option_given_twice_adds_up(evaluate):
    run = evaluate("--column", "age", "--top-k", "3", "--top-k", "1,2", "--format", "json")
    assert [row["k"] for row in json.loads(run.stdout)["top_k"]] == [1, 2, 3]

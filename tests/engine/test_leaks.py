"""Personal data stays in the private folder, and the folder goes however the process ends."""

import signal
import subprocess
import sys
import traceback

import duckdb
import pandas as pd
import pytest

from reid_sql import DataError, ReidError, read_table
from reid_sql.engine.database import run

SPILL = "CREATE TABLE big AS SELECT i, repeat('x', 200) || i AS text FROM range(400000) AS numbers (i)"
CHILD = f"""
import sys
from reid_sql import settings
from reid_sql.engine.database import run

with settings(memory_limit="40MB", threads=1, temp_dir="temp", temp_limit=sys.argv[1]):
    run({SPILL!r})
    print("spilled", flush=True)
    run(input())
"""


def _child(folder, temp_limit="1GB"):
    (folder / "temp").mkdir()
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A shell ignores Ctrl-C in its background jobs, and children inherit that.
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + CHILD
    return subprocess.Popen([sys.executable, "-c", script, temp_limit], cwd=folder, text=True, **pipes)


@pytest.mark.parametrize("ending", ["SELECT 1", "SELECT error('x')", signal.SIGINT, signal.SIGTERM])
def test_spilled_data_is_private_and_removed(ending, tmp_path):
    with _child(tmp_path) as child:
        try:
            assert child.stdout.readline() == "spilled\n"
            (private,) = (tmp_path / "temp").iterdir()
            assert private.stat().st_mode & 0o777 == 0o700
            assert any(path.is_file() for path in private.rglob("*"))
            endless = "SELECT sum(hash(i)) FROM range(10000000000000) AS numbers (i)"
            print(ending if isinstance(ending, str) else endless, file=child.stdin, flush=True)
            if not isinstance(ending, str):
                with pytest.raises(subprocess.TimeoutExpired):
                    child.wait(0.2)
                child.send_signal(ending)
            assert (child.wait(60) == 0) == (ending == "SELECT 1")
        finally:
            child.kill()
    assert list(tmp_path.rglob("*")) == [tmp_path / "temp"]


def test_spilling_stops_at_the_cap(tmp_path):
    _, errors = _child(tmp_path, temp_limit="1MB").communicate("SELECT 1")
    assert "ResourceError" in errors
    assert "--temp-limit" in errors
    assert list(tmp_path.rglob("*")) == [tmp_path / "temp"]


def test_errors_carry_no_cell():
    query = "SELECT cell::INTEGER FROM (VALUES ('secret')) AS cells (cell)"
    with pytest.raises(DataError) as caught:
        run(query)
    assert "secret" not in "".join(traceback.format_exception(caught.value))
    assert (caught.value.__cause__, caught.value.__context__) == (None, None)


@pytest.mark.parametrize("setting", ["autoinstall_known_extensions", "autoload_known_extensions"])
def test_extensions_do_not_fetch_themselves(setting):
    assert run(f"SELECT current_setting('{setting}') AS is_on") == [{"is_on": False}]


def test_python_variables_are_not_tables():
    statement = pd.DataFrame({"a": [1]})  # noqa: F841 (`run` has a variable of this name too)
    with pytest.raises(ReidError, match="does not exist"):
        run("FROM statement")


def test_the_callers_connection_is_left_as_it_was():
    con = duckdb.connect(config={"threads": 1})
    con.sql("SET timezone = 'Asia/Tokyo'; BEGIN; CREATE TABLE people AS SELECT 1 AS id")

    def state():
        lists = ["duckdb_settings()", "duckdb_tables()", "duckdb_views()", "duckdb_databases()"]
        return [con.sql(f"FROM {name}").fetchall() for name in lists]

    before = state()
    for source in ("people", con.table("people")):
        assert read_table(source, con=con).df()["id"].tolist() == [1]
    assert state() == before
    con.sql("ROLLBACK")
    assert con.sql("FROM duckdb_tables()").fetchall() == []

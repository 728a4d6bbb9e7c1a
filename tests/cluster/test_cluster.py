"""Real worker processes on loopback, started here."""

import _thread
import json
import os
import re
import signal
import socket
import sys
import threading
import time
from pathlib import Path

import pandas as pd
import pytest

import reid_sql as reid
from reid_sql import engine
from reid_sql.engine import cluster, database, slices, worker
from reid_sql.search import problem, scan, strategies
from reid_sql.traces import counting

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")
ENDLESS = "SELECT sum(sqrt(range)) AS total FROM range(1000000000000)"


def local_cluster(n_workers, folder, **options):
    return distributed.LocalCluster(
        n_workers=n_workers,
        threads_per_worker=1,
        memory_limit="1GB",
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(folder),
        **options,
    )


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with local_cluster(2, tmp_path_factory.mktemp("dask")) as started, distributed.Client(started) as client:
        yield client


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    people, ratings = reid.examples.people(200)[["id", "age", "sex", "income"]], reid.examples.ratings(120)
    tables = {
        "raw": people,
        "release": reid.examples.masked(people),
        "ratings": ratings,
        "known": reid.examples.known_ratings(ratings),
        "visits": reid.examples.visits(200),
    }
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return folder


@pytest.fixture
def shared(tmp_path):
    """A folder for the cluster, which must be empty again afterwards."""
    (folder := tmp_path / "a=[1]").mkdir()
    yield folder
    assert not list(folder.iterdir())


@pytest.fixture
def only_on_workers(monkeypatch):
    return lambda: monkeypatch.delattr(slices, "_run_here")


def gather(monkeypatch, *queries):
    monkeypatch.setattr(slices, "render", lambda _, query: query)
    return engine.gather("test", [{"query": query} for query in queries], doing="Testing")


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    "command",
    [
        "evaluate raw.csv release.csv --id id --column age --column income --column sex:idf --match optimal",
        "scoreboard known.csv ratings.csv --id user --item film --column stars --tolerance 1",
        "unicity visits.csv --id user --place antenna --time at --time-resolution 1d",
        "audit raw.csv release.csv --id id",
    ],
    ids=lambda command: command.split()[0],
)
def test_commands_give_the_local_answers(command, client, cli, data, shared, monkeypatch, only_on_workers):
    monkeypatch.chdir(data)
    monkeypatch.setattr(problem, "PAIRS_PER_SLICE", 25_000)
    here = cli(*command.split(), "--format", "json")
    only_on_workers()
    there = cli(*command.split(), "--format", "json", "--cluster", client.scheduler.address, "--cluster-dir", shared)
    assert (here.exit_code, there.exit_code) == (0, 0), there.stderr
    assert json.loads(there.stdout) == json.loads(here.stdout)


def test_workers_too_small_for_the_candidates(client, data, shared, monkeypatch, capsys):
    monkeypatch.setattr(strategies, "EXACT_UP_TO_PAIRS", 0)
    monkeypatch.setattr(scan, "PAIRS_PER_SLICE", 10_000)
    pairs = reid.join_raw_anon_data(data / "raw.csv", data / "release.csv", "id")
    scores = reid.score_multi(pairs, ["age", "income"])
    here = reid.reid_evaluate(scores).to_dict()
    monkeypatch.setattr(cluster, "SHARE_FOR_TABLES", 3e-5)
    with reid.settings(cluster=client, cluster_dir=shared, show_sql=True):
        assert reid.reid_evaluate(scores).to_dict() == here
    assert "searched in 2 parts" in capsys.readouterr().err


def test_workers_too_small_for_the_population(client, data, shared, monkeypatch, capsys):
    def measure():
        return reid.spatiotemporal_unicity(
            data / "visits.csv", id="user", place="antenna", time="at", time_resolution="1w"
        )

    here = measure()
    monkeypatch.setattr(counting, "_VISITOR_ROWS_IN_A_PART", 1000)
    monkeypatch.setattr(cluster, "SHARE_FOR_TABLES", 0)
    with reid.settings(cluster=client, cluster_dir=shared, show_sql=True):
        pd.testing.assert_frame_equal(measure(), here, check_exact=True)
    assert re.search(r"Counting anonymity sets: \w+ is filled by [2-9] slice", capsys.readouterr().err)


def test_values_and_order_survive_the_trip(client, shared, monkeypatch):
    table = database.Table("values")
    database.run(
        f"""CREATE TABLE {table} AS SELECT (1::HUGEINT << 100) + range AS "a""b", [range::HUGEINT << 70] AS listed,
        1 / (9 - range) AS ratio, {{'x': 'é' || range}} AS nested, NULL AS nothing,
        ('0101' || range % 2)::BIT AS bits FROM range(10) ORDER BY range DESC"""
    )
    query = f"SELECT *, rowid AS place FROM {table}"
    monkeypatch.setattr(cluster, "SHARE_FOR_TABLES", 0)
    with reid.settings(cluster=client.cluster, cluster_dir=shared):
        result = gather(monkeypatch, query)
        assert [folder.stat().st_mode & 0o777 for folder in shared.iterdir()] == [0o700]
    assert database.run(f"FROM {result}") == database.run(query)


def test_a_worker_keeps_to_its_share_and_forgets_the_data(client, shared, monkeypatch):
    with reid.settings(cluster=client, cluster_dir=shared):
        found = gather(monkeypatch, "SELECT current_setting('threads') AS n, current_setting('memory_limit') AS size")
    assert database.run(f"FROM {found}") == [{"n": 1, "size": "476.8 MiB"}]
    eventually(lambda: not any(client.run(lambda: len(worker._databases)).values()))


def test_an_error_on_a_worker_quotes_no_cell(client, shared, monkeypatch):
    with reid.settings(cluster=client, cluster_dir=shared), pytest.raises(reid.DataError) as caught:
        gather(monkeypatch, "SELECT ('secret' || range)::INTEGER AS n FROM range(3)")
    assert "secret" not in str(caught.value)


def test_ctrl_c_stops_the_workers(client, shared, monkeypatch):
    def n_running():
        return sum(client.run(lambda: sum(len(found.running) for found in worker._databases.values())).values())

    threading.Thread(target=lambda: (eventually(n_running), _thread.interrupt_main())).start()
    with reid.settings(cluster=client, cluster_dir=shared):
        with pytest.raises(KeyboardInterrupt):
            gather(monkeypatch, *[ENDLESS] * 6)
        eventually(lambda: not n_running())
        assert gather(monkeypatch, "SELECT 1 AS n", "SELECT 2 AS n").n_rows == 2


def test_a_killed_worker_changes_nothing(client, data, shared, monkeypatch):
    monkeypatch.setattr(problem, "PAIRS_PER_SLICE", 1000)
    scores = reid.score_num(reid.join_raw_anon_data(data / "raw.csv", data / "release.csv", "id"), "income")
    here = reid.reid_evaluate(scores).to_dict()
    victims, follow = [min(client.run(os.getpid).values())], slices._follow

    def with_a_death(steps):
        for step in steps:
            if victims:
                os.kill(victims.pop(), signal.SIGKILL)
            yield step

    monkeypatch.setattr(slices, "_follow", lambda steps, *rest: follow(with_a_death(steps), *rest))
    with reid.settings(cluster=client, cluster_dir=shared):
        assert reid.reid_evaluate(scores).to_dict() == here
    assert not victims
    client.wait_for_workers(2, timeout=60)


def test_another_version_on_a_worker_is_refused(client, tmp_path, shared):
    (tmp_path / "reid_sql-0.0.1.dist-info").mkdir()
    (tmp_path / "reid_sql-0.0.1.dist-info" / "METADATA").write_text("Name: reid-sql\nVersion: 0.0.1\n")
    one = list(client.nthreads())[:1]
    client.run(lambda: sys.path.insert(0, str(tmp_path)), workers=one)
    try:
        with pytest.raises(reid.ResourceError, match=r"has reid-sql 0\.0\.1"):
            reid.settings(cluster=client, cluster_dir=shared).__enter__()
    finally:
        client.run(lambda: sys.path.remove(str(tmp_path)), workers=one)


@pytest.mark.skipif(not Path("/proc/self/cwd").exists(), reason="needs a path that differs between processes")
def test_a_folder_that_workers_cannot_see_is_refused(client, shared, monkeypatch):
    monkeypatch.chdir(shared)
    with pytest.raises(reid.ResourceError, match="--cluster-dir"):
        reid.settings(cluster=client, cluster_dir="/proc/self/cwd").__enter__()


def test_an_unreachable_scheduler_is_an_error(cli, data, shared, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = cli(
            "audit", data / "raw.csv", data / "release.csv", "--id=id", "--cluster", address, "--cluster-dir", shared
        )
    assert result.exit_code == 2 and "No Dask scheduler answers" in result.stderr


def test_no_worker_and_a_lost_scheduler_are_errors(tmp_path, shared, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_FIRST_WORKER", 0.2)
    with local_cluster(0, tmp_path, processes=False, protocol="tcp://") as started:
        with pytest.raises(reid.ResourceError, match="no worker"):
            reid.settings(cluster=started.scheduler_address, cluster_dir=shared).__enter__()
        monkeypatch.setattr(cluster, "SECONDS_TO_FIRST_WORKER", 30)
        monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 1)
        started.scale(1)
        with reid.settings(cluster=started.scheduler_address, cluster_dir=shared):
            assert gather(monkeypatch, "SELECT 1 AS n").n_rows == 1
            started.close()
            with pytest.raises(reid.ResourceError, match="Lost the Dask scheduler"):
                gather(monkeypatch, "SELECT 1 AS n")


@pytest.mark.parametrize("given", ["", " ", 8786, "nonsense://"])
def test_what_is_no_address_is_refused(given):
    with pytest.raises(reid.ArgumentError, match="address"):
        reid.settings(cluster=given).__enter__()


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(reid.ArgumentError, match=r"reid-sql\[cluster\]"):
        reid.settings(cluster="nonsense://").__enter__()

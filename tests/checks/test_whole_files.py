"""Whole audit files on the example data: the one of version 1, the one in the manual, and drafts."""

import re
import shutil
from pathlib import Path

import duckdb
import pytest

import reid_sql as reid
from reid_sql import examples, output
from reid_sql.checks.audit_file import AuditFile

HERE = Path(__file__).parent


@pytest.fixture
def folder(tmp_path):
    raw, visits = examples.people(400), examples.visits(30)
    tables = {
        "raw": raw,
        "release": examples.masked(raw),
        "generalized": examples.generalized(raw, years=30),
        "hierarchy": examples.hierarchy(),
        "truth": raw[["id"]].assign(pseudonym=raw.id),
        "ratings": examples.ratings(30),
        "visits": visits,
        "antennas": visits[["antenna", "lat", "lon"]].drop_duplicates(),
    }
    for name, table in tables.items():
        table.to_csv(tmp_path / f"{name}.csv", index=False)
    return tmp_path


def test_a_file_of_version_1_always_opens(folder):
    shutil.copytree(HERE / "version_1", folder, dirs_exist_ok=True)
    release = reid.read_table(folder / "generalized.csv").df()
    release.to_excel(folder / "generalized.xlsx", index=False)
    with duckdb.connect(folder / "people.duckdb") as con:
        con.from_df(release[:100].assign(w=4)).create("sample")
    results = reid.run_checks(folder / "audits.yml")
    assert results.df().status.tolist() == ["PASS"] * 8, results
    assert [part.title for part in results.report().parts] == results.df().name.tolist()
    assert output.to_json(results.to_dict()).count('"verdict": "PASS"') > 12


def test_the_manuals_file_fails_on_a_risky_release_and_passes_on_a_safe_one(cli, folder):
    manual = (HERE.parents[1] / "docs" / "audits-as-code.md").read_text(encoding="utf-8")
    (folder / "audits.yml").write_text(re.search("```yaml\n(.*?)```", manual, re.DOTALL)[1])
    risky = cli("check", folder / "audits.yml")
    assert (risky.exit_code, risky.stdout.splitlines()[-1]) == (1, "FAIL: Of 2 check(s), 2 failed.")
    shutil.copy(folder / "generalized.csv", folder / "release.csv")
    assert cli("check", folder / "audits.yml").exit_code == 0


@pytest.fixture
def drafted(cli, folder, monkeypatch):
    monkeypatch.chdir(folder)

    def drafted(*names, options=()):
        (folder / "checks").mkdir()
        path = folder / "checks" / "audits.yml"
        assert cli("init", *names, *options, "--output", path).exit_code == 0
        return path

    return drafted


def test_a_draft_for_a_table_and_its_release(drafted):
    audit, classes = AuditFile(drafted("raw.csv", "generalized.csv")).checks
    known = ["age", "sex", "zip", "town", "diagnosis"]
    paths = {"raw": "../raw.csv", "anon": "../generalized.csv"}
    assert audit.written == {**paths, "row_number": "id", "max_success": 0.09}
    assert classes.written == {"dat": "../generalized.csv", "row_number": "id", "quasi_identifiers": known, "min_k": 5}


def test_a_draft_for_released_events_audits_people(drafted, folder):
    shutil.copy(folder / "ratings.csv", folder / "released.csv")
    audit, scoreboard = AuditFile(drafted("ratings.csv", "released.csv")).checks
    assert (audit.written["row_number"], audit.written["item"]) == ("user", "film")
    assert scoreboard.written["dat"] == "../released.csv"


def test_drafts_for_events_run_as_they_are(drafted):
    results = reid.run_checks(drafted("ratings.csv", "visits.csv")).df()
    assert results[["type", "status"]].to_numpy().tolist() == [["scoreboard", "FAIL"], ["unicity", "FAIL"]]


def test_a_draft_keeps_the_reading_options_and_holds_no_value(drafted, folder):
    (folder / "odd.txt").write_text("a: b|NO|#x\nsecret|1|2\nsecret|1|2\n")
    path = drafted("odd.txt", options=["--separator", "|", "--column-type", "NO:text"])
    (result,) = reid.run_checks(path).checks
    assert result.check.written["dat"] == {"path": "../odd.txt", "separator": "|", "types": {"NO": "text"}}
    assert (result.finding.figures["quasi_identifiers"], result.finding.figures["k"]) == (["a: b", "NO", "#x"], 2)
    assert "secret" not in path.read_text().replace("must stay secret", "")


def test_without_a_shared_id_the_audit_waits_for_the_user(drafted, folder):
    examples.people(50).drop(columns="id").to_csv(folder / "no_ids.csv", index=False)
    path = drafted("raw.csv", "no_ids.csv")
    assert [check.type for check in AuditFile(path).checks] == ["classes"]
    assert "#   type: audit" in path.read_text()


def test_a_draft_never_replaces_a_file(cli, folder):
    (folder / "audits.yml").write_text("mine")
    assert cli("init", folder / "raw.csv", "--output", folder / "audits.yml").exit_code == 2
    assert (folder / "audits.yml").read_text() == "mine"

import json
from xml.etree import ElementTree

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reid_sql as reid
from reid_sql.checks import strict_yaml

PEOPLE = "age,NO,2020,illness\n30,secret1,1,flu\n30,secret1,1,gout\n40,secret2,1,flu\n40,secret2,1,flu\n"
CLASSES = "type: classes, dat: people.csv, quasi_identifiers: [age, NO, 2020]"
CHECKS = {
    "pass": f"{CLASSES}, min_k: 2",
    "fail": f"{CLASSES}, min_k: 3",
    "warn": f"{CLASSES}, min_k: 3, severity: warn",
    "open": "type: classes, dat: stars.csv, quasi_identifiers: a, min_k: 1",
    "broken": "type: classes, dat: absent.csv, quasi_identifiers: a, min_k: 1, severity: warn",
}


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "audits [1]"
    folder.mkdir()
    (folder / "people.csv").write_text(PEOPLE)
    (folder / "stars.csv").write_text("a\n*\n*\n")
    return folder


@pytest.fixture
def write(folder):
    def write(**checks):
        lines = [f"  - {{name: {name}, {keys}}}\n" for name, keys in checks.items()]
        (folder / "audits.yml").write_text("version: 1\nchecks:\n" + "".join(lines))
        return folder / "audits.yml"

    return write


@pytest.mark.parametrize(
    ("names", "status"),
    [("pass", 0), ("pass warn", 0), ("pass open", 3), ("open fail pass", 1), ("broken pass", 2), ("fail broken", 2)],
)
def test_a_line_a_check_and_the_exit_status_of_the_worst(cli, write, names, status):
    result = cli("check", write(**{name: CHECKS[name] for name in names.split()}))
    assert result.exit_code == status
    shown = {"open": "INCONCLUSIVE", "broken": "ERROR"}
    lines = [line.split()[:2] for line in result.stdout.splitlines()[:-2]]
    assert lines == [[shown.get(name, name.upper()), name] for name in names.split()]


def test_json_junit_and_html_from_one_run(cli, write, tmp_path):
    outputs = {option: tmp_path / option for option in ("--json", "--junit", "--report")}
    cli("check", write(**CHECKS, **{"<b>&": CHECKS["pass"]}), *(word for pair in outputs.items() for word in pair))
    figures, junit, html = (path.read_text(encoding="utf-8") for path in outputs.values())
    checks = json.loads(figures)["checks"]
    assert [check["status"] for check in checks] == ["PASS", "FAIL", "WARN", "INCONCLUSIVE", "ERROR", "PASS"]
    assert (checks[2]["verdict"], checks[2]["result"]["k"]) == ("FAIL", 2)
    assert checks[3]["warnings"] == ["Nothing was measured: every row is suppressed."]

    suite = ElementTree.fromstring(junit).find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["6", "2", "1"]
    outcomes = {case.get("name"): case[0].tag for case in suite if case[0].tag != "system-out"}
    assert outcomes == {"fail": "failure", "open": "failure", "broken": "error"}
    assert "&lt;b&gt;&amp;" in html
    assert "secret" not in figures + junit + html


def test_only_says_what_it_left_out(write):
    results = reid.run_checks(write(**CHECKS), only="pass")
    assert (results.verdict, results.summary) == ("PASS", "Of 1 check(s), 1 passed. 4 left out.")
    with pytest.raises(reid.ArgumentError, match="Did you mean 'pass'"):
        reid.run_checks(write(**CHECKS), only="pas")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (f"{CLASSES}, min_kk: 2", "line 3: .*no key 'min_kk'. Did you mean 'min_k'"),
        (f"{CLASSES}, min_k: 2, id: age", "Did you mean 'row_number'"),
        (f"{CLASSES}, min_k: 9, min_k: 2", "line 3: 'min_k' is given twice"),
        (f"{CLASSES}, min_k: 2, max_risk: ", "max_risk has no value"),
        (CLASSES, "no limit"),
        (f"{CLASSES}, min_k: 2, severity: warning", "Did you mean 'warn'"),
        (f"{CLASSES}, min_k: 2, suda: no", "true or false"),
        (f"{CLASSES}, min_k: 2, weight: [a, b]", "one value"),
        ("type: class", "Did you mean 'classes'"),
        ("typ: classes", "Did you mean 'type'"),
        ("min_k: 2", "needs a type"),
        ("type: classes, min_k: 2, quasi_identifiers: a", "needs a value for dat"),
        ("type: classes, min_k: 2, quasi_identifiers: a, dat: {path: a.csv, tabel: t}", "Did you mean 'table'"),
        ("type: classes, min_k: 2, quasi_identifiers: a, dat: {path: a.csv, decimal: x}", "line 3: decimal must be"),
    ],
)
def test_a_faulty_check_is_refused_before_any_runs(write, keys, message):
    with pytest.raises(reid.ArgumentError, match=message):
        reid.run_checks(write(first=keys))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "version and checks"),
        (b"checks: []", "needs a value for version"),
        (b"version: 2\nnovelty: 1", "reads version 1, not 2"),
        (b"version: 1\nchecks: []", "at least one check"),
        (b"version: 1\ncheck: []", "Did you mean 'checks'"),
        (b"version: 1\nchecks:\n\t- name: a", "line 3"),
        (b"version: 1\ntitle: caf\xe9", "Save it as UTF-8"),
        (b"version: 1\nchecks: !unknown tag", "line 2"),
    ],
)
def test_a_faulty_file_is_refused(cli, tmp_path, text, message):
    (tmp_path / "audits.yml").write_bytes(text)
    result = cli("check", tmp_path / "audits.yml")
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_file_saved_on_windows_with_shared_keys(folder):
    checks = f"- &a {{name: a, {CLASSES}, max_risk: 5e-1}}\r\n- {{<<: *a, name: b, max_risk: .4}}"
    (folder / "audits.yml").write_bytes(f"version: 1\r\nchecks:\r\n{checks}".encode("utf-8-sig"))
    assert reid.run_checks(folder / "audits.yml").df().status.tolist() == ["PASS", "FAIL"]


def test_sources_are_found_beside_the_file(folder, write):
    with duckdb.connect(folder / "shop.duckdb") as con:
        con.execute("CREATE SCHEMA marts; CREATE TABLE marts.people AS SELECT i // 3 AS age FROM range(9) AS t (i)")
    path = write(
        table="type: classes, dat: {path: shop.duckdb, table: marts.people}, quasi_identifiers: age, min_k: 3",
        glob="type: classes, dat: peo*.csv, quasi_identifiers: age, min_k: 2",
    )
    assert [check["result"]["n_records"] for check in reid.run_checks(path).to_dict()["checks"]] == [9, 4]


def test_no_output_replaces_the_audit_file_or_a_source(cli, folder, write):
    path = write(first=CHECKS["pass"])
    for target in (path, folder / "people.csv"):
        before = target.read_bytes()
        assert cli("check", path, "--report", target).exit_code == 2
        assert target.read_bytes() == before


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ("FROM {{ people }} WHERE age > 50", "PASS", "0 violation"),
        ("FROM {{ people }} WHERE age = 30 AND illness = 'flu'", "PASS", "1 violation"),
        ("FROM {{ people }} WHERE {{ column | identifier }} != {{ word | literal }}; -- all", "FAIL", "4 violation"),
        ("FROM {{ persons }}", "ERROR", "'persons' is undefined"),
        ("SELECT agee FROM {{ people }}", "ERROR", "agee"),
        ('FROM {{ people }} WHERE "NO"::INTEGER > 1', "ERROR", "ConversionException"),
        ("CREATE TABLE other AS SELECT 1", "ERROR", "SELECT"),
        ("-- nothing yet", "ERROR", "SELECT"),
    ],
)
def test_a_query_of_ones_own(folder, write, query, status, message):
    (folder / "own.sql").write_text(query)
    keys = "file: own.sql, sources: {people: people.csv}, values: {column: NO, word: it's}, max_violations: 1"
    (result,) = reid.run_checks(write(own=f"type: sql, {keys}")).checks
    assert result.status == status
    assert message in result.summary
    assert "secret" not in result.summary


@given(st.lists(st.text() | st.sampled_from(["true", "1e3", "null", ".5", "a: b", "../a b.csv", "\x85", "\u2028"])))
def test_what_a_draft_writes_is_read_back(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("yaml") / "names.yml"
    path.write_text(strict_yaml.inline(names), encoding="utf-8")
    assert strict_yaml.load(path) == names

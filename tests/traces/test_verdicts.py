import io
import json

import pandas as pd
import pytest

import reid_sql as reid
from reid_sql import Verdict, examples

COLUMNS = ("--id", "user", "--place", "lat,lon", "--time", "at")


def events(rows):
    return pd.DataFrame(rows, columns=["ID", "PLACE", "TIME"])


@pytest.fixture
def visits(tmp_path):
    table = examples.visits(40)
    table.assign(user="secret" + table["user"].astype(str)).to_csv(tmp_path / "visits.csv", index=False)
    return tmp_path / "visits.csv"


def test_each_resolution_has_a_verdict_and_the_sweep_has_the_worst():
    table = reid.spatiotemporal_unicity(events((i, "A", i) for i in range(4)), k=1, time_resolution=(1, 2, 4))
    judgement = reid.judge_unicity(table, max_unicity=0.1)
    assert list(judgement.resolutions["verdict"]) == ["FAIL", "PASS", "PASS"]
    assert list(judgement.coarse_enough["time_resolution"]) == [2, 4]
    assert judgement.verdict is Verdict.FAIL
    assert "Finest: time in steps of 2," in judgement.summary
    assert list(reid.judge_unicity(table, max_unicity=0.1, max_success=0.3).coarse_enough["time_resolution"]) == [4]
    assert "None of the 3" in reid.judge_unicity(table, max_success=0.2).summary
    assert reid.judge_unicity(table[1:], max_unicity=0).verdict is Verdict.PASS
    assert reid.judge_unicity(table).verdict is None


def test_short_traces_cannot_bring_about_a_pass():
    twins = [(person, "A", time) for person in (0, 1) for time in range(3)]
    loners = [(person, "B", person) for person in range(2, 10)]
    table = reid.spatiotemporal_unicity(events(twins + loners), k=3)
    assert (table["unicity"][0], table["unicity_everyone"][0]) == (0, 0.8)
    assert reid.judge_unicity(table, max_unicity=0.5).verdict is Verdict.FAIL


def test_too_little_measured_is_inconclusive():
    alike = events((person, "A", 0) for person in range(50))
    assert reid.judge_unicity(reid.spatiotemporal_unicity(alike, k=2), max_unicity=1).verdict is Verdict.INCONCLUSIVE
    few = reid.spatiotemporal_unicity(alike, k=1, max_individuals=5)
    assert reid.judge_unicity(few, max_unicity=0.1).verdict is Verdict.INCONCLUSIVE
    assert reid.judge_unicity(reid.spatiotemporal_unicity(alike), max_unicity=0.1).verdict is Verdict.PASS


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ((), 0, "singles out 100%"),
        (("--max-unicity", 0.1), 1, "FAIL"),
        (("--max-unicity", 0.1, "--space-resolution", "500km", "--time-resolution", "1y"), 0, "PASS"),
        (("--k", 500), 3, "Nothing was measured"),
        (("--max-unicity", 10), 2, "a share"),
        (("--time-resolution", "1m"), 2, "time_resolution"),
        (("--population-sizes", "5,20"), 0, "fewer people"),
    ],
)
def test_exit_status(cli, visits, words, status, said):
    result = cli("unicity", visits, *COLUMNS, *words)
    assert result.exit_code == status
    assert said in " ".join(result.output.split())


def test_the_command_gives_the_functions_figures(cli, visits):
    words = "unicity", visits, *COLUMNS, "--time-resolution", "1d,1w", "--space-resolution", "2km", "--seed", 3
    words += "--attribute", "antenna:100", "--max-success", 0.5
    expected = reid.spatiotemporal_unicity(
        visits,
        id="user",
        place=("lat", "lon"),
        time="at",
        time_resolution=("1d", "1w"),
        space_resolution=2000,
        attributes={"antenna": 100},
        seed=3,
    )
    as_json = json.loads(cli(*words, "--format", "json").stdout)
    assert as_json["rows"] == expected.to_dict("records")
    assert (as_json["verdict"], as_json["coarse_enough"]) == ("FAIL", [])
    as_csv = pd.read_csv(io.StringIO(cli(*words, "--format", "csv").stdout))
    assert list(as_csv["unicity"]) == pytest.approx(list(expected["unicity"]))
    assert set(as_csv["verdict"]) == {"FAIL"}


def test_only_the_per_person_file_holds_ids(cli, visits, tmp_path):
    plot, report, people = (tmp_path / name for name in ("plot.svg", "report.html", "people.csv"))
    words = "--space-resolution", "1km,500km", "--time-resolution", "1d", "--max-unicity", 0.2, "--show-sql"
    result = cli("unicity", visits, *COLUMNS, *words, "--plot", plot, "--report", report, "--per-person", people)
    for text in plot.read_text(), report.read_text():
        assert all(title in text for title in ("points known", "by resolution", "size of population"))
    assert "secret" not in result.output + plot.read_text() + report.read_text()
    assert pd.read_csv(people)["id"].nunique() == 40


def test_python_draws_the_same_plots_from_a_table(tmp_path):
    table = reid.spatiotemporal_unicity(events((i, "A", i) for i in range(4)), k=(1, 2), time_resolution=(1, 2.5))
    charts = reid.plot_unicity(table, tmp_path / "plot.png")
    assert list(charts) == ["by_k", "by_resolution"]
    assert [line.get_ydata()[0] for line in charts["by_k"].figure().axes[0].lines] == [1, 0.25]
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")

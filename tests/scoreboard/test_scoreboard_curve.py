import json

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoreboard import oracle

import reid_sql as reid
from reid_sql import Verdict
from reid_sql.search import sparse_bits

RATINGS = reid.examples.ratings(80, films=150)
NAMES = "user", "film"


def answer(scores, phi):
    """The people whom the attacker may name; none when it declines."""
    top = scores.sort_values(ascending=False)
    leaders = top.index[np.isclose(top, top.iloc[0])]
    lead = 0 if len(leaders) > 1 else (top.iloc[0] - top.iloc[1]) / scores.std()
    return list(leaders) if lead >= phi else []


def brute_force(aux, anon, tolerances, partial, phi):
    rows = []
    for who, scores in oracle.scores(aux, anon, tolerances, partial).iterrows():
        without = oracle.scores(aux[aux["who"] == who], anon[anon["who"] != who], tolerances, partial).iloc[0]
        named, guessed = answer(scores, phi), answer(scores, 0)
        identified = (who in named) / max(len(named), 1)
        chances = np.exp(scores / (scores.std() or 1))
        rows.append(
            {
                "identified": identified,
                "wrong_match": bool(named) - identified,
                "declined": not named,
                "absent_declined": not answer(without, phi),
                "bits_left": -np.log2(chances[who] / chances.sum()),
                "success": (who in guessed) / len(guessed),
            }
        )
    return {"n_evaluated": len(rows), **pd.DataFrame(rows).mean()}


@settings(max_examples=6)
@given(
    seed=st.integers(0, 99),
    partial=st.sampled_from(["step", "exponential"]),
    known=st.integers(1, 3),
    wrong=st.integers(0, 1),
    phi=st.sampled_from([0, 0.7, 1.5]),
)
def test_every_figure_is_the_oracles(seed, partial, known, wrong, phi):
    anon, tolerances = oracle.events(seed), {"stars": 0.1, "mood": 0}
    attacker = {"known": known, "wrong": wrong, "error": {"stars": 0.1}, "skip_top": 1, "seed": seed}
    aux = reid.scoreboard_knowledge(anon, "who", "item", list(tolerances), **attacker).df()
    curve = reid.scoreboard_curve(
        anon, "who", "item", list(tolerances), tolerance=tolerances, partial=partial, phi=phi, **attacker
    )
    wanted = brute_force(aux, anon, tolerances, partial, phi)
    assert curve.iloc[0][list(wanted)].to_dict() == pytest.approx(wanted)


def test_bitmaps_give_the_same_curve(monkeypatch):
    wanted = reid.scoreboard_curve(RATINGS, *NAMES, "stars", tolerance=1, known=(1, 5), wrong=1)
    monkeypatch.setattr(sparse_bits, "FEWEST_CANDIDATES", 0)
    found = reid.scoreboard_curve(RATINGS, *NAMES, "stars", tolerance=1, known=(1, 5), wrong=1)
    pd.testing.assert_frame_equal(found, wanted)


def test_knowledge_is_as_imperfect_as_asked():
    known = reid.scoreboard_knowledge(
        RATINGS, *NAMES, ["stars", "day"], known=6, wrong=2, error={"day": "3d"}, skip_top=5
    )
    both = known.df().merge(RATINGS, on=list(NAMES), suffixes=("", "_true"), validate="one_to_one")
    popularity = RATINGS["film"].value_counts()
    assert set(both.groupby("user").size()) == {6}
    assert popularity[both["film"]].max() <= popularity.iloc[5]
    shift = (both["day"] - both["day_true"]).dt.days
    right = (shift.abs() <= 3) & (both["stars"] == both["stars_true"])
    assert right.groupby(both["user"]).sum().min() == 4
    assert right.mean() < 0.68
    assert set(shift[right]) == set(range(-3, 4))
    assert both.loc[~right, "stars"].mean() == pytest.approx(RATINGS["stars"].mean(), abs=0.25)


def test_the_knowledge_as_a_source_gives_the_curves_success():
    known = reid.scoreboard_knowledge(RATINGS, *NAMES, known=2, max_individuals=30)
    evaluation = reid.reid_evaluate(reid.score_scoreboard_long(known, RATINGS, *NAMES), per="raw")
    curve = reid.scoreboard_curve(RATINGS, *NAMES, known=2, max_individuals=30)
    assert (evaluation.n_raw, evaluation.n_anon) == (30, 80)
    assert curve["success"].item() == pytest.approx(evaluation.success_analytic)


def test_row_order_and_source_change_nothing_and_the_seed_does():
    options = {"tolerance": 1, "known": 3, "wrong": 1, "error": 1}
    wanted = reid.scoreboard_curve(RATINGS, *NAMES, "stars", **options)
    with duckdb.connect() as con, reid.settings(threads=1):
        shuffled = con.from_df(RATINGS.sample(frac=1, random_state=1))
        assert reid.scoreboard_curve(shuffled, *NAMES, "stars", con=con, **options).equals(wanted)
    assert not reid.scoreboard_curve(RATINGS, *NAMES, "stars", seed=1, **options).equals(wanted)


def test_nobody_to_attack_is_missing_and_inconclusive():
    with pytest.warns(reid.ReidWarning, match="nothing was measured"):
        curve = reid.scoreboard_curve(RATINGS, *NAMES, known=500)
    assert curve.drop(columns=["known", "n_evaluated"]).isna().all(axis=None)
    assert reid.judge_scoreboard(curve, max_identified=1).verdict == Verdict.INCONCLUSIVE


def test_verdicts_need_the_upper_bound():
    alike = pd.DataFrame({"who": range(100), "item": "bread"})
    curve = reid.scoreboard_curve(alike, "who", "item", known=1)
    assert curve.loc[0, ["identified", "success", "bits_left"]].tolist() == pytest.approx([0, 0.01, np.log2(100)])
    verdicts = [reid.judge_scoreboard(curve, max_success=limit).verdict for limit in (None, 0.005, 0.02, 0.1)]
    assert verdicts == [None, Verdict.FAIL, Verdict.INCONCLUSIVE, Verdict.PASS]


def test_an_attacker_stricter_than_their_memory_cannot_pass():
    with pytest.warns(reid.ReidWarning, match="may read too low"):
        curve = reid.scoreboard_curve(RATINGS, *NAMES, "stars", known=4, error={"stars": 1})
    assert reid.judge_scoreboard(curve, max_identified=0.5).verdict == Verdict.INCONCLUSIVE


def test_rows_without_an_id_are_refused_or_counted():
    holed = RATINGS.assign(user=RATINGS["user"].mask(RATINGS.index < 3))
    with pytest.raises(reid.DataError, match="drop_incomplete"):
        reid.scoreboard_curve(holed, *NAMES)
    assert reid.scoreboard_curve(holed, *NAMES, known=2, drop_incomplete=True).attrs["n_dropped"] == 3


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    RATINGS.to_csv("ratings.csv", index=False)
    reid.examples.known_ratings(RATINGS).to_csv("known.csv", index=False)
    return tmp_path


LONG = "--id", "user", "--item", "film", "--column", "stars", "--column", "day", "--tolerance", "1"


def test_the_command_on_one_file(cli, files):
    options = "--tolerance", "day=7d", "--error", "day:7d", "--known", "1,4", "--max-identified", 0.1
    done = cli(
        "scoreboard", "ratings.csv", *LONG, *options, "--plot", "a.svg", "--report", "a.html", "--format", "json"
    )
    found = json.loads(done.stdout)
    assert (done.exit_code, found["verdict"], [row["known"] for row in found["rows"]]) == (1, "FAIL", [1, 4])
    assert "known items" in (files / "a.svg").read_text()
    assert "day to within 7 day(s)" in (files / "a.html").read_text()


def test_the_command_on_two_files_works_per_known_person(cli, files):
    command = "scoreboard", "known.csv", "ratings.csv", *LONG, "--tolerance", "day=7d"
    found = json.loads(cli(*command, "--format", "json").stdout)
    assert (found["per"], found["n_raw"], found["verdict"]) == ("raw", 80, None)
    assert found["success_analytic"] > 0.9
    done = cli(*command, "--max-success", 0.5, "--report", "b.html")
    assert (done.exit_code, "FAIL" in done.stdout, "FAIL" in (files / "b.html").read_text()) == (1, True, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["ratings.csv", "--id", "user"], "--id and --item"),
        (["known.csv", "ratings.csv", *LONG, "--wrong", 1], "give one file"),
        (["ratings.csv", *LONG, "--per", "anon"], "needs two files"),
        (["known.csv", "ratings.csv", "--id", "user", "--column", "stars"], "--item"),
    ],
)
def test_the_command_says_what_to_add(cli, files, words, message):
    done = cli("scoreboard", *words)
    assert (done.exit_code, message in done.stderr) == (2, True)

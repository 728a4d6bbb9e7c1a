import math
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoreboard import oracle

import reid_sql as reid

PARTIALS = st.sampled_from(["step", "linear", "exponential"])
WEIGHTING = st.fixed_dictionaries(
    {"source": st.sampled_from(["anon", "raw", "pooled"]), "weight": st.sampled_from(list(oracle.WEIGHTS))}
)


def matrix(scores):
    return scores.df().pivot_table("SCORE", "RAW_ROW_NUMBER", "ANON_ROW_NUMBER").to_numpy()


def one_gap(known, released, **options):
    aux, anon = (pd.DataFrame({"who": [1] * len(x), "item": range(len(x)), "x": x}) for x in (known, released))
    return reid.score_scoreboard_long(aux, anon, "who", "item", "x", weight="none", **options).df()["SCORE"].item()


@pytest.fixture
def three_people():
    anon = pd.DataFrame(
        {"ROW_NUMBER": [1, 2, 3], "I1": [5, None, 1], "I2": [None, 2, 2], "I3": [3, 4, None], "I4": [None, 1, 5]}
    )
    pairs = reid.join_raw_anon_data(anon.assign(I3=None), anon)
    return reid.score_scoreboard(pairs, ["I1", "I2", "I3", "I4"], tolerance=1)


def test_three_people_are_matched_with_the_reference_confidences(three_people):
    matches = reid.match_scoreboard_rh(three_people)
    assert matches["RAW_ROW_NUMBER"].tolist() == [1, 2, 3]
    assert matches["CONFIDENCE"].tolist() == pytest.approx([1.732051, 1, 1.309307])


def test_a_lead_below_phi_declines(three_people):
    assert reid.match_scoreboard_rh(three_people, phi=1.2)["RESULT"].tolist() == [True, False, True]


def test_the_optimal_assignment_names_each_record_once():
    aux = pd.DataFrame({"who": [1, 1, 2], "item": ["a", "b", "a"]})
    anon = pd.DataFrame({"who": [1, 1, 2], "item": ["a", "b", "c"]})
    scores = reid.score_scoreboard_long(aux, anon, "who", "item")
    named = [reid.match_scoreboard_rh(scores, per="raw", assignment=way) for way in ("greedy", "optimal")]
    assert [matches["ANON_ROW_NUMBER"].tolist() for matches in named] == [[1, 1], [1, 2]]


@settings(max_examples=12)
@given(
    seed=st.integers(0, 99),
    tolerances=st.sampled_from([{}, {"stars": 0}, {"stars": 0.1}, {"stars": 0.2, "mood": 0}]),
    partial=PARTIALS,
    weighting=WEIGHTING,
    repeats=st.booleans(),
)
def test_long_scores_are_the_oracles(seed, tolerances, partial, weighting, repeats):
    anon = oracle.events(seed, repeats=repeats)
    aux = oracle.remembered(anon, seed)
    scores = reid.score_scoreboard_long(
        aux, anon, "who", "item", list(tolerances), tolerance=tolerances, partial=partial, **weighting
    )
    assert matrix(scores) == pytest.approx(oracle.scores(aux, anon, tolerances, partial, **weighting).to_numpy())


@settings(max_examples=5)
@given(seed=st.integers(0, 99), partial=PARTIALS, weighting=WEIGHTING)
def test_a_wide_table_scores_as_its_long_form(seed, partial, weighting):
    anon = oracle.events(seed, repeats=False).dropna()
    aux = anon.sample(frac=0.5, random_state=seed)
    items = sorted(set(anon["item"]))
    wide = [t.pivot_table("stars", "who", "item").reindex(columns=items).rename(columns=str) for t in (aux, anon)]
    pairs = reid.join_raw_anon_data(*(table.reset_index() for table in wide), "who")
    scores = reid.score_scoreboard(pairs, list(map(str, items)), tolerance=0.2, partial=partial, **weighting)
    assert matrix(scores) == pytest.approx(oracle.scores(aux, anon, {"stars": 0.2}, partial, **weighting).to_numpy())


def test_a_wide_table_mixes_text_numbers_and_tolerances():
    raw = pd.DataFrame({"id": [1], "town": ["Elm"], "zero": [-0.0], "age": [30], "none": [None]})
    anon = pd.DataFrame({"id": [1, 2], "town": ["Elm", "Fir"], "zero": [0.0, 0.5], "age": [31, 32], "none": [1, 2]})
    tolerance = {"town": 0, "zero": 0, "age": 1, "none": 5}
    pairs = reid.join_raw_anon_data(raw, anon, "id")
    assert matrix(reid.score_scoreboard(pairs, list(tolerance), tolerance=tolerance, weight="none")).tolist() == [
        [3, 0]
    ]


def test_a_gap_that_ties_with_the_tolerance_agrees():
    assert one_gap([0.8, 1e9 + 0.8, 0.81], [0.7, 1e9 + 0.7, 0.7], tolerance=0.1) == 2


@pytest.mark.parametrize("tolerance", ["14d", "2w", timedelta(days=14)])
@pytest.mark.parametrize("form", [lambda t: t, lambda t: t + pd.Timedelta("1h"), lambda t: t.as_unit("s").astype(int)])
def test_durations_fit_dates_timestamps_and_unix_seconds(tolerance, form):
    known, released = pd.to_datetime(["2024-01-01"] * 2), pd.to_datetime(["2024-01-15", "2024-01-16"])
    assert one_gap(form(known), form(released), tolerance=tolerance) == 1
    both = math.exp(-1) + math.exp(-15 / 14)
    assert one_gap(form(known), form(released), tolerance=tolerance, partial="exponential") == pytest.approx(both)


def test_suppressed_cells_do_not_cost_the_others_their_tolerance():
    assert one_gap([3, 4, 5], ["4", "*", "1"], tolerance=1) == 1


def test_a_tolerance_on_text_alone_warns():
    with pytest.warns(reid.ReidWarning, match="tolerance is ignored"):
        assert one_gap(["3", "x"], ["4", "x"], tolerance=1) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tolerance": "14d"}, "holds no dates"),
        ({"tolerance": -1}, "at least 0"),
        ({"tolerance": {}}, "does not name the target 'x'"),
        ({"tolerance": {"x": 1, "y": 1}}, "'y', which is not a target"),
        ({"partial": "smooth"}, "partial must be one of"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(reid.ArgumentError, match=message):
        one_gap([1], [1], **options)


def test_generalised_values_stop_both_forms():
    with pytest.raises(reid.DataError, match="generalised"):
        one_gap([31, 45], ["30-39", "40-49"])
    raw, anon = (pd.DataFrame({"id": [1, 2], "age": ages}) for ages in ([31, 45], ["30-39", "40-49"]))
    with pytest.raises(reid.DataError, match="generalised"):
        reid.score_scoreboard(reid.join_raw_anon_data(raw, anon, "id"), "age")


def test_pseudonyms_threads_and_row_order_change_nothing():
    anon = reid.examples.ratings(60)
    aux = reid.examples.known_ratings(anon)
    options = {"tolerance": {"stars": 1.5, "day": "30d"}, "partial": "exponential"}
    wanted = reid.reid_confidence(
        reid.score_scoreboard_long(aux, anon, "user", "film", ["stars", "day"], **options), per="raw"
    )
    alias = dict(zip(range(1, 61), np.random.default_rng(0).permutation(60) + 100, strict=True))
    renamed = anon.assign(alias=anon["user"].map(alias)).drop(columns="user").sample(frac=1, random_state=0)
    options["truth"] = pd.DataFrame(alias.items(), columns=["user", "alias"])
    with reid.settings(threads=1):
        scores = reid.score_scoreboard_long(aux[::-1], renamed, ("user", "alias"), "film", ["stars", "day"], **options)
        pd.testing.assert_frame_equal(reid.reid_confidence(scores, per="raw"), wanted, check_exact=True)
        assert reid.reid_evaluate(scores, per="raw").success_analytic > 0.9

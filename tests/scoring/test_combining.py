import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring import oracles
from scoring.oracles import expected, matrix, pair_of, scored

import reid_sql as reid
from reid_sql.scoring import normalizing, sets
from reid_sql.search import strategies

RAW, ANON = pair_of(30, 25)


@pytest.fixture(scope="module")
def pairs():
    return reid.join_raw_anon_data(RAW, ANON)


def imported(values, score_type="distance"):
    """A matrix as another tool's table. NaN leaves a pair out."""
    anon, raw = np.nonzero(~np.isnan(values))
    listed = pd.DataFrame({"RAW_ROW_NUMBER": raw, "ANON_ROW_NUMBER": anon, "SCORE": values[anon, raw]})
    return reid.as_scores(listed, score_type)


@settings(max_examples=12)
@given(
    st.lists(st.integers(-4, 4), min_size=9, max_size=9).filter(lambda x: len(set(x[:8])) > 1),
    st.sampled_from(["range", "zscore", "rank"]),
    st.sampled_from(["distance", "similarity"]),
    st.booleans(),
)
def test_normalising_imported_scores(cells, method, score_type, with_hole):
    values = np.array([*cells[:8], np.nan if with_hole else cells[8]]).reshape(3, 3) / 10
    scores = reid.normalize_scores(imported(values, score_type), method)
    assert scores.score_type == score_type
    np.testing.assert_allclose(matrix(scores), oracles.normalized(values, method), atol=1e-12)
    distances = values if score_type == "distance" else -values
    assert reid.reid_evaluate(scores, per="raw").success_analytic == pytest.approx(oracles.success(distances.T))


@pytest.mark.parametrize("method", ["range", "zscore", "rank"])
def test_a_constant_score_becomes_zero_despite_rounding(method):
    assert not matrix(reid.normalize_scores(imported(np.array([[0.3, 0.1 + 0.2], [0.3, 0.3]])), method)).any()


@pytest.mark.parametrize("method", ["zscore", "rank"])
def test_normalised_sums_with_joins_from_either_side(pairs, monkeypatch, method):
    monkeypatch.setattr(sets, "MOST_WORDS", 0)
    parts = [("jaccard", "basket"), ("num", "x"), ("char", "name")]
    want = sum(w * oracles.normalized(expected(s, RAW, ANON, c), method) for w, (s, c) in enumerate(parts, 1))
    scores = reid.combine_scores([reid.normalize_scores(scored(s, pairs, c), method) for s, c in parts], [1, 2, 3])
    np.testing.assert_allclose(matrix(scores), want, atol=1e-9)
    assert (oracles.promised(scores) <= want + 1e-9).all()
    again = reid.normalize_scores(scores, method)
    np.testing.assert_allclose(matrix(again), oracles.normalized(want, method), atol=1e-9)
    assert (oracles.promised(again) <= matrix(again) + 1e-9).all()
    for per, distances in (("anon", want), ("raw", want.T)):
        assert reid.reid_evaluate(again, per=per).success_analytic == pytest.approx(oracles.success(distances))


@pytest.mark.parametrize(("scorer", "target"), [("num", "heavy"), ("dist", "amounts"), ("count", "count")])
def test_normalising_from_a_sample(monkeypatch, scorer, target):
    monkeypatch.setattr(strategies, "EXACT_UP_TO_PAIRS", 10)
    monkeypatch.setattr(normalizing, "SAMPLED_RECORDS", 56)
    raw, anon = (table.assign(heavy=np.exp(2 * table.x)) for table in pair_of(300, 300))
    scores = scored(scorer, reid.join_raw_anon_data(raw, anon), target)
    plain = matrix(scores)
    zscores = reid.normalize_scores(scores, "zscore")
    assert zscores.plan().sampled
    assert not zscores.plan(exact=True).sampled
    assert matrix(zscores).std() == pytest.approx(1, abs=0.06)

    ranked = reid.normalize_scores(scores, "rank")
    ranks = matrix(ranked)
    assert ranks.min() >= 0
    assert ranks.max() <= 1
    assert abs(ranks - oracles.normalized(plain, "rank")).max() < 0.06
    assert (oracles.promised(ranked) <= ranks + 1e-12).all()
    order = plain.ravel().argsort()
    differs = np.diff(plain.ravel()[order]) > 1e-9 * plain.ravel()[order][1:]
    rises = np.diff(ranks.ravel()[order])
    assert (rises[differs] > 0).all()
    assert (abs(rises[~differs]) < 1e-8).all()


def test_weights_go_by_position_and_are_not_rescaled(pairs):
    other = reid.join_raw_anon_data(RAW[::-1], ANON)
    scores = reid.combine_scores([reid.score_num(pairs, "x"), reid.score_char(other, "name")], [4, 0.5])
    want = 4 * expected("num", RAW, ANON, "x") + 0.5 * expected("char", RAW, ANON, "name")
    np.testing.assert_allclose(matrix(scores), want)


def test_a_part_that_drowns_another_warns(pairs):
    with pytest.warns(reid.ReidWarning, match="score on y has .* that on x"):
        reid.combine_scores([reid.score_num(pairs, "x"), reid.score_num(pairs, "y")])


def test_scores_that_cannot_be_added(pairs):
    x, square = reid.score_num(pairs, "x"), np.eye(2)
    for parts, weights, message in [
        ([], None, "empty"),
        ([x, x], [1], "one each"),
        ([x, x], [0, 0], "All weights are 0"),
        ([x, x], [1, -1], "at least 0"),
        ([x, imported(square)], None, "different pairs"),
        ([imported(square), imported(square, "similarity")], None, "one score_type"),
        (
            [imported(np.array([[1, np.nan], [2, 3]])), imported(np.array([[1, 2], [np.nan, 3]]))],
            None,
            "different pairs",
        ),
    ]:
        with pytest.raises(reid.ArgumentError, match=message):
            reid.combine_scores(parts, weights)


@pytest.mark.parametrize(
    ("raw", "score", "message"), [(1, 2, "repeats a pair"), (2, None, "missing"), (2, np.inf, "infinite")]
)
def test_faulty_score_tables(raw, score, message):
    with pytest.raises(reid.DataError, match=message):
        reid.as_scores(pd.DataFrame({"RAW_ROW_NUMBER": [1, raw], "ANON_ROW_NUMBER": [1, 1], "SCORE": [1, score]}))


def test_scores_survive_a_trip_through_parquet(pairs, tmp_path):
    scores = reid.score_dist(pairs, "amounts")
    scores.to_parquet(tmp_path / "scores.parquet")
    pd.testing.assert_frame_equal(reid.as_scores(tmp_path / "scores.parquet").df(), scores.df())

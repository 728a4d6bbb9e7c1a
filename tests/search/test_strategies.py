"""Every strategy must give the full scan's answers."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reid_sql as reid
from reid_sql.scoring import numbers, text
from reid_sql.search import problem, strategies, tree
from reid_sql.search.nearest import nearest

pytestmark = pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")

SHAPES = {
    "normal": lambda rng, n: rng.normal(size=n),
    "ties": lambda rng, n: rng.integers(0, 4, n) / 10,
    "skewed": lambda rng, n: rng.lognormal(0, 3, n),
    "outliers": lambda rng, n: rng.normal(size=n) * np.where(rng.random(n) < 0.02, 1e7, 1),
    "constant": lambda rng, n: np.full(n, 3.0),
    "far from zero": lambda rng, n: 1.7e9 + rng.integers(0, 50, n),
    "words": lambda rng, n: rng.choice(["ann", "anne", "bo", "cyril", "dee"], n),
}


def tables(shapes, seed, n=120):
    """Some people are twins, some cells change, and each table lacks a few people."""
    rng = np.random.default_rng(seed)
    raw = pd.DataFrame({f"c{i}": SHAPES[shape](rng, n) for i, shape in enumerate(shapes)})
    raw = raw.iloc[rng.integers(0, n, n)].reset_index(drop=True)
    anon = raw.apply(lambda column: column.where(rng.random(n) < 0.7, rng.permutation(column.to_numpy())))
    return raw.assign(ROW_NUMBER=range(n)).iloc[7:], anon.assign(ROW_NUMBER=range(n)).iloc[:-11]


def force(patch, strategy, merge):
    patch.setattr(strategies, "EXACT_UP_TO_PAIRS", 0)
    patch.setattr(problem, "GROUP_ABOVE_PAIRS", 0 if merge else 10**9)
    patch.setattr(tree, "WORTH_BELOW_SHARE", 2 if strategy == "tree" else -1)
    if strategy == "scan bounded by a sample":
        patch.setattr(tree, "span", lambda problem: None)
    for name in ("LEAF_SIZE", "FAN_OUT", "MOST_TOP_BOXES"):
        patch.setattr(tree, name, 3)


def answers(scores, per):
    found = reid.reid_evaluate(scores, per=per, top_k=(1, 3))
    records = found.per_record.sort_values(found.per_record.columns[0], ignore_index=True)
    deep = records["TRUE_RANK"].astype(float).fillna(np.inf) > 3
    ranks = records[["TRUE_RANK", "TIE_SIZE"]].astype(float).mask(deep)
    near = (
        nearest(problem.pose(scores.plan(), per), 4).df().sort_values(["raw_record", "anon_record"], ignore_index=True)
    )
    return [records[["RISK", "MARGIN", "N_CANDIDATES"]], ranks, found.top_k, found.baseline, found.per_seed, near]


def assert_agrees_with_the_scan(scores, strategy, merge=True, per="anon"):
    wanted = answers(scores, per)
    with pytest.MonkeyPatch.context() as patch:
        force(patch, strategy, merge)
        for got, want in zip(answers(scores, per), wanted, strict=True):
            pd.testing.assert_frame_equal(got, want, rtol=1e-9, atol=1e-12, check_dtype=False)


@pytest.mark.parametrize("strategy", ["tree", "scan bounded by the curve", "scan bounded by a sample"])
@settings(max_examples=8)
@given(
    shapes=st.lists(st.sampled_from(list(SHAPES)), min_size=1, max_size=4),
    seed=st.integers(0, 99),
    merge=st.booleans(),
    per=st.sampled_from(["anon", "raw"]),
    normalize=st.sampled_from(["range", "zscore", "none"]),
)
def test_awkward_data(strategy, shapes, seed, merge, per, normalize):
    targets = {f"c{i}": "char" if shape == "words" else "num" for i, shape in enumerate(shapes)}
    pairs = reid.join_raw_anon_data(*tables(shapes, seed))
    assert_agrees_with_the_scan(
        reid.score_multi(pairs, targets, normalize=normalize, screen="none"), strategy, merge, per
    )


@pytest.mark.parametrize("seed", range(3))
def test_pairs_that_their_letters_rule_out(seed, monkeypatch):
    monkeypatch.setattr(text, "MOST_VALUES_IN_MATRIX", 0)
    rng = np.random.default_rng(seed)
    names = ["".join(rng.choice(list("aabnné田 "), rng.integers(1, 9))) + "x" for _ in range(150)]
    raw, anon = pd.DataFrame({"name": names}), pd.DataFrame({"name": [name[1:] + "a" for name in names]})
    scores = reid.score_char(reid.join_raw_anon_data(raw, anon, None), "name")
    assert_agrees_with_the_scan(scores, "scan bounded by a sample")


def test_the_choice_shows_with_the_sql(monkeypatch, capsys):
    force(monkeypatch, "tree", merge=False)
    with reid.settings(show_sql=True):
        found = reid.reid_evaluate(reid.score_num(reid.join_raw_anon_data(*tables(["normal"], 0)), "c0"))
    assert "-- strategy: tree search" in capsys.readouterr().err
    assert not found.exact


@pytest.mark.parametrize("tail", [0.3, 1.5, 3])
def test_a_sampled_sd_keeps_the_precision_recall_curve(tail, monkeypatch):
    rng = np.random.default_rng(0)
    raw = pd.DataFrame(rng.lognormal(0, tail, (3000, 3))).add_prefix("c")
    pairs = reid.join_raw_anon_data(raw, raw * rng.lognormal(0, 0.06 * tail, raw.shape), None)
    scores = reid.score_multi(pairs, list(raw), screen="none")
    exact = reid.reid_evaluate(scores).precision_recall
    monkeypatch.setattr(strategies, "EXACT_UP_TO_PAIRS", 0)
    sampled = reid.reid_evaluate(scores).precision_recall

    for figure in ("coverage", "recall"):
        at_same_threshold = np.interp(-exact["threshold"], -sampled["threshold"], sampled[figure])
        assert np.abs(at_same_threshold - exact[figure]).max() < 0.01
    at_same_coverage = np.interp(exact["coverage"], sampled["coverage"], sampled["precision"])
    assert np.abs(at_same_coverage - exact["precision"]).max() < 0.01


@pytest.mark.parametrize("values", [np.arange(500) % 40, np.arange(500) + 0.25])
def test_a_glance_at_the_middle_gives_the_same_range(values, monkeypatch):
    pairs = reid.join_raw_anon_data(pd.DataFrame({"x": np.arange(500) % 90}), pd.DataFrame({"x": values}), None)
    wanted = reid.normalize_scores(reid.score_num(pairs, "x")).df()
    monkeypatch.setattr(numbers, "SORT_ALL_UP_TO", 0)
    pd.testing.assert_frame_equal(reid.normalize_scores(reid.score_num(pairs, "x")).df(), wanted)

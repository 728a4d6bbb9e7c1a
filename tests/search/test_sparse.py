"""The sparse search must give the full scan's answers."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reid_sql as reid
from reid_sql.scoring import sets
from reid_sql.search import problem, sparse, sparse_bits
from reid_sql.search.nearest import nearest

pytestmark = pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")


def events(seed, items, people=60):
    """Skewed items, twins, repeats, strangers, and people who share nothing."""
    rng = np.random.default_rng(seed)
    who = np.repeat(np.arange(people), rng.integers(1, 12, people))
    anon = pd.DataFrame({"who": who, "item": (rng.random(len(who)) ** 2 * items).astype(int)})
    anon["x"] = rng.integers(0, 4, len(who)) + rng.random(len(who)) * (seed % 2)
    anon = pd.concat([anon, anon[anon["who"] < 8].assign(who=lambda twins: twins["who"] + people)])
    aux = anon.sample(frac=0.6, random_state=seed)
    aux["item"] = aux["item"].where(rng.random(len(aux)) < 0.85, rng.integers(0, 2 * items, len(aux)))
    return aux, anon[anon["who"] % 9 > 0]


def answers(scores, per):
    found = reid.reid_evaluate(scores, per=per, top_k=(1, 3))
    records = found.per_record.sort_values(found.per_record.columns[0], ignore_index=True)
    near = nearest(problem.pose(scores.plan(), per), 4).df()
    return [
        records,
        found.top_k,
        found.baseline,
        found.precision_recall,
        reid.match_greedy(scores, per=per, seed=3),
        near.sort_values(["raw_record", "anon_record"], ignore_index=True),
    ]


def assert_agrees_with_the_scan(scores, per):
    assert sparse.Sparse.of(problem.pose(scores.plan(), per))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparse.Sparse, "of", lambda problem: None)
        wanted = answers(scores, per)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparse, "ROWS_PER_SLICE", 2000)
        patch.setattr(problem, "GROUP_ABOVE_PAIRS", 0)
        for got, want in zip(answers(scores, per), wanted, strict=True):
            pd.testing.assert_frame_equal(got, want, rtol=1e-9, atol=1e-12, check_dtype=False)


@settings(max_examples=6)
@given(
    seed=st.integers(0, 99),
    items=st.sampled_from([3, 30, 400]),
    partial=st.sampled_from(["step", "exponential"]),
    weight=st.sampled_from(["inv_log", "idf", "none"]),
    per=st.sampled_from(["raw", "anon"]),
)
def test_scoreboard(seed, items, partial, weight, per):
    scores = reid.score_scoreboard_long(
        *events(seed, items), "who", "item", "x", tolerance=1, partial=partial, weight=weight
    )
    assert_agrees_with_the_scan(scores, per)


@settings(max_examples=6)
@given(
    seed=st.integers(0, 99),
    items=st.sampled_from([2, 8, 40]),
    targets=st.sampled_from([{}, {"x": 0}, {"x": 2}]),
    partial=st.sampled_from(["step", "linear"]),
    weight=st.sampled_from(["inv_log", "none"]),
    most_slots=st.sampled_from([2, 6, 20]),
)
def test_bitmaps(seed, items, targets, partial, weight, most_slots):
    aux, anon = (table.drop_duplicates(["who", "item"]) for table in events(2 * seed, items))
    options = {"tolerance": targets, "partial": partial, "weight": weight}
    scores = reid.score_scoreboard_long(aux, anon, "who", "item", list(targets), **options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparse_bits, "FEWEST_CANDIDATES", 0)
        patch.setattr(sparse_bits, "MOST_SLOTS", most_slots)
        search = sparse.Sparse.of(problem.pose(scores.plan(), "raw"))
        assert sparse_bits.Bits.of(search.problem, search.overlap, search.asked())
        assert_agrees_with_the_scan(scores, "raw")


@settings(max_examples=3)
@given(seed=st.integers(0, 99), method=st.sampled_from(["jaccard", "overlap"]), per=st.sampled_from(["raw", "anon"]))
def test_set_similarities(seed, method, per):
    lists = (table.groupby("who")["item"].agg(list).reset_index() for table in events(seed, 200))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sets, "MOST_WORDS", 0)
        scores = reid.score_jaccard(reid.join_raw_anon_data(*lists, "who"), "item", method=method)
    assert_agrees_with_the_scan(reid.normalize_scores(scores, "zscore"), per)


def test_people_who_share_nothing_are_guessed_at_random():
    aux, anon = (pd.DataFrame({"who": range(4), "item": item}) for item in "ab")
    found = reid.reid_evaluate(reid.score_scoreboard_long(aux, anon, "who", "item"), per="raw")
    assert (found.success_analytic, found.n_pairs) == (0.25, 16)

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment

import reid_sql as reid
from reid_sql.evaluation import one_to_one
from reid_sql.evaluation.assignment import Declining, solve_edges
from reid_sql.search import problem, strategies

pytestmark = pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")
RAW, ANON = "RAW_ROW_NUMBER", "ANON_ROW_NUMBER"


def table(values):
    return pd.DataFrame({"v": values, "ROW_NUMBER": range(1, len(values) + 1)})


def gaps(raw, anon):
    return reid.score_num(reid.join_raw_anon_data(table(raw), table(anon)), "v")


def partners(matches, side=RAW):
    return [0 if pd.isna(partner) else partner for partner in matches[side]]


@pytest.fixture(params=["matrix", "list"])
def solver(request, monkeypatch):
    if request.param == "list":
        monkeypatch.setattr(one_to_one, "MOST_IN_MATRIX", 0)


@pytest.fixture
def cut_lists(monkeypatch):
    monkeypatch.setattr(one_to_one, "MOST_IN_MATRIX", 40_000)
    monkeypatch.setattr(one_to_one, "MOST_LISTED", 40_000)
    monkeypatch.setattr(one_to_one, "SHORTLISTED_PAIRS", 0)
    monkeypatch.setattr(strategies, "EXACT_UP_TO_PAIRS", 40_000)


def test_a_taken_candidate_is_given_up(solver):
    scores = gaps([10, 20], [16, 19, 90])
    assert partners(reid.match_greedy(scores)) == [2, 2, 2]
    result = reid.match_optimal(scores)
    assert (partners(result), result["RESULT"].tolist()) == ([1, 2, 0], [True, True, False])
    assert result["CONFIDENCE"].tolist() == pytest.approx([2**0.5, 2**0.5, 0])
    assert result.attrs["candidates_cut"] is False
    assert partners(reid.match_optimal(scores, per="raw"), ANON) == [1, 2]


def test_those_not_expected_in_raw_decline(solver):
    scores = gaps([10, 20, 30, 40], [11, 22, 500, 900])
    found = [partners(reid.match_optimal(scores, sampling_rate=rate)) for rate in (0.5, 0.25, 0.01)]
    assert found == [[1, 2, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]]
    assert reid.match_optimal(gaps([1, 2], [1, 2]), sampling_rate=0.5)["RESULT"].all()
    with pytest.raises(reid.ArgumentError, match="sampling_rate"):
        reid.match_optimal(scores, sampling_rate=0)


def test_more_matches_beat_a_lower_total():
    listed = pd.DataFrame({RAW: [1, 2, 1], ANON: [1, 1, 2], "SCORE": [9.0, -1e9, -1e9]})
    assert partners(reid.match_optimal(reid.as_scores(listed, "similarity"))) == [2, 1]


@pytest.mark.parametrize("seed", range(60))
def test_the_list_solver_agrees_with_the_matrix_solver(seed):
    rng = np.random.default_rng(seed)
    height, width = rng.integers(1, 70, 2)
    costs = rng.integers(-3, 4, (height, width)) * 1.0 if seed % 2 else rng.lognormal(0, 2, (height, width))
    listed = rng.random(costs.shape) < rng.choice([0.03, 0.2])
    if seed % 5 == 0:
        listed = np.arange(height)[:, None] % 2 == np.arange(width) % 2
    listed[-1, -1] = True
    declining = Declining(int(rng.integers(height)), 0.1) if seed % 3 == 0 else Declining()
    chosen = solve_edges(*listed.nonzero(), costs[listed], declining, 1e-9, rng)
    rows = np.flatnonzero(chosen >= 0)
    assert listed[rows, chosen[rows]].all() and len(set(chosen[rows])) == len(rows)
    padded = np.hstack(
        [np.where(listed, costs, 1e6), np.full((height, declining.count), 0.1), np.full((height, height), 1e6)]
    )
    n_declined = min(height - len(rows), declining.count)
    total = costs[rows, chosen[rows]].sum() + 0.1 * n_declined + 1e6 * (height - len(rows) - n_declined)
    assert total == pytest.approx(padded[linear_sum_assignment(padded)].sum(), abs=1e-4, rel=0)


@pytest.mark.parametrize(
    ("matcher", "solver"),
    [(reid.match_greedy, None), (reid.match_optimal, "matrix"), (reid.match_optimal, "list")],
    indirect=["solver"],
)
def test_ten_identical_records(matcher, solver):
    same = table([5] * 10)
    scores, shuffled = (
        reid.score_num(reid.join_raw_anon_data(same, anon), "v") for anon in (same, same.sample(frac=1, random_state=1))
    )
    found = reid.reid_stability(scores, range(12), matcher)
    assert 0.03 < found.success_mean < 0.2 and found.success_max < 0.7 and found.success_sd > 0
    assert found.per_seed["success"][3] == matcher(shuffled, seed=3)["RESULT"].sum()
    assert found.to_dict()["n_seeds"] == 12 and "12 seeds" in str(found)


def test_tied_totals_are_drawn_evenly_at_any_scale():
    runs = [
        [partners(reid.match_optimal(scores, seed=seed))[0] for seed in range(8)]
        for scores in (gaps(np.array([1, 2]) * scale, np.array([3, 4]) * scale) for scale in (0.1, 1e9))
    ]
    assert runs[0] == runs[1] and set(runs[0]) == {1, 2}


@pytest.mark.parametrize("merged", [True, False])
def test_cutting_heavy_ties_keeps_the_rate(cut_lists, monkeypatch, merged):
    monkeypatch.setattr(problem, "GROUP_ABOVE_PAIRS", 0 if merged else 10**9)
    values = np.arange(3000) // 30
    with pytest.warns(reid.ReidWarning, match="candidates were cut"):
        result = reid.match_optimal(gaps(values, values))
    assert result.attrs == {"candidates_cut": True, "candidates_per_record": 10}
    assert sorted(partners(result)) == list(range(1, 3001))
    assert (values[np.array(partners(result)) - 1] == values).mean() > 0.98
    assert 65 < result["RESULT"].sum() < 135


def test_cut_lists_come_close_to_the_whole(request):
    people = reid.examples.people(600)
    pairs = reid.join_raw_anon_data(people, reid.examples.masked(people, strength=0.1), "id")
    baskets = reid.join_raw_anon_data(reid.examples.shoppers(300), reid.examples.shoppers(300, kept=0.5), "id")
    scores = [reid.score_multi(pairs, ["age", "height", "weight"]), reid.score_jaccard(baskets, "basket")]
    whole = [reid.match_optimal(one) for one in scores]
    request.getfixturevalue("cut_lists")
    for one, wanted in zip(scores, whole, strict=True):
        found = reid.match_optimal(one)
        assert found.attrs["candidates_cut"] and found[RAW].notna().all() and found[RAW].is_unique
        assert found["RESULT"].mean() == pytest.approx(wanted["RESULT"].mean(), abs=0.03)

import math
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reid_sql as reid
from reid_sql.search import problem

pytestmark = pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")
IDS = ["RAW_ROW_NUMBER", "ANON_ROW_NUMBER"]


def table(**columns):
    frame = pd.DataFrame(columns)
    return frame.assign(ROW_NUMBER=range(1, len(frame) + 1))


def pairs_of(scores):
    return sorted(map(tuple, scores.df()[IDS].to_numpy().tolist()))


def kept(pairs):
    return pairs_of(reid.score_num(pairs, "ROW_NUMBER"))


def test_a_lost_pair_is_counted_and_warned_of():
    raw, anon = table(code=["A10", "A20", "B30", "B40"]), table(code=["A10", "A20", "B30", "C40"])
    with pytest.warns(reid.ReidWarning, match="3 of 4 true pairs"):
        pairs = reid.block_candidates(raw, anon, ["code"], {"code": "left(code, 1)"})
    assert (pairs.blocking.recall, pairs.blocking.n_unscored, pairs.blocking.n_pairs_kept) == (0.75, 1, 6)
    assert "0.7500" in str(pairs.blocking) and pairs.blocking.to_dict()["n_pairs_full"] == 16
    result = reid.reid_evaluate(reid.score_char(pairs, "code"))
    assert (result.n_unscored, result.success_analytic, result.success_overall) == (1, 1, 0.75)


def test_full_recall_is_silent_and_keys_do_not_run_together():
    people = table(a=[1, 12], b=[23, 3])
    with warnings.catch_warnings(action="error"):
        assert kept(reid.block_candidates(people, people, ["a", "b"])) == [(1, 1), (2, 2)]


@pytest.mark.parametrize("per", ["anon", "raw"])
@pytest.mark.parametrize("keys", [["k"], [["k"], ["k", "v"]]])
def test_blocks_that_share_no_key_measure_nothing(per, keys):
    with pytest.warns(reid.ReidWarning, match="nothing can be measured"):
        pairs = reid.block_candidates(table(k=["a", "b"], v=[1, 2]), table(k=["c", "d"], v=[1, 2]), keys)
    assert (pairs.blocking.n_pairs_kept, pairs.blocking.recall, pairs.blocking.n_unscored) == (0, 0, 2)
    plain = reid.score_num(pairs, "v")
    normalised = [reid.normalize_scores(plain, method) for method in ("range", "zscore", "rank")]
    others = [reid.score_multi(pairs, ["v"]), reid.score_containment(pairs, ["v"]), reid.top_k_candidates(plain)]
    for scores in [plain, *normalised, *others]:
        with pytest.warns(reid.ReidWarning, match="nothing was measured"):
            result = reid.reid_evaluate(scores, per=per)
        assert not result.truth_measurable and math.isnan(result.success_overall) and scores.df().empty
    for matcher in (reid.match_greedy, reid.match_optimal):
        with pytest.warns(reid.ReidWarning, match="nothing was measured"):
            assert matcher(plain, per=per).empty
    assert math.isnan(reid.reid_stability(plain, [1, 2]).success_mean)


ROWS = st.lists(
    st.tuples(st.integers(0, 2), st.sampled_from(["x", "y", None]), st.integers(0, 4)), min_size=1, max_size=9
)


@given(ROWS, ROWS, st.sampled_from([[[0]], [[0, 1]], [[0], [1]], [[0, 1], [2], [0]]]), st.sampled_from(["anon", "raw"]))
def test_passes_and_their_figures_agree_with_a_loop(raw, anon, passes, per):
    sides = [table(**dict(zip("abv", zip(*rows, strict=True), strict=True))) for rows in (raw, anon)]
    wanted = {
        (i, j): abs(r[2] - a[2])
        for i, r in enumerate(raw, 1)
        for j, a in enumerate(anon, 1)
        if any(all(r[key] == a[key] for key in one) for one in passes)
    }
    pairs = reid.block_candidates(*sides, [["abv"[key] for key in one] for one in passes])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(problem, "PAIRS_PER_SLICE", 12)
        assert kept(pairs) == sorted(wanted)
        found, result = pairs.blocking, reid.reid_evaluate(reid.score_num(pairs, "v"), per=per)
    assert found.n_pairs_kept == result.n_pairs == len(wanted)
    assert found.n_true_pairs_kept == sum(i == j for i, j in wanted)
    assert found.n_unscored == len(anon) - len({j for _, j in wanted})
    side, risks = int(per == "anon"), {}
    for record in {pair[side] for pair in wanted}:
        scores = [score for pair, score in wanted.items() if pair[side] == record]
        risks[record] = (wanted.get((record, record)) == min(scores)) / scores.count(min(scores))
    assert result.per_record.set_index(IDS[side])["RISK"].to_dict() == pytest.approx(risks)


def test_transforms_see_columns_by_name_whatever_their_type():
    raw = table(**{"zip": [12345, 12399, 54321], 'a"b (x)': [31, 45, 47], "record": [1, 1, 2]})
    anon = raw.assign(zip=["12345", "123", "543"])
    assert len(kept(reid.block_candidates(raw, raw, "zip", {"zip": "left(zip, 3)"}))) == 5
    assert len(kept(reid.block_candidates(raw, anon, "zip", {"zip": "left(ZIP, 3)"}))) == 5
    assert len(kept(reid.block_candidates(raw, raw, "band", {"band": '"a""b (x)" // 10 + record'}))) == 3


@pytest.mark.parametrize(
    ("keys", "transform", "message"),
    [
        ([], None, "keys is empty"),
        ([["k"], []], None, "keys is empty"),
        (["kk"], None, "no column 'kk'"),
        (["k"], {"z": "z"}, "not in keys"),
        (["k"], {"k": len}, "SQL expressions"),
        (["k"], {"k": "left(k,"}, "transform of 'k'"),
        (["k"], {"k": "k::INTEGER"}, "transform of 'k'"),
    ],
)
def test_bad_keys_are_named(keys, transform, message):
    with pytest.raises(reid.ReidError, match=message) as caught:
        reid.block_candidates(table(k=["secret"]), table(k=["secret"]), keys, transform)
    assert "secret" not in str(caught.value)


def test_lsh_keeps_pairs_as_often_as_theory_says():
    def lists(start):
        return table(s=[":".join(str(100 * i + j) for j in range(start, start + 15)) for i in range(600)])

    pairs = reid.lsh_candidates(lists(0), lists(5), "s", n_hash=32, bands=8)
    assert pairs.blocking.recall == pytest.approx(1 - (1 - 0.5**4) ** 8, abs=0.07)
    assert all(i == j for i, j in kept(pairs))
    assert kept(pairs) != kept(reid.lsh_candidates(lists(0), lists(5), "s", n_hash=32, bands=8, seed=1))
    assert reid.lsh_candidates(lists(0), lists(0), "s").blocking.recall == 1
    with pytest.raises(reid.ArgumentError, match="divide"):
        reid.lsh_candidates(lists(0), lists(0), "s", bands=5)


def test_lsh_with_bands_of_one_keeps_the_pairs_that_share_a_hash():
    people = reid.examples.shoppers(40)
    options = {"n_hash": 4, "seed": 3}
    scores = reid.score_minhash(reid.join_raw_anon_data(people, people, "id"), "basket", **options).df()
    pairs = reid.lsh_candidates(people, people, "basket", bands=4, row_number="id", **options)
    assert pairs_of(reid.score_num(pairs, "id")) == sorted(map(tuple, scores.query("SCORE < 1")[IDS].to_numpy()))


VALUES = st.lists(st.integers(0, 4), min_size=1, max_size=10)


@given(VALUES, VALUES, st.integers(1, 5), st.booleans())
def test_top_k_agrees_with_a_sort(raw, anon, k, merged):
    scores = reid.score_num(reid.join_raw_anon_data(table(v=raw), table(v=anon)), "v")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(problem, "GROUP_ABOVE_PAIRS", 0 if merged else 10**6)
        every, drawn = (reid.top_k_candidates(scores, k, ties).df() for ties in ("keep", "random"))
    assert not drawn.duplicated(IDS).any()
    assert all(abs(raw[i - 1] - anon[j - 1]) == score for i, j, score in drawn.itertuples(index=False))
    for j, value in enumerate(anon, 1):
        gaps = sorted(abs(value - other) for other in raw)
        assert sorted(drawn["SCORE"][drawn[IDS[1]] == j]) == gaps[:k]
        assert sorted(every["SCORE"][every[IDS[1]] == j]) == [gap for gap in gaps if gap <= gaps[:k][-1]]


def test_drawing_among_ties_favours_nobody():
    same = table(v=np.zeros(2000))
    best = reid.top_k_candidates(reid.score_num(reid.join_raw_anon_data(same, same), "v"), 40, "random")
    assert best.blocking.n_pairs_kept == 80_000
    assert best.blocking.recall == pytest.approx(0.02, abs=0.01)


def test_top_k_keeps_a_similarity_the_right_way_up():
    listed = pd.DataFrame({IDS[0]: [1, 2, 1, 2], IDS[1]: [1, 1, 2, 2], "SCORE": [9.0, 1, 2, 8]})
    best = reid.top_k_candidates(reid.as_scores(listed, "similarity"), 1)
    assert (best.score_type, best.df()["SCORE"].tolist(), reid.blocking_recall(best).recall) == (
        "similarity",
        [9, 8],
        1,
    )
    assert pairs_of(reid.top_k_candidates(reid.as_scores(listed), 1, per="raw")) == [(1, 2), (2, 1)]

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring import oracles
from scoring.oracles import expected, matrix, pair_of, scored

import reid_sql as reid
from reid_sql.pairing.minhash import signatures
from reid_sql.scoring import extents, profiles, sets, text

CASES = [
    ("num", "x", {}),
    ("num_rank", "count", {}),
    ("char", "name", {}),
    ("dist", "amounts", {}),
    ("idf", "name", {"source": "raw"}),
    ("idf_match", ["town", "job", "count"], {"source": "pooled", "weight": "inv_log"}),
    ("jaccard", "basket", {}),
    ("jaccard", "basket", {"method": "tversky", "alpha": 0, "beta": 2.5, "multiset": True}),
    ("profile", "basket", {}),
    ("profile", "basket", {"metric": "l2", "bins": range(1, 6)}),
    ("profile", "basket", {"shape_only": False}),
    ("count", "count", {}),
    ("count", "count", {"method": "relative"}),
    ("span", "amounts", {"method": "relative"}),
    ("mahalanobis", ["x", "y", "count"], {"ridge": 0.3}),
    ("mahalanobis", ["x", "y"], {"cov_from": "anon", "squared": True}),
]
LAYOUT_MATTERS = [case for case in CASES if case[0] in ("char", "jaccard", "profile")]
RAW, ANON = pair_of(140, 130)


@pytest.fixture(scope="module")
def pairs():
    return reid.join_raw_anon_data(RAW, ANON)


@pytest.fixture
def many_values(monkeypatch):
    """The layouts that columns with many distinct values get."""
    monkeypatch.setattr(text, "MOST_VALUES_IN_MATRIX", 0)
    monkeypatch.setattr(sets, "MOST_WORDS", 0)
    monkeypatch.setattr(profiles, "MOST_BINS_AS_COLUMNS", 0)


def small(**columns):
    """Each column is its RAW values, then its ANON values."""
    raw, anon = (pd.DataFrame({name: values[i] for name, values in columns.items()}) for i in (0, 1))
    return reid.join_raw_anon_data(*(x.assign(ROW_NUMBER=range(len(x))) for x in (raw, anon)))


def check(pairs, monkeypatch, scorer, target, options):
    scores, want = scored(scorer, pairs, target, **options), expected(scorer, RAW, ANON, target, **options)
    np.testing.assert_allclose(matrix(scores), want, rtol=1e-9, atol=1e-12)
    monkeypatch.setattr(extents, "SCAN_UP_TO_PAIRS", 0)
    np.testing.assert_allclose(extents.exact(scores.plan()), (want.min(), want.max()), rtol=1e-9, atol=1e-12)
    assert (oracles.promised(scores) <= want + 1e-9).all()


@pytest.mark.parametrize(("scorer", "target", "options"), CASES)
def test_scores_extent_and_promise_match_a_plain_loop(pairs, monkeypatch, scorer, target, options):
    check(pairs, monkeypatch, scorer, target, options)


@pytest.mark.parametrize(("scorer", "target", "options"), LAYOUT_MATTERS)
def test_many_distinct_values_give_the_same(pairs, many_values, monkeypatch, scorer, target, options):
    check(pairs, monkeypatch, scorer, target, options)


@pytest.mark.parametrize(("scorer", "target", "options"), [CASES[i] for i in (1, 3, 5, 6, 8, 14)])
@pytest.mark.filterwarnings("ignore:Blocking kept")
def test_blocking_keeps_the_scores_of_the_pairs_it_keeps(many_values, scorer, target, options):
    raw, anon = RAW[:40], ANON[:30]
    want = np.where(
        anon["job"].to_numpy()[:, None] == raw["job"].to_numpy(), expected(scorer, raw, anon, target, **options), np.nan
    )
    scores = reid.normalize_scores(scored(scorer, reid.block_candidates(raw, anon, ["job"]), target, **options))
    np.testing.assert_allclose(matrix(scores), oracles.normalized(want, "range"), atol=1e-9)
    assert reid.reid_evaluate(scores, per="raw").success_analytic == pytest.approx(oracles.success(want.T))


baskets = st.lists(
    st.lists(st.sampled_from("abcd"), max_size=4).map(lambda x: ":".join(x) or ":"), min_size=1, max_size=4
)


@settings(max_examples=10)
@given(baskets, baskets, st.sampled_from(sets.METHODS), st.booleans(), st.sampled_from([0, 32]))
def test_set_similarities_with_empty_sets_and_repeats(raw, anon, method, multiset, words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sets, "MOST_WORDS", words)
        scores = reid.score_jaccard(small(v=(raw, anon)), "v", method=method, multiset=multiset)
    want = oracles.every_pair(lambda r, a: oracles.set_distance(r, a, method, multiset=multiset), raw, anon)
    np.testing.assert_allclose(matrix(scores), want)


def test_sets_of_more_items_than_one_word_holds(monkeypatch):
    monkeypatch.setattr(sets, "_WORDS_PER_JOINED_ROW", 10**6)
    raw, anon = pair_of(100, 100, kinds=200)
    scores = reid.score_jaccard(reid.join_raw_anon_data(raw, anon), "basket")
    assert not scores.plan().joins
    np.testing.assert_allclose(matrix(scores), expected("jaccard", raw, anon, "basket"))


def test_real_lists_and_joined_text_agree():
    pairs = small(v=([[1.0, 2.0], [3.0, 2.0, 2.0]], ["2|1", "2| 3"]))
    np.testing.assert_allclose(matrix(reid.score_jaccard(pairs, "v", split="|")), [[0, 2 / 3], [2 / 3, 0]])
    assert matrix(reid.score_dist(pairs, "v", split="|"))[0, 0] == 0


@pytest.mark.parametrize(("n_hash", "words"), [(1, 0), (100, 0), (64, 48), (100, 48)])
def test_minhash_is_the_share_of_equal_signatures(monkeypatch, n_hash, words):
    monkeypatch.setattr(sets, "MOST_WORDS", words)
    pairs = reid.join_raw_anon_data(RAW[:20], ANON[:20])
    raw, anon = (
        x.df().pivot(index="record", columns="slot", values="value").to_numpy()
        for x in signatures(pairs.linkage, "basket", ":", n_hash, 7)
    )
    want = oracles.every_pair(lambda r, a: (r != a).mean(), raw, anon)
    np.testing.assert_allclose(matrix(reid.score_minhash(pairs, "basket", n_hash=n_hash, seed=7)), want, atol=1e-12)


def test_minhash_estimates_jaccard_whatever_the_row_order():
    raw, anon = RAW[:30], ANON[:30]
    estimate = matrix(reid.score_minhash(reid.join_raw_anon_data(raw, anon), "basket", n_hash=1024))
    want = expected("jaccard", raw, anon, "basket")
    assert (abs(estimate - want) <= 4.5 * np.sqrt(want * (1 - want) / 1024)).all()
    shuffled = reid.join_raw_anon_data(raw[::-1], anon[::-1])
    assert (matrix(reid.score_minhash(shuffled, "basket", n_hash=1024)) == estimate).all()
    assert (matrix(reid.score_minhash(shuffled, "basket", n_hash=1024, seed=1)) != estimate).any()
    assert matrix(reid.score_minhash(small(v=([":", "a"], [":"])), "v")).tolist() == [[0, 1]]


def test_dates_count_in_days_and_timestamps_in_seconds():
    pairs = small(
        day=(["2024-02-28"], ["2024-03-01"]),
        at=(["2024-01-01 10:00:00"], ["2024-01-01 10:01:30"]),
    )
    assert matrix(reid.score_num(pairs, "day")) == 2
    assert matrix(reid.score_num(pairs, "at")) == 90


@pytest.mark.parametrize(
    ("raw", "anon", "edits"),
    [
        ("250.10", "250.1", 1),
        ("250.0", "250.1", 1),
        ("1e5", "1e6", 1),
        ("12E3", "12000", 3),
        ("+8190", "8190", 1),
        ("02139", "02138", 1),
        ("12345.0", "12346", 1),
        ("13/01/2020", "2020-01-14", 1),
    ],
)
def test_codes_are_compared_as_written(tmp_path, raw, anon, edits):
    for name, value in (("raw", raw), ("anon", anon)):
        (tmp_path / f"{name}.csv").write_text(f"ROW_NUMBER,code\n1,{value}\n")
    assert (
        matrix(reid.score_char(reid.join_raw_anon_data(tmp_path / "raw.csv", tmp_path / "anon.csv"), "code")) == edits
    )


def test_value_frequencies_count_records():
    pairs = small(v=(["a", "b", "c"], ["b", "a", "a", "a"]))
    assert reid.value_frequencies(pairs, "v").to_dict("list") == {
        "VALUE": ["b", "a"],
        "COUNT": [1, 3],
        "SHARE": [0.25, 0.75],
    }
    assert reid.value_frequencies(pairs, "v", source="pooled")["COUNT"].tolist() == [1, 2, 4]


@pytest.mark.parametrize("factor", [1e-9, 1e9])
def test_mahalanobis_ignores_units(factor):
    raw, anon = RAW[:20], ANON[:20]
    rescaled = reid.join_raw_anon_data(raw.assign(y=raw.y * factor), anon.assign(y=anon.y * factor))
    want = expected("mahalanobis", raw, anon, ["x", "y"], ridge=0.01)
    np.testing.assert_allclose(matrix(reid.score_mahalanobis(rescaled, ["x", "y"], ridge=0.01)), want, rtol=1e-9)


def test_mahalanobis_on_redundant_columns():
    pairs = small(x=([1, 2, 4], [1, 2, 4]), twice=([2, 4, 8], [2, 4, 8]), same=([5, 5, 5], [5, 5, 5]))
    with pytest.raises(reid.DataError, match="ridge"):
        reid.score_mahalanobis(pairs, ["x", "twice"], ridge=0)
    with pytest.warns(reid.ReidWarning, match=r"constant.*'same'"):
        assert reid.reid_evaluate(reid.score_mahalanobis(pairs, ["x", "twice", "same"])).success_analytic == 1
    with pytest.raises(reid.DataError, match="No target varies"):
        reid.score_mahalanobis(pairs, ["same"])


EVERY_SCORER = [*oracles.ORACLES, "minhash", "multi"]


@pytest.mark.parametrize("scorer", EVERY_SCORER)
def test_missing_and_generalised_values_are_refused(scorer):
    pairs = small(holed=([1, None, 3], [1, 2, 3]), age=([31, 45, 38], ["30-39", "40-49", "30-39"]))
    named = (lambda name: [name]) if scorer in ("idf_match", "mahalanobis", "multi") else str
    with pytest.raises(reid.DataError, match="'holed' of RAW has 1 missing"):
        scored(scorer, pairs, named("holed"))
    with pytest.raises(reid.DataError, match=r"generalised values.*'age'"):
        scored(scorer, pairs, named("age"))


@pytest.mark.parametrize(
    ("scorer", "target", "options", "message"),
    [
        ("num", "words", {}, "'words'.*score_char"),
        ("num", ["n", "n"], {}, "score_multi"),
        ("count", "n", {}, "1 negative"),
        ("dist", "words", {}, "2 list.*not a finite number"),
        ("span", "lists", {}, "1 empty list"),
        ("profile", "lists", {"bins": [9]}, "among the bins"),
        ("profile", "lists", {"bins": 24}, "bins must list"),
        ("jaccard", "lists", {"alpha": 2}, "tversky"),
        ("idf", "words", {"weight": "log"}, "weight must be one of"),
    ],
)
def test_errors_name_the_cause(scorer, target, options, message):
    pairs = small(words=(["secret", "b"], ["a", "b"]), n=([-1, 2], [1, 2]), lists=(["1:2", ":"], ["1", "2"]))
    with pytest.raises(reid.ReidError, match=message) as caught:
        scored(scorer, pairs, target, **options)
    assert "secret" not in str(caught.value)


def test_lists_joined_by_another_mark_do_not_pass_as_single_items():
    with pytest.raises(reid.DataError, match="split=';'"):
        reid.score_jaccard(small(v=(["a;b", "c;d", "e"], ["b;a", "c;e", "e"])), "v")
    with pytest.warns(reid.ReidWarning, match="of ANON holds ':', but most hold ','"):
        reid.score_jaccard(small(v=(["a:b", "c:d"], ["b, a", "c, e"])), "v")


def test_a_bin_takes_its_number_however_it_is_written():
    pairs = small(v=(["08:09:09:x:y"], ["8:8:9.0:x"]))
    assert matrix(reid.score_profile(pairs, "v", bins=[*range(24), "y"], shape_only=False)) == 3


def test_whole_numbers_among_floats_equal_those_written_bare():
    assert np.diagonal(matrix(reid.score_char(small(v=([1.0, 2.5], ["1", "2.5"])), "v"))).tolist() == [0, 0]

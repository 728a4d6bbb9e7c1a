import warnings

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reid_sql as reid
from reid_sql.generalization import boxes, spans
from reid_sql.generalization.containment import containment_plan
from reid_sql.generalization.guard import check_generalized
from reid_sql.search import strategies

pytestmark = pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")


def table(**columns):
    frame = pd.DataFrame(columns)
    return frame.assign(ROW_NUMBER=range(1, len(frame) + 1))


def pairs_of(raw, anon):
    return reid.join_raw_anon_data(table(v=raw), table(v=anon))


def n_contained(raw, anon, **options):
    return reid.containment_counts(pairs_of(raw, anon), "v", **options)["N_CONTAINED"].tolist()


# For each column, what each label holds.
HOLDS = {
    "age": {"1-2": {1, 2}, "[2,4)": {2, 3}, "3+": {3, 4}, "2": {2}, "9-10": set(), None: {1, 2, 3, 4}},
    "zip": {"01*": {"011", "012"}, "*1": {"011", "021"}, "021": {"021"}, "***": {"011", "012", "021"}},
    "town": {"Ends": {"a", "c"}, "All": {"a", "b", "c"}, "b": {"b"}, "Elsewhere": set()},
}
TOWNS = {"town": {"All": {"Ends": ["a", "c"], "b": []}}}


def rows_of(choices):
    return st.lists(
        st.tuples(*(st.sampled_from(choices(labels)) for labels in HOLDS.values())), min_size=1, max_size=12
    )


@settings(max_examples=8)
@given(rows_of(lambda labels: sorted(set().union(*labels.values()))), rows_of(list), st.booleans(), st.booleans())
def test_scores_agree_with_a_loop(raw, anon, blocked, keyed):
    sides = [table(**dict(zip(HOLDS, zip(*rows, strict=True), strict=True))) for rows in (raw, anon)]
    pairs = reid.block_candidates(*sides, "k", {"k": "ROW_NUMBER % 2"}) if blocked else reid.join_raw_anon_data(*sides)
    wanted, counts = {}, []
    for j, labels in enumerate(anon, 1):
        inside = {
            i: all(value in holds[label] for holds, value, label in zip(HOLDS.values(), values, labels, strict=True))
            for i, values in enumerate(raw, 1)
            if not blocked or i % 2 == j % 2
        }
        counts.append([len(inside), sum(inside.values()), inside.get(j, False)])
        wanted |= {(i, j): 1 - 1 / counts[-1][1] if held else 1 for i, held in inside.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(boxes, "_COST_OF_A_KEY", 0 if keyed else 10**6)
        patch.setattr(boxes, "_KEYS_PER_SLICE", 5)
        scores = reid.score_containment(pairs, list(HOLDS), TOWNS).df()
    assert {(i, j): score for i, j, score in scores.itertuples(index=False)} == pytest.approx(wanted)
    found = reid.containment_counts(pairs, list(HOLDS), TOWNS)
    assert found[["N_CANDIDATES", "N_CONTAINED", "TRUTH_CONTAINED"]].to_numpy().tolist() == counts


@pytest.mark.parametrize("blocked", [False, True])
def test_overlapping_intervals_need_no_list_of_pairs(monkeypatch, blocked):
    sides = table(v=[1, 2, 2, 5, 7, 9]), table(v=["1-5", "2+", "*", "20-30", "<8", "7"])
    pairs = reid.block_candidates(*sides, "k", {"k": "ROW_NUMBER % 2"}) if blocked else reid.join_raw_anon_data(*sides)
    listed = reid.score_containment(pairs, "v").df(), reid.containment_counts(pairs, "v")
    monkeypatch.setattr(spans, "MOST_LISTED", 0)
    monkeypatch.delattr(boxes, "_dimension")
    pd.testing.assert_frame_equal(reid.score_containment(pairs, "v").df(), listed[0])
    pd.testing.assert_frame_equal(reid.containment_counts(pairs, "v"), listed[1])


def test_a_record_that_contains_nobody_is_counted_and_warned_of():
    pairs = reid.join_raw_anon_data(table(v=[31, 32, 55], w=[1, 2, 3]), table(v=["30s", "30s", "60+"], w=[1, 2, 3]))
    with pytest.warns(reid.ReidWarning, match=r"1 ANON record\(s\) contain no RAW.*'v': 1"):
        scores = reid.score_containment(pairs, ["v"])
    result = reid.reid_evaluate(scores)
    assert (result.n_zero_candidate, result.success_analytic) == (1, pytest.approx((1 / 2 + 1 / 2 + 1 / 3) / 3))
    assert reid.reid_evaluate(reid.combine_scores([scores, reid.score_num(pairs, "w")])).n_zero_candidate == 1
    assert reid.containment_counts(pairs, ["v"])["INFORMATION"].isna().tolist() == [False, False, True]


@pytest.mark.parametrize("n_suppressed", [0, 5])
def test_a_pruned_search_with_other_scores_agrees_with_the_scan(monkeypatch, n_suppressed):
    raw = reid.examples.people(300)
    release = reid.examples.generalized(raw).assign(height=raw["height"].round(-1))[20:]
    release.loc[release.index[:n_suppressed], "age"] = "*"
    types = {"age": "containment", "zip": "containment", "height": "num"}
    scores = reid.score_multi(reid.join_raw_anon_data(raw, release, "id"), types, screen="none")
    scanned = reid.reid_evaluate(scores)
    monkeypatch.setattr(strategies, "EXACT_UP_TO_PAIRS", 0)
    pruned = reid.reid_evaluate(scores)
    assert not pruned.exact and pruned.per_record["RISK"].tolist() == scanned.per_record["RISK"].tolist()


def test_only_the_leaves_of_a_node_decide():
    hierarchy = {"v": {"*": {"20-39": [21, 40], "old": ["60+"], "Other": ["Unknown"]}}}
    assert n_contained([20.0, 21.0, 40.0, 70.5], ["20-39", "old", "*"], hierarchy=hierarchy) == [2, 1, 4]
    assert n_contained(["Unknown", "x"], ["Other"], hierarchy=hierarchy) == [1]


def test_units_dates_masks_and_rules():
    assert n_contained(["35歳", "３６歳", "41 years", "none"], ["30代", "40+"]) == [2, 1]
    days = pd.to_datetime(["1985-03-31", "1989-12-31", "1990-01-01"])
    assert n_contained(days, ["1980s", "1985-03", "1989", "[1985-04-01, 1990-01-01]", "1985-**-31"]) == [2, 1, 1, 2, 1]
    assert n_contained(days, [1985, 1990]) == [1, 1]
    assert n_contained(["a%b", "axb", "a_c"], ["a%*", "a_*", "a*b"]) == [1, 1, 2]
    assert n_contained([12345, 12399, 54321], [123, 5], rules={"v": "prefix"}) == [2, 1]
    assert n_contained(["N/A", "x"], ["N/A", None], rules={"v": "exact"}) == [1, 2]
    assert n_contained([1, 2], [None, None]) == [2, 2]
    with pytest.raises(reid.ArgumentError, match="rule for 'v'"):
        n_contained([1], [1], rules={"v": "range"})


def test_a_missing_raw_value():
    pairs = pairs_of([31, None], ["30s", "*"])
    with pytest.raises(reid.DataError, match="1 missing"):
        reid.score_containment(pairs, "v")
    counts = containment_plan(pairs.linkage, "v", raw_may_be_missing=True).contained.df()
    assert counts.sort_values("record")["n_contained"].tolist() == [1, 2]


def test_a_changed_hierarchy_file_is_read_again(tmp_path):
    (path := tmp_path / "v.csv").write_text("a;X\nb;X\n")
    scores = reid.score_containment(pairs_of(["a", "b"], ["X", "Y"]), "v", path)
    path.write_text("a;X\nb;Y\n\n")
    assert reid.reid_evaluate(scores).success_analytic == 1


@pytest.mark.parametrize(
    ("raw", "anon", "fires"),
    [
        ([31, 1, 2, 3, 4], ["30-39", "1", "2", "3", "4"], True),
        ([31, 1, 2, 3, 4, 5], ["30-39", "1", "2", "3", "4", "5"], False),
        (["02139", "a"], ["021**", "a"], True),
        (["31 years", "a"], ["30s", "a"], True),
        (["<=50K", ">50K"], ["<=50K", ">50K"], False),
        (["1", "2", "3-5", "6+"], ["1", "2", "3-5", "6+"], False),
        (["021**", "022**"], ["021**", "022**"], False),
        (["555-1234", "555-9876"], ["555-9876", "555-1234"], False),
        (["a", "b"], ["*", "*"], False),
        (range(5000), [f"{i}+" if i % 5 == 0 else str(i) for i in range(5000)], True),
    ],
)
def test_the_guard(raw, anon, fires):
    linkage = pairs_of(raw, anon).linkage
    with warnings.catch_warnings(action="error"):
        check_generalized(linkage, ["v"], "ignore" if fires else "stop")
    if fires:
        with pytest.raises(reid.DataError, match=r"'v'.*score_containment"):
            check_generalized(linkage, ["v"], "stop")
        with pytest.warns(reid.ReidWarning, match="score_containment"):
            check_generalized(linkage, ["v"], "warn")
    with pytest.raises(reid.ArgumentError, match="generalized"):
        check_generalized(linkage, ["v"], "go")

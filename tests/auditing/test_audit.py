import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reid_sql
from reid_sql import Verdict, audit, examples
from reid_sql.auditing import case, rows
from reid_sql.pairing.terms import Term


def numbers(n, seed, width=3):
    table = pd.DataFrame(np.random.default_rng(seed).normal(size=(n, width)), columns=list("abcdef")[:width])
    return table.assign(id=range(n))


def noisy(table, sd, seed=99):
    values = table.drop(columns="id")
    return (values + np.random.default_rng(seed).normal(0, sd, values.shape)).assign(id=table["id"])


def rate(result, attack):
    return result.attacks.set_index("attack")["success"][attack]


def figures(result):
    return {name: value for name, value in result.to_dict().items() if name != "inputs"}


def test_three_equal_records():
    table = pd.DataFrame({"x": [10, 20, 30]})
    result = audit(table, table, None)
    assert (result.success, result.success_high, result.verdict, result.n_copied) == (1, 1, None, 3)
    assert result.success_low == pytest.approx(0.4385, abs=1e-4)


def test_identical_records_are_found_by_chance_alone():
    table = pd.DataFrame({"x": [5] * 10, "y": ["a"] * 10})
    result = audit(table, table, None)
    assert result.attacks["success"].tolist() == pytest.approx([0.1] * len(result.attacks))
    assert result.n_copied == 0


def test_a_sample_larger_than_the_table_is_the_table():
    assert audit(numbers(4, 0), noisy(numbers(4, 0), 0.01), "id", sample=500).n_attacked == 4


@pytest.mark.parametrize(("limit", "verdict"), [(0.05, "PASS"), (0.01, "INCONCLUSIVE"), (0.001, "FAIL")])
def test_the_verdict_needs_the_whole_interval(limit, verdict):
    result = audit(numbers(200, 0), pd.DataFrame({"id": range(200), "a": 1.0}), "id", max_success=limit)
    assert result.success == pytest.approx(1 / 200)
    assert result.verdict == verdict


def test_ids_that_never_match_are_inconclusive():
    raw = numbers(20, 0)
    with pytest.warns(reid_sql.ReidWarning, match="nothing was measured"):
        result = audit(raw, raw.assign(id=raw["id"] + 100), "id", max_success=0.5)
    assert (result.verdict, result.success, result.success_high) == (Verdict.INCONCLUSIVE, None, None)
    assert "does not mean safe" in " ".join(str(result).split())
    assert "INCONCLUSIVE" in result.report().html()
    assert result.per_record.empty
    assert result.to_dict().keys() == audit(raw, raw, "id").to_dict().keys()


def test_renumbered_ids_do_not_pass_until_the_truth_is_given():
    raw = numbers(200, 0)
    release = raw.assign(id=np.roll(raw["id"], 7))
    blind = audit(raw, release, "id", max_success=0.1)
    assert blind.verdict == "INCONCLUSIVE"
    assert "--truth" in blind.reason
    assert audit(raw, release, "id", truth=pd.DataFrame({"r": raw["id"], "a": release["id"]})).success == 1


def test_a_blind_attack_fails_its_control(monkeypatch):
    monkeypatch.setattr(rows.Learner, "log_ratio", lambda *_: Term("nothing", "0", ()))
    result = audit(numbers(100, 0), numbers(100, 1), "id", max_success=0.5)
    assert result.verdict == "INCONCLUSIVE"
    assert result.controls["passed"].tolist() == [False, True, True]


def test_an_attack_that_reads_the_truth_fails_its_control(monkeypatch):
    def cheat(self):
        return reid_sql.engine.table(
            "auditing/containment_standings", attacked=self.attacked, held=self.attacked, counts=ones
        )

    ones = reid_sql.engine.from_frame(pd.DataFrame({"record": range(100), "n_contained": 1}))
    monkeypatch.setattr(rows.RowCase, "_learned", cheat)
    result = audit(numbers(100, 0), numbers(100, 1), "id", max_success=1)
    assert result.verdict == "INCONCLUSIVE"
    assert result.controls["passed"].tolist() == [True, False, True]


def test_a_few_copied_rows_are_found():
    raw, release = numbers(400, 0), numbers(400, 1)
    release.iloc[[5, 50, 333]] = raw.iloc[[5, 50, 333]]
    result = audit(raw, release, "id")
    assert result.n_copied == 3
    assert result.success >= 3 / 400
    assert result.per_record.head(3)[["ANON_ROW_NUMBER", "RISK", "COPIED"]].to_numpy().tolist() == [
        [5, 1, True],
        [50, 1, True],
        [333, 1, True],
    ]
    sampled = audit(raw, release, "id", sample=10, max_success=0.005)
    assert (sampled.verdict, sampled.n_copied, sampled.per_record["COPIED"].sum()) == ("FAIL", 3, 3)


def test_strangers_in_the_release_do_not_dilute_the_rate():
    everyone = numbers(300, 0)
    result = audit(everyone.head(60), noisy(everyone, 0.01), "id")
    assert (result.success, result.n_attacked, result.n_anon, result.n_in_both) == (1, 60, 300, 60)


def test_one_to_one_beats_one_at_a_time():
    raw = numbers(400, 0, 5)
    result = audit(raw, noisy(raw, 0.3), "id")
    assert result.success == result.attacks["success"].max()
    assert rate(result, "learned_one_to_one") > rate(result, "learned") + 0.04


def test_pooled_numbers_are_assigned_and_equal_rows_share_their_risk(monkeypatch):
    monkeypatch.setattr(rows.RowCase, "_learned", rows.RowCase._equal_weight)
    raw = pd.DataFrame({"x": np.arange(120.0) ** 3})
    result = audit(raw, raw.groupby(raw.index // 4).transform("max") + 9000, None)
    assert rate(result, "equal_weight") < 0.24
    assert result.attack == "noise_weighted_one_to_one"
    assert result.success == pytest.approx(0.25, abs=0.01)
    assert result.per_record["RISK"].max() == 0.25


def test_large_tables_are_sampled_against_all_of_raw(monkeypatch):
    monkeypatch.setattr(case, "_BUDGET_NANOSECONDS", 1)
    monkeypatch.setattr(case, "FEWEST_SAMPLED", 150)
    raw = numbers(400, 0)
    sampled, whole = (audit(raw, noisy(raw, 0.2), "id", sample=sample) for sample in ("auto", "all"))
    assert (sampled.sampled, sampled.n_attacked, whole.sampled, whole.n_attacked) == (True, 150, False, 400)
    assert "sample of 150" in str(sampled)
    assert rate(sampled, "equal_weight") == pytest.approx(rate(whole, "equal_weight"), abs=0.1)


def test_a_generalised_release_reaches_classes_over_rows():
    people = examples.people(400)
    release = examples.generalized(people)
    known = ["age", "sex", "town"]
    result = audit(people, release, "id", columns=known, hierarchy=examples.hierarchy())
    assert rate(result, "containment") == pytest.approx(len(release[known].drop_duplicates()) / 400)


@pytest.mark.parametrize("renumber", [lambda ids: ids[::-1], lambda ids: ids - 1])
def test_a_masked_release_under_the_wrong_ids_does_not_pass(renumber):
    raw = examples.people(400)
    release = raw.assign(age=[f"{age // 10}0s" for age in raw["age"]], income=raw["income"].round(-3))
    result = audit(raw, release.assign(id=renumber(raw["id"].to_numpy())), "id", max_success=0.09)
    assert result.verdict == "INCONCLUSIVE"
    assert "renumbered" in result.reason


def test_untouched_labels_give_away_a_wrong_pairing_that_noise_hides():
    raw = examples.people(600)[["id", "sex", "job", "town", "income"]]
    release = raw.assign(income=examples.masked(raw, strength=3)["income"])
    assert audit(raw, release.assign(id=raw["id"] - 1), "id", max_success=0.09).verdict == "INCONCLUSIVE"
    scrambled = raw.apply(np.random.default_rng(0).permutation)
    assert audit(raw, scrambled, "id", max_success=0.09).verdict == "PASS"


@pytest.mark.parametrize("columns", [["age", "sex", "zip"], ["height", "weight"], None])
def test_other_people_from_the_same_population_do_pass(columns):
    raw, others = examples.people(400), examples.people(400, seed=1)
    assert audit(raw, others, "id", columns=columns, max_success=0.09).verdict == "PASS"


def test_a_sample_does_not_pass_a_limit_that_matching_everyone_exceeds():
    raw = numbers(600, 0, width=4)
    sampled, whole = (audit(raw, noisy(raw, 0.22), "id", sample=sample) for sample in (599, "all"))
    limit = (sampled.success_high + whole.success) / 2
    assert sampled.success_high < limit < whole.success
    assert audit(raw, noisy(raw, 0.22), "id", sample=599, max_success=limit).verdict == "INCONCLUSIVE"


@pytest.mark.parametrize("sample", ["all", 200])
def test_the_columns_to_drop_do_pass(sample):
    raw = numbers(300, 0)
    release = noisy(raw, 1.0).assign(c=raw["c"])
    result = audit(raw, release, "id", max_success=0.15, sample=sample)
    assert (result.verdict, result.drop.columns) == ("FAIL", ["c"])
    again = audit(raw, release.drop(columns="c"), "id", max_success=0.15, sample=sample)
    assert (again.verdict, again.success) == ("PASS", result.drop.success)


def test_no_columns_to_drop_are_named_when_none_would_do():
    result = audit(numbers(50, 0, 2), numbers(50, 0, 2), "id", max_success=0.15)
    assert result.drop is None
    assert "No choice of columns" in str(result)


def test_columns_and_subgroups_by_hand():
    table = pd.DataFrame({"ward": list("ABCD") * 20, "bed": [i // 4 % 10 for i in range(80)], "all": "x"})
    table.loc[table["ward"] == "D", "bed"] = 0
    result = audit(table, table, None, by="ward")
    assert result.success == pytest.approx(31 / 80)
    assert dict(result.by_column[["column", "success"]].to_numpy()) == pytest.approx(
        {"bed": 10 / 80, "ward": 4 / 80, "all": 1 / 80}
    )
    assert result.knowledge_curve["success"].tolist() == pytest.approx([10 / 80, 31 / 80, 31 / 80])
    assert dict(result.subgroups[["group", "success"]].to_numpy()) == pytest.approx(
        {"A": 0.5, "B": 0.5, "C": 0.5, "D": 0.05}
    )
    assert result.top_k["hit_rate"].tolist() == pytest.approx([31 / 80, 65 / 80, 70 / 80])
    assert result.precision_recall[["coverage", "recall"]].iloc[-1].tolist() == pytest.approx([1, 31 / 80])


@pytest.mark.parametrize("seed", range(2))
def test_the_equal_weight_attack_matches_brute_force_with_ties_past_the_shortlist(seed):
    rng = np.random.default_rng(seed)
    raw = pd.DataFrame({"a": rng.integers(2 + seed, size=150), "b": rng.choice(list("xy"), 150)})
    release = raw.mask(rng.random(raw.shape) < 0.3, raw.iloc[::-1].to_numpy()).astype(raw.dtypes)
    gaps = abs(release[["a"]].to_numpy() - raw["a"].to_numpy()) / np.ptp(raw["a"])
    distances = gaps + (release[["b"]].to_numpy() != raw["b"].to_numpy())
    best = np.isclose(distances, distances.min(axis=1, keepdims=True))
    result = audit(raw, release, None, sample=149)
    attacked = result.per_record["ANON_ROW_NUMBER"].to_numpy() - 1
    assert rate(result, "equal_weight") == pytest.approx((best.diagonal() / best.sum(axis=1))[attacked].mean())


@settings(max_examples=3)
@given(st.integers(0, 10_000))
def test_an_unrelated_release_is_at_chance(seed):
    result = audit(examples.people(150, seed=seed), examples.people(150, seed=seed + 1), "id", seed=seed)
    assert result.success_low <= 1 / 150
    assert result.controls["passed"].all()


@settings(max_examples=3)
@given(st.integers(0, 10_000))
def test_ids_in_step_give_nothing_away(seed):
    """Every record has nine equals, with neighbouring ids on both sides."""
    raw = pd.DataFrame({"a": np.repeat(np.arange(20.0), 10), "id": range(200)})
    result = audit(raw, noisy(raw, 0.05, seed), "id", seed=seed)
    assert result.success_low <= 0.1 + 0.02


@settings(max_examples=2)
@given(st.integers(0, 10_000))
def test_row_order_and_threads_change_nothing(seed):
    people = examples.people(100, seed=seed)[["id", "age", "job", "income"]]
    release = examples.masked(people, seed=seed)
    with reid_sql.settings(threads=1):
        first = audit(people, release, "id")
    second = audit(people.sample(frac=1, random_state=seed), release.iloc[::-1], "id")
    assert first.to_dict() == second.to_dict()
    assert first.per_record.equals(second.per_record)


@pytest.mark.parametrize("factor", [1e-9])
def test_units_change_nothing(factor):
    raw = numbers(100, 0)
    release = noisy(raw, 0.3)
    scaled = [table.assign(a=table["a"] * factor) for table in (raw, release)]
    assert audit(*scaled, "id").attacks["success"].tolist() == audit(raw, release, "id").attacks["success"].tolist()


def test_awkward_names_change_nothing():
    raw = numbers(40, 0, 4)
    release = noisy(raw, 0.3)
    names = {"a": "mass (kg)", "b": "id", "c": 'a"b', "d": "{{x}}<script>", "id": "who"}
    odd = audit(raw.rename(columns=names), release.rename(columns=names), "who")
    assert odd.attacks.equals(audit(raw, release, "id").attacks)
    assert "<script>" not in odd.report().html()


@pytest.mark.parametrize("n", [1, 2, 30])
def test_degenerate_columns_do_no_harm(n):
    raw = numbers(n, 0, 2).assign(
        empty=None, same=3, gone=range(n), huge=np.where(np.arange(n), 1e308, np.inf), flag=True
    )
    raw = raw.assign(filled=np.nan, word=[f"w{i}" if i % 2 else None for i in range(n)])
    result = audit(raw, raw.assign(a=raw["a"] + 1e-6, gone=None, filled=2.5), "id", by=["word", "a"])
    assert (result.success, result.verdict) == (1, None)
    assert json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["a", "id"]}, "names the id"),
        ({"columns": ["aa"]}, "no column 'aa'"),
        ({"by": "id"}, "per_record"),
        ({"by": "nope"}, "no column 'nope'"),
        ({"max_success": 9}, "at most 1"),
        ({"sample": 0}, "at least 1"),
        ({"sample": "some"}, "whole number"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(reid_sql.ReidError, match=message):
        audit(numbers(5, 0), numbers(5, 1), "id", **options)


def test_tables_with_nothing_in_common_are_an_error():
    with pytest.raises(reid_sql.DataError, match="share no column"):
        audit(numbers(5, 0), numbers(5, 1).rename(columns={"a": "x", "b": "y", "c": "z"}), "id")

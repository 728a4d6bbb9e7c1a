import itertools
import json
import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reid_sql as reid
from reid_sql.classes import grouping

KEYS = ["mass (kg)", 'a"b', "{{x}}"]
key_values = st.tuples(*[st.sampled_from(["x", "y", None])] * 3)
MISSING = st.sampled_from(["value", "wildcard"])


def matches(first, second, missing):
    return all(a == b or (missing == "wildcard" and None in (a, b)) for a, b in zip(first, second, strict=True))


def in_row_order(risk):
    return risk.per_record.sort_values("ROW_NUMBER")


def distance(held, everyone, ordered):
    held, everyone = Counter(held), Counter(everyone)
    shares = np.array([(held[value], everyone[value]) for value in sorted(everyone)]) / [held.total(), everyone.total()]
    gaps = shares[:, 0] - shares[:, 1]
    return np.abs(np.cumsum(gaps)).sum() / max(len(gaps) - 1, 1) if ordered else np.abs(gaps).sum() / 2


def test_a_table_checked_by_hand():
    table = pd.DataFrame({"who": list("fedcba"), "zip": ["1", "1", "1", "2", "*", "*"], "sex": list("fffm**")})
    risk = reid.class_risk(table, ["zip", "sex"], threshold=0.5, row_number="who")
    assert (risk.k, risk.n_records, risk.n_suppressed, risk.n_classes, risk.n_unique) == (1, 4, 2, 2, 1)
    assert (risk.max_risk, risk.mean_risk, risk.share_above_threshold, risk.verdict) == (1, 0.5, 0.25, None)
    assert risk.class_sizes.to_numpy().tolist() == [[1, 1, 1], [3, 1, 3]]
    assert risk.per_record.ROW_NUMBER.tolist() == list("cdefab")
    assert risk.per_record.RISK.tolist() == pytest.approx([1, 1 / 3, 1 / 3, 1 / 3, math.nan, math.nan], nan_ok=True)


def test_a_partly_suppressed_row_is_measured():
    risk = reid.class_risk(pd.DataFrame({"a": ["*", "*", "*"], "b": ["*", "x", None]}), ["a", "b"])
    assert (risk.n_suppressed, risk.n_unique) == (1, 2)


@pytest.mark.parametrize(("missing", "sizes"), [("value", [2, 2, 1, 1]), ("wildcard", [3, 3, 2, 4])])
def test_missing_values(missing, sizes):
    risk = reid.class_risk(pd.DataFrame({"a": [1, 1, 2, None]}), "a", missing=missing)
    assert in_row_order(risk).CLASS_SIZE.tolist() == sizes


@given(st.lists(st.tuples(key_values, st.sampled_from([1, 2, 2, 7, 50, None])), max_size=14), MISSING, st.booleans())
def test_sensitive_columns_agree_with_brute_force(rows, missing, ordered):
    rows = [*rows, (("x", "x", "x"), 2)]
    rows = rows if ordered else [(keys, value and f"v{value}") for keys, value in rows]
    table = pd.DataFrame([(*keys, value) for keys, value in rows], columns=[*KEYS, "order"])
    risk = reid.class_risk(table, KEYS, sensitive="order", missing=missing)

    crowds = [[value for other, value in rows if matches(keys, other, missing)] for keys, _ in rows]
    assert in_row_order(risk).CLASS_SIZE.tolist() == [len(crowd) for crowd in crowds]
    assert risk.mean_risk == pytest.approx(np.mean([1 / len(crowd) for crowd in crowds]))
    everyone = [value for _, value in rows if value]
    counts = [Counter(filter(None, crowd)) for crowd in crowds]
    commonest = [[value for value in count if count[value] == max(count.values())] for count in counts]
    expected = {
        "l_distinct": min(len(count) or 1 for count in counts),
        "l_entropy": min(math.prod((c.total() / n) ** (n / c.total()) for n in c.values()) for c in counts),
        "t": max(distance(list(count.elements()), everyone, ordered) for count in counts if count),
        "guess_rate": sum(1 / len(best) for (_, value), best in zip(rows, commonest, strict=True) if value in best)
        / len(everyone),
        "guess_baseline": max(Counter(everyone).values()) / len(everyone),
    }
    assert risk.sensitive.iloc[0][list(expected)].to_dict() == pytest.approx(expected)


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize("n_classes", [3, 8, 40, 200])
def test_pruning_never_loses_the_furthest_class(ordered, n_classes):
    generator = np.random.default_rng(n_classes)
    table = pd.DataFrame({"a": generator.integers(0, n_classes, 1500), "s": generator.geometric(0.004, 1500)})
    table["s"] = table.s if ordered else "v" + table.s.astype(str)
    t = max(distance(list(held), list(table.s), ordered) for _, held in table.groupby("a").s)
    assert reid.class_risk(table, "a", sensitive="s").sensitive.t[0] == pytest.approx(t)


@pytest.mark.parametrize("options", [{}, {"weight": "w"}, {"suda": True}])
def test_setting_lone_records_aside_changes_nothing(monkeypatch, capsys, options):
    generator = np.random.default_rng(0)
    table = pd.DataFrame(generator.integers(1, [30, 60, 9, 5], (400, 4)), columns=["a", "b", "s", "w"])
    table = table.assign(a="a" + table.a.astype(str), b="b" + table.b.astype(str), label="v" + table.s.astype(str))
    table.loc[::7, ["a", "s"]] = None
    table.loc[1, ["a", "b"]] = "*"
    options = {"sensitive": ["s", "label"], "population": table, **options}
    plain = reid.class_risk(table, ["a", "b"], **options)
    monkeypatch.setattr(grouping, "_TRIAL_ROWS", 300)
    with reid.settings(show_sql=True):
        quick = reid.class_risk(table, ["a", "b"], **options)
    assert "is_lone" in capsys.readouterr().err
    assert quick.to_dict() == plain.to_dict()
    assert quick.per_record.equals(plain.per_record)


@pytest.mark.parametrize(
    "keys", [np.tile(np.arange(300), 3), np.random.default_rng(0).integers(0, 600, 900)], ids=["none alone", "some"]
)
def test_first_rows_that_suggest_lone_records_change_nothing(monkeypatch, keys):
    table = pd.DataFrame({"key": keys, "s": np.arange(900) // 400 * (keys % 5 + 1)})
    table["label"] = "v" + table.s.astype(str)
    plain = reid.class_risk(table, "key", sensitive=["s", "label"])
    monkeypatch.setattr(grouping, "_TRIAL_ROWS", 300)
    assert reid.class_risk(table, "key", sensitive=["s", "label"]).to_dict() == plain.to_dict()


def test_the_salaries_of_the_t_closeness_paper():
    table = pd.DataFrame({"class": np.repeat([1, 2, 3], 3), "salary": [3, 4, 5, 6, 11, 8, 7, 9, 10]})
    risk = reid.class_risk(table, "class", sensitive="salary", min_l_entropy=3, max_t=0.375)
    assert (risk.sensitive.t[0], risk.sensitive.l_entropy[0], risk.verdict) == (0.375, 3, "PASS")


@given(st.lists(key_values, min_size=1, max_size=8), st.lists(key_values, max_size=12), MISSING)
def test_population_figures_agree_with_brute_force(sample, others, missing):
    people = sample + others
    population = pd.DataFrame(people, columns=KEYS)
    risk = reid.class_risk(population[: len(sample)], KEYS, population=population, missing=missing)
    sizes = [sum(matches(person, other, missing) for other in people) for person in people]
    presence = [sum(matches(person, other, missing) for other in sample) for person in people] / np.array(sizes)
    sizes = np.array(sizes[: len(sample)])
    assert in_row_order(risk).POPULATION_SIZE.tolist() == sizes.tolist()
    assert (risk.k_map, risk.journalist_risk, risk.marketer_risk, risk.delta_min, risk.delta_max) == pytest.approx(
        (sizes.min(), 1 / sizes.min(), (1 / sizes).mean(), presence.min(), presence.max())
    )
    assert risk.n_classes == len(set(sample))


def test_a_population_coded_otherwise_does_not_look_safe():
    release, population = pd.DataFrame({"age": ["30-39", "40-49"]}), pd.DataFrame({"age": range(100)})
    with pytest.warns(reid.ReidWarning, match="2 record.*population lacks"):
        risk = reid.class_risk(release, "age", population=population, min_k_map=2)
    assert (risk.k_map, risk.marketer_risk, risk.verdict) == (1, 1, "FAIL")


def test_sampling_weights():
    table = pd.DataFrame({"a": [1, 2, 2, 3, 3, 3, 4, 4, 5, 5], "w": [10, 5, 15, 10, 10, 10, 1, 1, 1, 1 + 1e-9]})
    odds = 0.1 / 0.9
    expected = [odds * math.log(10), *[odds - odds**2 * math.log(10)] * 2, *[0.1 / 2.1] * 3, *[0.5] * 4]
    assert in_row_order(reid.class_risk(table, "a", weight="w")).RISK.tolist() == pytest.approx(expected)


def test_normalised_weights_count_as_none():
    with pytest.warns(reid.ReidWarning, match="normalised"):
        assert reid.class_risk(pd.DataFrame({"a": [1, 2], "w": [0.5, 0]}), "a", weight="w").mean_risk == 1


@given(st.lists(key_values, min_size=1, max_size=10))
def test_suda_agrees_with_brute_force(rows):
    subsets = [set(subset) for size in (1, 2, 3) for subset in itertools.combinations(range(3), size)]
    minimal = []
    for row in rows:
        unique = [s for s in subsets if sum(all(row[i] == other[i] for i in s) for other in rows) == 1]
        minimal.append([subset for subset in unique if not any(smaller < subset for smaller in unique)])
    scores = [sum(math.factorial(3 - len(subset)) for subset in found) for found in minimal]

    risk = reid.class_risk(pd.DataFrame(rows, columns=KEYS), KEYS, suda=True)
    assert in_row_order(risk).SUDA_SCORE.tolist() == scores
    assert dict(risk.suda.sizes.to_numpy()) == Counter(len(found[0]) for found in minimal if found)
    for name, share in risk.suda.columns.itertuples(index=False):
        held = sum(math.factorial(3 - len(s)) for found in minimal for s in found if KEYS.index(name) in s)
        assert share == pytest.approx(held / (sum(scores) or math.nan), nan_ok=True)


@pytest.mark.parametrize(
    ("limit", "met", "missed"),
    [
        ("min_k", 2, 3),
        ("max_risk", 0.5, 0.49),
        ("max_mean_risk", 0.4, 0.39),
        ("max_share_above_threshold", 1, 0.99),
        ("min_l", 2, 3),
        ("min_l_entropy", 1.8, 1.9),
        ("max_t", 0.1, 0.09),
        ("min_k_map", 4, 5),
        ("max_marketer_risk", 0.2, 0.19),
        ("max_delta", 0.5, 0.49),
    ],
)
def test_each_limit_passes_at_its_edge_and_fails_past_it(limit, met, missed):
    table = pd.DataFrame({"a": [1, 1, 2, 2, 2], "s": list("xyxxy")})
    options = {"sensitive": "s", "population": pd.concat([table, table])}
    assert reid.class_risk(table, "a", **options, **{limit: met}).verdict == "PASS"
    assert reid.class_risk(table, "a", **options, **{limit: missed}).verdict == "FAIL"


@pytest.mark.parametrize("options", [{}, {"min_k": 1, "sensitive": "s", "missing": "wildcard", "suda": True}])
def test_a_wholly_suppressed_table_is_inconclusive(options):
    with pytest.warns(reid.ReidWarning, match="Nothing was measured"):
        risk = reid.class_risk(pd.DataFrame({"a": ["*", "*"], "s": [1, 2]}), "a", **options)
    assert (risk.verdict, risk.k, risk.mean_risk) == ("INCONCLUSIVE", None, None)
    assert "Nothing was measured" in str(risk)
    assert "Nothing was measured" in risk.report().html()


def test_an_empty_sensitive_column_is_inconclusive():
    risk = reid.class_risk(pd.DataFrame({"a": [1, 1], "s": [None, None]}), "a", sensitive="s", min_k=2, max_t=1)
    assert risk.limits.verdict.tolist() == ["PASS", "INCONCLUSIVE"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_l": 2}, "needs sensitive"),
        ({"max_unicity": 5}, "max_unicity must be at most 1"),
        ({"sensitive": "a"}, "both"),
        ({"sensitive": "ww"}, "no column 'ww'"),
        ({"weight": "w"}, "'w'.*negative"),
        ({"row_number": "a"}, "1 repeated id"),
    ],
)
def test_errors_name_their_cause(options, message):
    with pytest.raises(reid.ReidError, match=message):
        reid.class_risk(pd.DataFrame({"a": [1, 1], "w": [-1, 2]}), "a", **options)


def test_threads_and_row_order_change_nothing_and_no_value_is_shown():
    generator = np.random.default_rng(0)
    table = pd.DataFrame(generator.integers(0, [60, 9, 500], (3000, 3)), columns=["a", "b", "s"])
    table = table.assign(a="secret" + table.a.astype(str), w=generator.uniform(1, 9, 3000))
    options = {"sensitive": "s", "weight": "w", "population": table, "suda": True, "min_k": 2}
    risk = reid.class_risk(table, ["a", "b"], **options)
    with reid.settings(threads=1):
        assert reid.class_risk(table[::-1], ["a", "b"], **options).to_dict() == risk.to_dict()
    assert "secret" not in json.dumps(risk.to_dict()) + str(risk) + risk.report().html()

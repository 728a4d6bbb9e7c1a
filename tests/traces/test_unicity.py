import math
from itertools import combinations
from statistics import mean

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import reid_sql as reid
from reid_sql.traces import counting, population, subsets

pytestmark = pytest.mark.filterwarnings("ignore:Places were merged")

RATES = ["unicity", "expected_id_rate", "mean_anonymity_set"]
EVERY = 10**6
small_events = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3), st.integers(-3, 3)), min_size=1, max_size=25)


def events(rows):
    return pd.DataFrame(rows, columns=["ID", "PLACE", "TIME"])


def crowd(n_people=150, n_events=1200, seed=0):
    rng = np.random.default_rng(seed)
    return events(np.c_[rng.integers(0, n_people, n_events), rng.zipf(1.6, n_events) % 9, rng.integers(0, 4, n_events)])


def traces_of(table, time=1, space=1, distinct=True):
    order = {place: i for i, place in enumerate(sorted(set(table["PLACE"])))}
    traces = {}
    for person, place, moment in table.itertuples(index=False):
        traces.setdefault(person, []).append((order[place] // space, math.floor(moment / time)))
    return {person: sorted(set(points) if distinct else points) for person, points in traces.items()}


def set_sizes(traces, k):
    """Each person's anonymity sets, by brute force. A short trace is known in full."""
    held = [set(points) for points in traces.values()]
    return {
        person: [sum(other.issuperset(known) for other in held) for known in combinations(points, min(k, len(points)))]
        for person, points in traces.items()
    }


def rates(sizes):
    sizes = list(sizes)
    measures = (lambda size: size == 1), (lambda size: 1 / size), float
    return [mean(mean(map(measure, own)) for own in sizes) if sizes else math.nan for measure in measures]


def assert_matches_brute_force(table, result, distinct=True):
    for _, row in result.iterrows():
        traces = traces_of(table, row["time_resolution"], row["space_resolution"], distinct)
        sizes = set_sizes(traces, row["k"])
        evaluated = [own for person, own in sizes.items() if len(traces[person]) >= row["k"]]
        assert row["n_individuals"] == len(traces)
        assert row["n_evaluated"] == len(evaluated)
        assert row["n_points"] == len(set().union(*traces.values()))
        assert list(row[RATES]) == pytest.approx(rates(evaluated), nan_ok=True)
        assert [row["unicity_everyone"], row["expected_id_rate_everyone"]] == pytest.approx(rates(sizes.values())[:2])


def test_three_people_at_one_time():
    table = events([(1, 1, 0), (1, 2, 0), (2, 1, 0), (2, 3, 0), (3, 1, 0), (3, 2, 0)])
    result = reid.spatiotemporal_unicity(table, k=(3, 1, 2))
    assert list(result.columns[:10]) == [
        *("k", "time_resolution", "space_resolution", "n_individuals", "n_evaluated", "n_points", "exhaustive"),
        *RATES,
    ]
    assert list(result["unicity"][:2]) == pytest.approx([1 / 6, 1 / 3])
    assert list(result["unicity_high"][:2]) == list(result["unicity"][:2])
    assert result.loc[2, "n_evaluated"] == 0
    assert result.loc[2, ["exhaustive", *RATES, "unicity_low", "unicity_high"]].isna().all()


def test_two_people_at_one_place_on_one_day():
    table = events([(1, "A", pd.Timestamp("2024-05-01 08:00")), (2, "A", pd.Timestamp("2024-05-01 17:00"))])
    result = reid.spatiotemporal_unicity(table, k=1, time_resolution=["1d", "1h"])
    assert dict(zip(result["time_resolution"], result["unicity"], strict=True)) == {"1h": 1, "1d": 0}
    assert list(result["time_resolution"]) == ["1h", "1d"]


@given(small_events, st.sampled_from([1, 2, 2.5]), st.integers(1, 2), st.booleans())
def test_every_subset_agrees_with_brute_force(rows, time, space, distinct):
    result = reid.spatiotemporal_unicity(
        events(rows),
        k=(1, 2, 3, 5),
        time_resolution=time,
        space_resolution=space,
        n_samples=EVERY,
        draw_from="visits" if distinct else "events",
    )
    assert_matches_brute_force(events(rows), result, distinct)


@pytest.mark.parametrize("crowded", [False, True])
def test_slices_and_parts_of_the_population_add_up(monkeypatch, crowded):
    sampled = reid.spatiotemporal_unicity(crowd())
    monkeypatch.setattr(population, "_EVENTS_IN_A_SLICE", 400)
    monkeypatch.setattr(subsets, "CHAINS_IN_A_SLICE", 1500)
    monkeypatch.setattr(counting, "CHAINS_IN_A_SLICE", 1500)
    monkeypatch.setattr(counting, "_SHORTEST_BIT_STRING", 1)
    monkeypatch.setattr(counting, "_LONGEST_BIT_STRING", 40)
    monkeypatch.setattr(counting, "_are_crowded", lambda *_: crowded)
    monkeypatch.setattr(counting, "_VISITOR_ROWS_IN_A_PART", 20)
    monkeypatch.setattr(counting, "_BUSY_BENCHES", 1)
    monkeypatch.setattr(counting, "whole_type", lambda bound: "HUGEINT")
    assert_frame_equal(reid.spatiotemporal_unicity(crowd()), sampled, check_exact=True)
    assert_matches_brute_force(crowd(), reid.spatiotemporal_unicity(crowd(), k=(1, 2, 3), n_samples=EVERY))


def test_drawn_subsets_hold_distinct_points_and_are_even():
    # Each of 7 people lacks one of 7 points, so k distinct points fit 7 - k people, and a repeated point fits more.
    lacking = events([(person, place, 0) for person in range(7) for place in range(7) if place != person])
    result = reid.spatiotemporal_unicity(lacking, k=range(1, 6), n_samples=5)
    assert list(result["mean_anonymity_set"]) == pytest.approx([6, 5, 4, 3, 2])
    assert not result["exhaustive"].any()

    # Pairs of people share all but one of 8 points, which takes each position in turn: k points hold it k times in 8.
    twins = events(
        (person, 2 * point + (person % 2) * (point == person // 2 % 8), person // 2)
        for person in range(3200)
        for point in range(8)
    )
    risks = reid.unicity_sweep(twins, n_samples=7, per_person=True).per_person
    shares = risks.groupby(["k", risks["id"] // 2 % 8])["unicity"].mean()
    assert list(shares) == pytest.approx([k / 8 for k, _ in shares.index], abs=0.035)


@pytest.mark.parametrize("options", [{"n_samples": 3}, {"max_individuals": 60}])
def test_estimates_are_unbiased_and_intervals_cover_the_exact_rates(options):
    exact = reid.spatiotemporal_unicity(crowd(), k=(2, 3), n_samples=EVERY).set_index("k")
    runs = pd.concat(reid.spatiotemporal_unicity(crowd(), k=(2, 3), seed=seed, **options) for seed in range(20))
    assert not runs["exhaustive"].any()
    for rate in RATES[:2]:
        by_k = runs.groupby("k")[rate]
        assert ((by_k.mean() - exact[rate]).abs() < 4 * by_k.sem()).all()
        assert runs["k"].map(exact[rate]).between(runs[f"{rate}_low"], runs[f"{rate}_high"]).mean() >= 0.9


def test_a_sample_of_people_is_attacked_against_everyone():
    sweep = reid.unicity_sweep(crowd(), k=2, n_samples=EVERY, max_individuals=10, per_person=True)
    sizes = set_sizes(traces_of(crowd()), 2)
    assert sweep.table.loc[0, "n_individuals"] == len(sizes)
    assert sweep.table.loc[0, "n_points"] == len(crowd()[["PLACE", "TIME"]].drop_duplicates())
    assert len(sweep.per_person) == 10
    assert list(sweep.per_person["risk"]) == pytest.approx([rates([sizes[i]])[1] for i in sweep.per_person["id"]])


def test_a_sample_larger_than_the_population_is_everyone():
    table = events([(1, 1, 0), (2, 1, 0), (3, 2, 0), (4, 3, 0)])
    row = reid.spatiotemporal_unicity(table, k=1, max_individuals=500).iloc[0]
    assert (row["n_evaluated"], row["unicity"], row["unicity_high"], row["exhaustive"]) == (4, 0.5, 0.5, True)


def test_each_person_has_an_average_and_a_worst_risk():
    table = crowd(30, 100)
    risks = reid.unicity_sweep(table, k=(1, 3), n_samples=EVERY, per_person=True).per_person
    assert len(risks) == 2 * table["ID"].nunique()
    for k, rows in risks.groupby("k"):
        sizes = set_sizes(traces_of(table), k)
        assert rows["risk"].is_monotonic_decreasing
        for row in rows.itertuples():
            own = sizes[row.id]
            assert [row.unicity, row.risk, row.worst_risk] == pytest.approx([*rates([own])[:2], 1 / min(own)])
            assert (row.n_subsets, row.smallest_set) == (len(own), min(own))


@given(small_events)
def test_population_sizes_average_over_every_subsample(rows):
    traces = traces_of(events(rows))
    result = reid.unicity_sweep(events(rows), k=(1, 2), n_samples=EVERY).by_population(range(1, len(traces) + 1))
    assert len(result) >= len(traces)
    for _, row in result.iterrows():
        k = int(row["k"])
        sizes = [
            own
            for people in combinations(traces, int(row["population"]))
            for person, own in set_sizes({person: traces[person] for person in people}, k).items()
            if len(traces[person]) >= k
        ]
        assert list(row[RATES]) == pytest.approx(rates(sizes))


def test_threads_row_order_names_and_format_change_nothing(tmp_path):
    options = {"time_resolution": (1, 2), "n_samples": 4, "max_individuals": 100, "seed": 7}
    expected = reid.spatiotemporal_unicity(crowd(), **options)
    names = {"id": 'a"b', "place": "order", "time": "{{x}} (s)"}
    shuffled = crowd().sample(frac=1, random_state=1).set_axis(list(names.values()), axis=1).assign(id=0)
    shuffled.to_csv(tmp_path / "events.csv", index=False)
    shuffled.to_parquet(tmp_path / "events.parquet")
    for threads, name in (1, "events.csv"), (2, "events.parquet"):
        with reid.settings(threads=threads):
            result = reid.spatiotemporal_unicity(tmp_path / name, **names, **options)
        assert_frame_equal(result, expected, check_exact=True)


def test_a_row_does_not_depend_on_the_rest_of_the_sweep():
    alone = reid.spatiotemporal_unicity(crowd(), k=2, n_samples=4)
    swept = reid.spatiotemporal_unicity(crowd(), k=(1, 2, 6), space_resolution=(1, 2), n_samples=4)
    assert_frame_equal(swept.iloc[[1]].reset_index(drop=True), alone)


def test_attributes_are_part_of_a_point():
    table = events([(1, "shop", 0), (2, "shop", 0), (3, "shop", 0)]).assign(price=[4.5, 9.0, 12.0])
    found = [
        reid.spatiotemporal_unicity(table, k=1, attributes=attributes)["unicity"][0]
        for attributes in (None, {"price": 10}, ["price"])
    ]
    assert found == pytest.approx([0, 1 / 3, 1])


@pytest.mark.parametrize("column", ["ID", "PLACE", "TIME"])
def test_incomplete_events_are_refused_or_dropped_and_counted(column):
    table = crowd(10, 40).astype(float)
    table.loc[[3, 5], column] = None
    with pytest.raises(reid.DataError, match=f"'{column}'.* 2 missing.*drop_incomplete"):
        reid.spatiotemporal_unicity(table)
    with pytest.warns(reid.ReidWarning, match="2 of 40 events were dropped"):
        result = reid.spatiotemporal_unicity(table, drop_incomplete=True)
    assert_frame_equal(result, reid.spatiotemporal_unicity(table.dropna()).assign(n_dropped=2))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k must be at least 1"),
        ({"k": []}, "k is empty"),
        ({"n_samples": 0}, "n_samples"),
        ({"max_individuals": 0}, "max_individuals"),
        ({"time_resolution": 0}, "time_resolution must be above 0"),
        ({"time_resolution": "1h"}, "time_unit"),
        ({"space_resolution": 1.5}, "space_resolution must be a whole number"),
        ({"space_resolution": "2km"}, "needs coordinates"),
        ({"place": "PLACES"}, "Did you mean 'PLACE'"),
        ({"place": "ID"}, "twice"),
        ({"place": ["a", "b", "c"]}, "one way"),
        ({"draw_from": "all"}, "draw_from"),
        ({"attributes": {"x": 0}}, "above 0"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(reid.ReidError, match=message):
        reid.spatiotemporal_unicity(crowd(3, 5), **options)


def test_a_k_beyond_every_trace_measures_nobody_however_long_the_traces(monkeypatch):
    monkeypatch.setattr(subsets, "_MOST_KNOWN_POINTS", 5)
    table = events((person, 0, time) for person in (1, 2) for time in range(8))
    assert list(reid.spatiotemporal_unicity(table, k=(5, 1000))["n_evaluated"]) == [2, 0]
    with pytest.raises(reid.ArgumentError, match="k must be at most 5"):
        reid.spatiotemporal_unicity(table, k=6)

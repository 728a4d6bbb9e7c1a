import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reid_sql as reid


def unique_share(table, columns):
    return (~table.duplicated(list(columns), keep=False)).mean()


def test_keys_are_not_run_together():
    assert reid.unicity_fraction(pd.DataFrame({"a": [1, 12], "b": [23, 3]}), ["a", "b"]) == 1


def test_missing_is_a_value():
    assert reid.unicity_fraction(pd.DataFrame({"order": [None, None, 1, 2]}), "order") == 0.5


@given(st.lists(st.tuples(*[st.sampled_from(["x", "y", "z", None])] * 3), min_size=1, max_size=15))
def test_the_sweep_agrees_with_brute_force(rows):
    table = pd.DataFrame(rows, columns=["mass (kg)", 'a"b', "{{x}}"])
    for row in reid.unicity(table, table.columns).itertuples():
        shares = [unique_share(table, subset) for subset in itertools.combinations(table.columns, row.p)]
        sd = np.std(shares, ddof=1) if len(shares) > 1 else 0
        assert row[2:] == pytest.approx((len(shares), True, np.mean(shares), sd, min(shares), max(shares)))


def test_values_that_need_several_words():
    table = pd.DataFrame(np.random.default_rng(0).integers(0, 600, (300, 12))).add_prefix("c")
    table = pd.concat([table, table[:40].assign(c0=-1), table[40:70].assign(c11=-1)])
    shares = [unique_share(table, subset) for subset in itertools.combinations(table.columns, 11)]
    assert reid.unicity(table, table.columns, p=11).unicity_mean[0] == pytest.approx(np.mean(shares))


def test_a_sample_of_subsets_follows_the_seed_alone():
    table = pd.DataFrame(np.random.default_rng(0).integers(0, range(2, 10), (60, 8))).add_prefix("c")
    sweep = reid.unicity(table, table.columns, n_samples=10)
    assert sweep.n_subsets.tolist() == [8, 10, 10, 10, 10, 10, 8, 1]
    assert sweep.exhaustive.tolist() == [True, False, False, False, False, False, True, True]
    assert reid.unicity(table[::-1], table.columns[::-1], p=3, n_samples=10).iloc[0].equals(sweep.iloc[2])
    assert not reid.unicity(table, table.columns, n_samples=10, seed=1).equals(sweep)


@pytest.mark.parametrize("options", [{"p": 2}, {"p": 0}, {"p": []}, {"n_samples": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(reid.ArgumentError):
        reid.unicity(pd.DataFrame({"a": [1]}), ["a"], **options)


def test_no_rows_is_not_a_unicity_of_zero():
    with pytest.raises(reid.DataError, match="no rows"):
        reid.unicity_fraction(pd.DataFrame({"a": [1]})[:0], "a")

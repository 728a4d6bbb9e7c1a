import numpy as np
import pandas as pd
import pytest

import reid_sql
from reid_sql import examples
from reid_sql.learned.folds import Folds

N = 300


def scores(raw, anon, **options):
    return reid_sql.score_learned(reid_sql.join_raw_anon_data(raw, anon, None), list(raw), **options)


def success(raw, anon):
    return reid_sql.reid_evaluate(scores(raw, anon)).success_analytic


@pytest.fixture
def rng():
    return np.random.default_rng(7)


@pytest.fixture
def amounts(rng):
    return pd.DataFrame(rng.lognormal(5, 1.5, (N, 3)), columns=list("abc"))


def test_it_comes_near_the_attacker_who_knows_the_noise(amounts, rng):
    release = amounts * rng.lognormal(0, 0.25, amounts.shape)
    gaps = np.log(release.to_numpy())[:, None] - np.log(amounts.to_numpy())
    ideal = ((gaps**2).sum(axis=2).argmin(axis=1) == np.arange(N)).mean()
    assert 0.3 < ideal < 0.8
    assert success(amounts, release) == pytest.approx(ideal, abs=0.05)


MASKS = {
    "other units": lambda t, rng: t * rng.lognormal(0, 0.02, t.shape) * [1e-3, -2.54, 100],
    "top-coding": lambda t, rng: (t * rng.lognormal(0, 0.02, t.shape)).clip(upper=t.quantile(0.85), axis=1),
    "missing cells": lambda t, rng: (t * rng.lognormal(0, 0.002, t.shape)).mask(rng.random(t.shape) < 0.2),
    "a scrambled column": lambda t, rng: (t * rng.lognormal(0, 0.005, t.shape)).assign(c=rng.permutation(t["c"])),
    "swapped cells": lambda t, rng: t.mask(rng.random(t.shape) < 0.15, rng.permutation(t)),
    "rounding among stars": lambda t, rng: t.round(-1).astype(str).mask(rng.random(t.shape) < 0.03, "*"),
    "mixed columns": lambda t, rng: t.assign(a=t["a"] + t["b"], b=t["a"] - t["b"], c=t["c"] + 3 * t["a"]),
}


@pytest.mark.parametrize("mask", MASKS)
def test_it_sees_through_a_mask_on_numbers(amounts, rng, mask):
    assert success(amounts, MASKS[mask](amounts, rng)) > 0.85


def test_it_learns_what_labels_stand_for(rng):
    raw = pd.DataFrame(rng.integers(12, size=(N, 3)), columns=list("abc")).map(lambda v: "abcdefghijkl"[v])
    release = raw.map(lambda v: "wxyz"[ord(v) % 4])
    assert success(raw, release) == pytest.approx(len(release.drop_duplicates()) / N, abs=0.05)


def test_a_table_too_large_for_a_list_is_joined(rng):
    raw = pd.DataFrame({"town": [f"t{i // 8}" for i in range(1600)], "flat": [f"f{i % 8}" for i in range(1600)]})
    names = dict(zip(raw["town"].unique(), (f"k{i}z" for i in rng.permutation(200)), strict=True))
    assert success(raw, raw.assign(town=raw["town"].map(names))) > 0.99


def test_dates_survive_a_shift_and_a_loss_of_days(rng):
    days = pd.DataFrame(
        {c: pd.Timestamp("1950-01-01") + pd.to_timedelta(rng.integers(25000, size=N), "D") for c in "ab"}
    )
    release = days.assign(a=days["a"] + pd.Timedelta(days=4000), b=days["b"].dt.strftime("%Y-%m"))
    assert success(days, release) > 0.99


def test_typos(rng):
    words = ["".join(rng.choice(list("abcdefghijklmnop"), 9)) for _ in range(N)]
    mistyped = [f"{word[:i]}z{word[i + 1 :]}".upper() for word, i in zip(words, rng.integers(9, size=N), strict=True)]
    assert success(pd.DataFrame({"name": words}), pd.DataFrame({"name": mistyped})) > 0.99


@pytest.mark.parametrize("form", [list, ":".join, " ".join])
def test_thinned_and_reordered_lists(rng, form):
    baskets = [[f"item{i}" for i in rng.choice(400, 10, replace=False)] for _ in range(N)]
    raw, release = (
        pd.DataFrame({"basket": [form(items[part]) for items in baskets]}) for part in (slice(10), slice(5, 0, -1))
    )
    assert success(raw, release) > 0.9


def test_no_record_is_scored_by_a_model_that_saw_its_true_pair():
    people = examples.people(120)
    release = examples.masked(people).sort_values("id")
    known = ["age", "income", "job", "zip"]

    def listing(truth):
        pairs = reid_sql.join_raw_anon_data(people, release, "id", truth=truth)
        return pairs, reid_sql.score_learned(pairs, known).df().set_index("ANON_ROW_NUMBER")["SCORE"]

    truth = pd.DataFrame({"raw": people["id"], "anon": people["id"]})
    pairs, before = listing(truth)
    folds = Folds.of(pairs.linkage, 0).table.df()
    held_out = folds.loc[folds["fold"] == 1, "record"].to_numpy()
    truth.loc[held_out, "raw"] = np.roll(truth.loc[held_out, "raw"], 1)
    _, after = listing(truth)
    inside = before.index.isin(held_out + 1)
    assert (before[inside] == after[inside]).all()
    assert (before[~inside] != after[~inside]).any()


def test_rare_labels_do_not_betray_which_records_were_held_out(rng):
    raw, release = (
        pd.DataFrame({c: rng.integers(N // k, size=N) for c, k in zip("abcd", (1, 2, 3, 5), strict=True)}) for _ in "ra"
    )
    result = reid_sql.reid_evaluate(scores(raw.map("x{}".format), release.map("x{}".format)), top_k=30)
    assert result.top_k["hit_rate"].item() < 0.16


def test_it_is_a_similarity_that_repeats_with_the_seed(amounts, rng):
    raw = amounts.head(60)
    release = raw * rng.lognormal(0, 0.1, raw.shape)
    first, again, other = (scores(raw, release, seed=seed) for seed in (1, 1, 2))
    assert first.score_type == "similarity"
    assert first.df().equals(again.df())
    assert not first.df().equals(other.df())


def test_few_true_pairs_warn_and_none_are_an_error():
    table = pd.DataFrame({"id": [1, 2, 3], "x": [10, 20, 30]})
    with pytest.warns(reid_sql.ReidWarning, match="only 3 true"):
        found = reid_sql.score_learned(reid_sql.join_raw_anon_data(table, table, "id"), "x")
    assert reid_sql.reid_evaluate(found).success_analytic == 1
    with pytest.raises(reid_sql.DataError, match="no id is in both"):
        reid_sql.score_learned(reid_sql.join_raw_anon_data(table, table.assign(id=[4, 5, 6]), "id"), "x")

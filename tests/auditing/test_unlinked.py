"""A release whose ids tie nothing to anyone must not pass for safe."""

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from reid_sql import audit, examples
from reid_sql.cli import main


def households(n=800, seed=0):
    rng = np.random.default_rng(seed)
    money = np.exp(rng.normal(size=(n, 1)) + 0.6 * rng.normal(size=(n, 5)) + 8).round()
    return pd.DataFrame(money, columns=list("abcde")).assign(id=range(n))


def noised(values, rng):
    return values + rng.normal(0, 0.15 * values.std(), len(values))


def rank_swapped(values, rng):
    return np.sort(values)[(values.rank() + rng.normal(0, 40, len(values))).rank().astype(int) - 1]


def banded(values, rng):
    return pd.qcut(values, 5).astype(str)


def masked(raw, mask):
    rng = np.random.default_rng(1)
    return raw.assign(**{name: mask(raw[name], rng) for name in "abcde"})


def renumbered(release):
    return release.sample(frac=1, random_state=0).assign(id=range(len(release)))


@pytest.mark.parametrize("mask", [noised, rank_swapped, banded])
def test_a_masked_and_renumbered_release_does_not_pass(mask):
    raw = households()
    release = masked(raw, mask)
    assert audit(raw, release, "id").success > 0.2
    result = audit(raw, renumbered(release), "id", max_success=0.09)
    assert (result.verdict, result.success < 0.02, "--truth" in result.reason) == ("INCONCLUSIVE", True, True)


def test_nor_does_a_part_of_one_or_an_audit_without_a_limit():
    raw = households()
    assert audit(raw, renumbered(masked(raw, noised))[:300], "id").verdict == "INCONCLUSIVE"


def test_nor_does_a_truth_table_with_its_columns_swapped_until_the_ids_are_vouched_for():
    raw = households()
    release = renumbered(masked(raw, noised))
    swapped = pd.DataFrame({"anon": release["id"], "raw": release.index})
    assert audit(raw, release, "id", truth=swapped, max_success=0.09).verdict == "INCONCLUSIVE"
    assert audit(raw, release, "id", truth=swapped[["raw", "anon"]], max_success=0.09).verdict == "FAIL"
    assert audit(raw, release, "id", truth=swapped.assign(raw=swapped["anon"]), max_success=0.09).verdict == "PASS"


def rolled(events):
    ids = events["user"].unique()
    return events.assign(user=events["user"].map(dict(zip(ids, np.roll(ids, 7), strict=True))))


@pytest.mark.parametrize("layout", [{"item": "lat"}, {"place": ["lat", "lon"]}])
def test_nor_do_renumbered_events(layout):
    rng = np.random.default_rng(0)
    users = np.repeat(np.arange(200), 60)
    places = rng.integers(0, 900, (200, 12))[users, rng.integers(0, 12, len(users))]
    events = pd.DataFrame({"user": users, "lat": 40 + places / 2000, "lon": 10 + places % 30 / 100})
    raw, release = events[::20], events.drop(events.index[::20])
    assert audit(raw, release, "user", **layout).success > 0.5
    assert audit(raw, rolled(release), "user", max_success=0.09, **layout).verdict == "INCONCLUSIVE"
    scrambled = release.assign(user=rng.permutation(release["user"]))
    assert audit(raw, scrambled, "user", max_success=0.09, **layout).verdict == "PASS"


@pytest.mark.parametrize(("seed", "status"), [(0, 3), (1, 0)], ids=["renumbered", "other people"])
def test_the_scoreboard_command_checks_the_ids_too(seed, status, tmp_path):
    known, release = tmp_path / "known.csv", tmp_path / "release.csv"
    examples.known_ratings(examples.ratings(300)).to_csv(known, index=False)
    rolled(examples.ratings(300, seed=seed)).to_csv(release, index=False)
    options = ["--id", "user", "--item", "film", "--max-success", "0.09"]
    assert CliRunner().invoke(main, ["scoreboard", str(known), str(release), *options]).exit_code == status


@pytest.mark.parametrize(
    "make",
    [
        lambda raw: raw.apply(np.random.default_rng(0).permutation),
        lambda raw: households(seed=1),
        lambda raw: masked(raw, lambda values, rng: values + rng.normal(0, 5 * values.std(), len(values))),
        lambda raw: renumbered(masked(raw, lambda values, rng: values > values.median())),
    ],
    ids=["scrambled", "other people", "drowned in noise", "too few classes under any ids"],
)
def test_what_is_safe_still_passes(make):
    raw = households()
    assert audit(raw, make(raw), "id", max_success=0.09).verdict == "PASS"

import json
import math

import numpy as np
import pandas as pd
import pytest

import reid_sql as reid
from reid_sql import Verdict

RAW = reid.examples.ratings(60, films=25)


def thinned(raw, seed=0, kept=0.2):
    rng = np.random.default_rng(seed)
    release = raw.sample(frac=kept, random_state=seed)
    return release.assign(day=release["day"] + pd.to_timedelta(rng.integers(-7, 8, len(release)), unit="D"))


def rates(audit):
    return audit.attacks.set_index("attack")["success"]


def oracle_success(release, similarity):
    known = {who: rows["film"].value_counts() for who, rows in RAW.groupby("user")}
    hits = []
    for who, rows in release.groupby("user"):
        counts = rows["film"].value_counts()
        scores = {other: similarity(*counts.align(theirs, fill_value=0)) for other, theirs in known.items()}
        leaders = [other for other, score in scores.items() if math.isclose(score, max(scores.values()))]
        hits.append((who in leaders) / len(leaders))
    return np.mean(hits)


@pytest.fixture(scope="module")
def release():
    rows = thinned(RAW, kept=0.4)
    return pd.concat([rows, rows.iloc[:30]], ignore_index=True)


@pytest.fixture(scope="module")
def audit(release):
    return reid.audit(RAW, release, "user", item="film", max_success=0.1, by="stars")


def test_people_are_attacked_and_not_rows(audit, release):
    assert (audit.n_raw, audit.n_attacked, len(audit.per_record)) == (60, *[release["user"].nunique()] * 2)
    assert audit.verdict == Verdict.FAIL
    assert audit.controls["passed"].all()
    assert audit.subgroups["n_attacked"].sum() == audit.n_attacked
    assert "counts people" in audit.report().html()


@pytest.mark.parametrize(
    ("attack", "similarity"),
    [
        ("set_similarity", lambda a, b: (a * b > 0).sum() / len(a)),
        ("item_counts", lambda a, b: np.minimum(a, b).sum() / np.maximum(a, b).sum()),
        ("item_shares", lambda a, b: np.minimum(a / a.sum(), b / b.sum()).sum()),
    ],
)
def test_set_attacks_are_the_oracles(audit, release, attack, similarity):
    assert rates(audit)[attack] == pytest.approx(oracle_success(release, similarity))


def test_it_is_as_strong_as_a_scoreboard_that_was_told_the_masking(audit, release):
    tolerance = {"stars": 0, "day": "7d"}
    told = reid.score_scoreboard_long(RAW, release, "user", "film", list(tolerance), tolerance=tolerance)
    assert rates(audit)["scoreboard"] == pytest.approx(reid.reid_evaluate(told).success_analytic)
    assert audit.success >= rates(audit)["scoreboard"]


def test_row_order_changes_nothing(audit, release):
    again = reid.audit(RAW[::-1], release[::-1], "user", item="film", max_success=0.1, by="stars")
    assert again.attacks.equals(audit.attacks)
    assert again.per_record.equals(audit.per_record)


def test_recoded_items_do_not_hide_unchanged_values():
    recoded = RAW.sample(frac=0.5, random_state=0).assign(film=lambda rows: rows["film"] + 1000)
    found = rates(reid.audit(RAW, recoded, "user", item="film"))
    assert found["set_similarity"] == pytest.approx(1 / 60)
    assert found["unchanged_values"] > 0.95


def test_unrelated_events_stay_near_chance():
    assert reid.audit(RAW, reid.examples.ratings(60, films=25, seed=1), "user", item="film").success < 0.12


def test_blurred_coordinates_are_attacked_from_the_command_line(cli, tmp_path):
    raw = reid.examples.visits(40).drop(columns="antenna")
    noise = np.random.default_rng(0).normal(0, 0.002, (2, len(raw)))
    release = raw.assign(lat=raw["lat"] + noise[0], lon=raw["lon"] + noise[1], at=raw["at"].dt.floor("D"))
    raw.assign(user=raw["user"].mask(raw.index < 2)).to_csv(tmp_path / "raw.csv", index=False)
    release.sample(frac=0.3, random_state=0).to_csv(tmp_path / "release.csv", index=False)
    command = "audit", tmp_path / "raw.csv", tmp_path / "release.csv", "--id", "user", "--format", "json"
    done = cli(*command, "--place", "lat,lon", "--time", "at")
    assert json.loads(done.stdout)["success"] > 0.9
    assert "2 row(s) of RAW have no id" in done.stderr


def test_repeated_ids_are_met_with_the_options_to_add():
    with pytest.raises(reid.DataError, match=r"--item.*--place and --time"):
        reid.audit(RAW, RAW, "user")


def test_a_few_known_items_of_many_are_not_taken_for_a_recoding():
    rng = np.random.default_rng(0)
    release = pd.DataFrame({"user": np.repeat(np.arange(100), 40), "film": rng.integers(0, 3000, 4000)})
    result = reid.audit(release[::20], release, "user", item="film")
    assert (result.verdict, result.success > 0.9) == (None, True)


def test_a_few_known_points_with_exact_times_survive_noise_on_the_coordinates():
    rng = np.random.default_rng(0)
    users = np.repeat(np.arange(150), 30)
    lat, lon, minute = rng.uniform(40, 40.02, 4500), rng.uniform(10, 10.02, 4500), rng.integers(0, 10**6, 4500)
    events = pd.DataFrame({"user": users, "lat": lat, "lon": lon, "minute": minute})
    release = events.assign(lat=lat + rng.normal(0, 0.0002, 4500), lon=lon + rng.normal(0, 0.0002, 4500))
    assert reid.audit(events[::30], release, "user", place=["lat", "lon"], time="minute").success > 0.95

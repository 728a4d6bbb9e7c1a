from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import reid_sql as reid
from reid_sql import examples

ON_THE_MAP = {"id": "user", "time": "at", "time_resolution": "1d", "k": (1, 2)}


def groups(values):
    return list(pd.factorize(pd.Series(list(values)))[0])


def n_cells(latitudes, longitudes, metres):
    table = pd.DataFrame({"ID": 1, "TIME": 0, "lat": latitudes, "lon": longitudes})
    return reid.spatiotemporal_unicity(table, place=("lat", "lon"), space_resolution=metres, k=1)["n_points"][0]


def test_times_are_floored():
    assert list(reid.coarsen_time([-7, -6, -1, 0, 5, 6], 6)) == [-2, -1, -1, 0, 0, 1]
    assert list(reid.coarsen_time([-1, 2, 5], 2.5)) == [-1, 0, 2]
    assert list(reid.coarsen_time([2**60, 2**60 + 2], 2)) == [2**59, 2**59 + 1]
    assert list(reid.coarsen_time([59, 60], "1h", time_unit="min")) == [0, 1]
    assert list(reid.coarsen_time([date(1970, 1, 7), date(1970, 1, 8)], 7)) == [0, 1]
    times = pd.Series(pd.to_datetime(["1970-01-01 00:14", "1970-01-01 00:15"]), index=["a", "b"])
    for resolution in 900, "15min", timedelta(minutes=15):
        assert reid.coarsen_time(times, resolution).to_dict() == {"a": 0, "b": 1}


@pytest.mark.parametrize("zone", ["America/New_York", "Australia/Adelaide", "Asia/Kolkata"])
def test_calendar_bins_follow_the_zone_through_clock_changes(zone):
    instants = pd.Series(pd.date_range("2023-12-20", "2025-01-10", freq="50min", tz="UTC"))
    local = instants.dt.tz_convert(zone).dt.tz_localize(None)
    offset = local - instants.dt.tz_localize(None)
    expected = {
        "1h": local.dt.floor("h") - offset,
        "6h": local.dt.floor("6h"),
        "1d": local.dt.date,
        "1w": local.dt.to_period("W"),
        "1mo": local.dt.to_period("M"),
        "3mo": local.dt.to_period("Q"),
        "1y": local.dt.year,
    }
    for resolution, bins in expected.items():
        assert groups(reid.coarsen_time(instants, resolution, time_zone=zone)) == groups(bins)
    days = groups(expected["1d"])
    naive, seconds = instants.dt.tz_localize(None), instants.map(pd.Timestamp.timestamp)
    assert groups(reid.coarsen_time(naive, "1d", time_zone=zone, recorded_zone="UTC")) == days
    assert groups(reid.coarsen_time(seconds, "1d", time_zone=zone, time_unit="s")) == days
    with pytest.warns(reid.ReidWarning, match="recorded_zone"):
        assert groups(reid.coarsen_time(local, "1d", time_zone=zone)) == days


def test_a_misspelt_zone_gets_a_suggestion():
    with pytest.raises(reid.ArgumentError, match="Did you mean 'Europe/Paris'"):
        reid.coarsen_time([0], "1d", time_unit="s", time_zone="Europe/Pariss")


def test_labels_merge_in_sorted_order_and_a_sweep_says_so():
    assert list(reid.coarsen_place(["P3", "P1", "P9", "P2", "P1"], 2)) == [2, 1, 2, 1, 1]
    assert list(reid.coarsen_place([10, 9, 100], 2)) == [1, 1, 2]
    with pytest.raises(reid.DataError, match="1 missing"):
        reid.coarsen_place(["P1", None])
    with pytest.warns(reid.ReidWarning, match="follows geography"):
        reid.spatiotemporal_unicity(examples.visits(5), place="antenna", space_resolution=4, **ON_THE_MAP)


@pytest.mark.parametrize(("latitude", "longitude"), [(0, 0), (-45, -179), (60, 25), (85, 170)])
def test_cells_keep_their_size_at_any_latitude(latitude, longitude):
    steps = np.degrees(np.linspace(0, 50_000, 2000) / 6_371_000)
    assert n_cells(latitude + steps, longitude, 500) == pytest.approx(100, abs=2)
    assert n_cells(latitude, longitude + steps / np.cos(np.radians(latitude)), "0.5km") == pytest.approx(100, abs=2)


def test_the_date_line_and_the_poles_are_on_the_grid():
    assert n_cells([10, 10], [-180, 180], 1000) == 1
    assert n_cells([90, -90], [0, 0], 1000) == 2


def test_coordinates_off_the_globe_suggest_a_swap():
    with pytest.raises(reid.DataError, match=r"'lat'.* 1 value.* may be swapped") as caught:
        n_cells([-95.7], [29.6], 100)
    assert "95.7" not in str(caught.value)
    with pytest.warns(reid.ReidWarning, match="may be swapped"):
        reid.spatiotemporal_unicity(examples.visits(5), place=("lon", "lat"), **ON_THE_MAP)


def test_a_table_of_coordinates_gives_the_same_cells():
    visits, options = examples.visits(40), {**ON_THE_MAP, "space_resolution": (100, "2km")}
    antennas = visits[["lon", "antenna", "lat"]].drop_duplicates()
    assert_frame_equal(
        reid.spatiotemporal_unicity(visits, place="antenna", place_coordinates=antennas, **options),
        reid.spatiotemporal_unicity(visits, place=("lat", "lon"), **options),
    )
    twice = pd.concat([antennas, antennas[:2].assign(lat=0)])
    for lookup, message in (antennas[1:], "lacks 1 place"), (twice, "several positions for 2"):
        with pytest.raises(reid.DataError, match=message):
            reid.spatiotemporal_unicity(visits, place="antenna", place_coordinates=lookup, **options)


def test_a_hierarchy_is_climbed_a_level_at_a_time(tmp_path):
    visits = examples.visits(40)
    visits = visits.assign(row="row " + (visits["antenna"] // 20).astype(str), city="city")
    levels = visits[["antenna", "row", "city"]].drop_duplicates()
    path = tmp_path / "antenna.csv"
    levels.to_csv(path, sep=";", header=False, index=False)
    options = {**ON_THE_MAP, "place": "antenna", "place_hierarchy": path}
    climbed = reid.spatiotemporal_unicity(visits, space_resolution=(1, 2, 3, 9), n_samples=10**4, **options)
    for level, column in (1, "antenna"), (2, "row"), (3, "city"), (9, "city"):
        expected = reid.spatiotemporal_unicity(visits, place=column, n_samples=10**4, **ON_THE_MAP)
        assert list(climbed.loc[climbed["space_resolution"] == level, "unicity"]) == list(expected["unicity"])
    levels[1:].to_csv(path, sep=";", header=False, index=False)
    with pytest.raises(reid.DataError, match="lacks 1 place"):
        reid.spatiotemporal_unicity(visits, **options)


def test_seconds_are_not_mistaken_for_days():
    assert list(reid.coarsen_time([date(1970, 1, 2), date(1970, 1, 3)], 86400)) == [1, 2]
    with pytest.raises(reid.ArgumentError, match="would count days"):
        reid.coarsen_time([date(2024, 1, 1)], 900)


def test_plain_numbers_are_seconds_beside_a_duration():
    assert list(reid.coarsen_time([899, 900], "15min")) == [0, 1]

import numpy as np
import pandas as pd
import pytest

import reid_sql as reid
from reid_sql import transactions

EVENTS = pd.DataFrame(
    {
        "ID": ["b", "a", "a", "a", "a"],
        "person": ["m", "f", "f", None, "f"],
        "mass (kg)": [None, 9, 1, 2, None],
        "shop": ["x", "z", "y", "y", None],
    }
)


def test_one_row_a_person():
    master = reid.transform_transaction_to_master(EVENTS, static="person", dynamic_num="mass (kg)", dynamic_char="shop")
    table = master.df()
    summaries = [f"mass (kg)_{name}" for name in ("MAX", "MEAN", "MEDIAN", "MIN", "DIST")]
    assert list(table) == ["ID", "person", *summaries, "shop_DIST", "ROWCOUNT"]
    first = [list(cell) if isinstance(cell, np.ndarray) else cell for cell in table.iloc[0]]
    assert first == ["a", "f", 9, 4, 2, 1, [1, 2, 9], ["y", "y", "z"], 4]
    assert table.loc[1, summaries[:4]].isna().all()
    assert len(table.loc[1, "mass (kg)_DIST"]) == 0
    assert reid.unicity_fraction(master, "ROWCOUNT") == 1


def test_slices_and_row_order_change_nothing(monkeypatch):
    generator = np.random.default_rng(0)
    events = pd.DataFrame({"ID": generator.integers(0, 30, 400), "x": generator.normal(size=400)})
    whole = reid.transform_transaction_to_master(events, dynamic_num="x").df()
    expected = events.groupby("ID").x.agg(["max", "mean", "median", "min", "size"])
    np.testing.assert_allclose(whole.drop(columns=["ID", "x_DIST"]), expected)
    monkeypatch.setattr(transactions, "_EVENTS_PER_SLICE", 90)
    sliced = reid.transform_transaction_to_master(events[::-1], dynamic_num="x").df()
    pd.testing.assert_frame_equal(sliced, whole, check_exact=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"static": ["person", "shop"]}, "'shop'.*varies within 1 person"),
        ({"dynamic_num": "shop"}, "'shop'.*dynamic_char"),
        ({"dynamic_num": "mass (kg)", "dynamic_char": "mass (kg)"}, "two columns"),
        ({"id": "shop"}, "1 missing"),
    ],
)
def test_errors_name_the_column(options, message):
    with pytest.raises(reid.ReidError, match=message):
        reid.transform_transaction_to_master(EVENTS, **options)

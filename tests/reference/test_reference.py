import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import reid_sql as reid

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases.json").read_text(encoding="utf-8"))
pytestmark = pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")


def as_numbers(values):
    return np.array([np.nan if pd.isna(value) or value == "NA" else float(value) for value in values])


def assert_columns(table, wanted):
    for name, values in wanted.items():
        if any(isinstance(value, str) and value not in ("NA", "Inf") for value in values):
            assert list(table[name]) == values, name
        else:
            np.testing.assert_allclose(as_numbers(table[name]), as_numbers(values), rtol=1e-6, atol=1e-9, err_msg=name)


def without_split_thresholds(curve):
    """R keeps thresholds apart that differ by rounding alone."""
    curve = pd.DataFrame(curve)
    levels = as_numbers(curve["threshold"])
    return curve[~np.isclose(levels, [*levels[1:], -1], rtol=1e-6, atol=1e-9)].to_dict("list")


def outcome(case):
    inputs, options = HERE / "inputs", dict(case["arguments"])
    if "hierarchy" in options:
        options["hierarchy"] = inputs / options["hierarchy"]
    if "data" in case:
        subject = inputs / case["data"]
    else:
        files = [inputs / case["pairs"][side] for side in ("raw", "anon")]
        subject = reid.block_candidates(*files, case["block"]) if "block" in case else reid.join_raw_anon_data(*files)
    result = getattr(reid, case["function"])(subject, **options)
    return getattr(reid, case["then"])(result) if "then" in case else result


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_agrees_with_the_r_package(case):
    wanted = json.loads((HERE / "expected" / f"{case['name']}.json").read_text(encoding="utf-8"))
    result = outcome(case)
    if "table" in wanted:
        assert_columns(result, wanted["table"])
        return
    if "first_scores" in wanted:
        ids = ["ANON_ROW_NUMBER", "RAW_ROW_NUMBER"]
        assert_columns(pd.DataFrame(wanted["first_scores"])[ids].merge(result.df(), on=ids), wanted["first_scores"])
    evaluation, tables = reid.reid_evaluate(result, **case.get("evaluate", {})), wanted["tables"]
    for name, value in wanted["evaluation"].items():
        assert_columns({name: [getattr(evaluation, name)]}, {name: [value]})
    assert_columns(evaluation.baseline, tables["baseline"])
    assert_columns(evaluation.top_k, tables["top_k"])
    assert_columns(evaluation.per_record.sort_values("ANON_ROW_NUMBER"), tables["per_record"])
    assert_columns(
        without_split_thresholds(evaluation.precision_recall), without_split_thresholds(tables["precision_recall"])
    )

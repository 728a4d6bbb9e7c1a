"""The limits that can be set on class-based figures. These figures are counted, so they have no interval."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reid_sql import arguments
from reid_sql.errors import ArgumentError
from reid_sql.verdict import Verdict, judge

_ROUNDING = 1e-12


@dataclass(frozen=True)
class Limit:
    figure: str
    label: str
    needs: str | None = None
    """The argument without which the figure is not measured."""


LIMITS = {
    "min_k": Limit("k", "k (smallest class)"),
    "max_unicity": Limit("unicity", "share of unique records"),
    "max_risk": Limit("max_risk", "highest risk"),
    "max_mean_risk": Limit("mean_risk", "mean risk"),
    "max_share_above_threshold": Limit("share_above_threshold", "share above the threshold"),
    "min_l": Limit("l_distinct", "distinct l-diversity", "sensitive"),
    "min_l_entropy": Limit("l_entropy", "entropy l-diversity", "sensitive"),
    "max_t": Limit("t", "t-closeness", "sensitive"),
    "min_k_map": Limit("k_map", "k-map", "population"),
    "max_marketer_risk": Limit("marketer_risk", "marketer risk", "population"),
    "max_delta": Limit("delta_max", "delta-presence", "population"),
}


def checked(given: Mapping[str, Any], **present: bool) -> dict[str, float]:
    """The limits that are set. A minimum is a count, and a maximum a share."""
    limits = {}
    for name, value in given.items():
        if value is None:
            continue
        if (needs := LIMITS[name].needs) and not present[needs]:
            raise ArgumentError(f"{name} is a limit on {LIMITS[name].label}, which needs {needs}. Give that too.")
        low, high = (1, math.inf) if name.startswith("min") else (0, 1)
        limits[name] = arguments.number(name, value, low=low, high=high)
    return limits


def judged(limits: Mapping[str, float], figures: Mapping[str, Any], sensitive: list[dict[str, Any]]) -> pd.DataFrame:
    """A row for each limit, and for each sensitive column that it applies to."""
    rows = []
    for name, bound in limits.items():
        for measured in sensitive if LIMITS[name].needs == "sensitive" else [figures]:
            value = measured.get(LIMITS[name].figure)
            rows.append((name, measured.get("column"), bound, value, _verdict(name, value, bound)))
    return pd.DataFrame(rows, columns=["limit", "column", "bound", "value", "verdict"]).astype({"value": float})


def _verdict(name: str, value: float | None, bound: float) -> Verdict:
    sign = -1 if name.startswith("min") else 1
    signed = None if value is None else sign * value
    return judge(signed, signed, sign * bound + bound * _ROUNDING)

"""The interval around a measured rate, and what it says about a limit."""

import math
from collections.abc import Iterable
from enum import StrEnum

_Z_95 = 1.959963984540054


class Verdict(StrEnum):
    PASS = "PASS"
    INCONCLUSIVE = "INCONCLUSIVE"
    FAIL = "FAIL"

    @property
    def exit_status(self) -> int:
        return {Verdict.PASS: 0, Verdict.FAIL: 1, Verdict.INCONCLUSIVE: 3}[self]


def wilson_interval(rate: float, trials: float) -> tuple[float, float]:
    """The Wilson 95% interval of a rate; all of [0, 1] when nothing was tried."""
    if not trials or math.isnan(rate):
        return 0.0, 1.0
    shrink = _Z_95**2 / trials
    centre = (rate + shrink / 2) / (1 + shrink)
    half = _Z_95 * math.sqrt(max(rate * (1 - rate), 0) / trials + shrink / (4 * trials)) / (1 + shrink)
    return (0.0 if rate <= 0 else centre - half), (1.0 if rate >= 1 else centre + half)


def judge(estimate: float | None, upper_bound: float | None, limit: float) -> Verdict:
    """PASS needs the upper bound within the limit. A missing figure never passes."""
    if estimate is not None and estimate > limit:
        return Verdict.FAIL
    if estimate is not None and upper_bound is not None and estimate <= limit and upper_bound <= limit:
        return Verdict.PASS
    return Verdict.INCONCLUSIVE


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=list(Verdict).index, default=Verdict.INCONCLUSIVE)

"""The decision half of Scoreboard-RH."""

from collections.abc import Callable

import pandas as pd

from reid_sql import arguments
from reid_sql.evaluation.greedy import match_greedy
from reid_sql.evaluation.optimal import match_optimal
from reid_sql.scoring.scores import Scores
from reid_sql.search.goal import TOLERANCE

_MATCHERS: dict[str, Callable[..., pd.DataFrame]] = {"greedy": match_greedy, "optimal": match_optimal}


def match_scoreboard_rh(
    scores: Scores,
    *,
    phi: float = 0,
    seed: int | None = 0,
    assignment: str = "greedy",
    tolerance: float = TOLERANCE,
    per: str = "anon",
    exact: bool | str = "auto",
) -> pd.DataFrame:
    """Name a partner only when the best score leads the second by `phi` standard deviations; the paper takes 1.5.

    `assignment="optimal"` names each partner at most once, as `match_optimal` does.
    """
    phi = arguments.number("phi", phi, low=0)
    match = _MATCHERS[arguments.choice("assignment", assignment, _MATCHERS)]
    return match(scores, seed=seed, min_confidence=phi, tolerance=tolerance, per=per, exact=exact)

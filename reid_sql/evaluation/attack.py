"""The arguments that every matcher and measure shares."""

from typing import Any

from reid_sql import arguments
from reid_sql.errors import ArgumentError
from reid_sql.scoring.scores import Scores, as_score
from reid_sql.search.problem import pose
from reid_sql.search.summary import Summary, summarize

_CONFIDENCE = {"margin": "eccentricity", "tie": "1 / n_best"}


def summarize_scores(scores: Scores, *, per: str, tolerance: float, exact: Any = "auto", depth: int = 1) -> Summary:
    arguments.choice("per", per, ("anon", "raw"))
    tolerance = arguments.number("tolerance", tolerance, low=0, high=0.1)
    if exact not in ("auto", True, False):
        raise ArgumentError(f'exact must be "auto", True or False, not {exact!r}.')
    exact = exact != "auto" and bool(exact)
    return summarize(pose(as_score(scores).plan(exact), per), depth=depth, tolerance=tolerance, exact=exact)


def confidence_sql(name: str, measure: str) -> str:
    """The measure as an expression over a record's summary. `name` is the argument that chose it."""
    return _CONFIDENCE[arguments.choice(name, measure, _CONFIDENCE)]


def distinct_seeds(seeds: Any) -> list[int]:
    chosen = list(dict.fromkeys(arguments.seed(seed) for seed in arguments.as_list(seeds)))
    if len(chosen) < 2:
        raise ArgumentError("seeds needs at least 2 distinct values to show a spread. Try seeds=range(1, 21).")
    return chosen

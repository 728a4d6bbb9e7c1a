"""The charts of a sweep: by known points, over space and time, and by size of population."""

from os import PathLike

import numpy as np
import pandas as pd

from reid_sql.report import Chart, Curve, curves, heat_map, percent, save_charts
from reid_sql.traces.limits import UnicityJudgement, judge_unicity
from reid_sql.traces.sweep import RESOLUTIONS, UnicitySweep, table_of
from reid_sql.traces.wording import MEASURES, points, space_label, time_label
from reid_sql.verdict import Verdict

_MOST_CURVES = 6


def plot_unicity(
    result: UnicitySweep | pd.DataFrame,
    path: str | PathLike[str] | None = None,
    *,
    max_unicity: float | None = None,
    max_success: float | None = None,
) -> dict[str, Chart]:
    """Those that apply of the charts "by_k", "by_resolution" and "by_population". `path` is a picture to write."""
    found = charts(result, judge_unicity(result, max_unicity=max_unicity, max_success=max_success))
    if path is not None:
        save_charts(list(found.values()), path)
    return found


def charts(result: UnicitySweep | pd.DataFrame, judgement: UnicityJudgement) -> dict[str, Chart]:
    table, measure = table_of(result), next(iter(judgement.limits), "unicity")
    shown, limit = _shown(table), judgement.limits.get(measure)
    found = {"by_k": _by_k(table, shown, measure, limit)}
    if len(judgement.resolutions) > 1:
        found["by_resolution"] = _by_resolution(table, judgement, measure)
    if isinstance(result, UnicitySweep) and table["n_evaluated"].any() and table["n_individuals"].max() > 10:
        found["by_population"] = _by_population(result.by_population(), shown, measure, limit)
    return found


def _shown(table: pd.DataFrame) -> dict[str, tuple[object, float]]:
    """The resolutions that get a curve, by label: all of a few, or steps from the finest to the coarsest."""
    pairs = list(table[RESOLUTIONS].drop_duplicates().itertuples(index=False, name=None))
    times, spaces = (table[name].drop_duplicates().tolist() for name in RESOLUTIONS)
    if len(pairs) > _MOST_CURVES:
        steps = np.linspace(0, 1, min(_MOST_CURVES, max(len(times), len(spaces))))
        diagonal = [(times[round(s * (len(times) - 1))], spaces[round(s * (len(spaces) - 1))]) for s in steps]
        pairs = [pair for pair in pairs if pair in diagonal]
    unit = table.attrs.get("space_unit", "labels")
    return {f"{time_label(time)}, {space_label(space, unit)}": (time, space) for time, space in pairs}


def _at(table: pd.DataFrame, time: object, space: float) -> pd.DataFrame:
    return table[(table["time_resolution"] == time) & (table["space_resolution"] == space)]


def _by_k(table: pd.DataFrame, shown: dict[str, tuple[object, float]], measure: str, limit: float | None) -> Chart:
    lines = []
    for label, pair in shown.items():
        rows = _at(table, *pair)
        lines.append(Curve(label, rows["k"], rows[measure], rows[f"{measure}_low"], rows[f"{measure}_high"]))
    return curves(
        f"{MEASURES[measure].capitalize()} by the number of points known",
        lines,
        x_label="points known to the attacker",
        y_label=MEASURES[measure],
        limit=limit,
        caption=f"{_legend(shown)} Among the people with that many points; bands are 95% intervals.",
    )


def _by_resolution(table: pd.DataFrame, judgement: UnicityJudgement, measure: str) -> Chart:
    unit, rows = table.attrs.get("space_unit", "labels"), judgement.resolutions
    times, spaces = (rows[name].drop_duplicates().tolist() for name in RESOLUTIONS)

    def grid(values: pd.Series) -> pd.DataFrame:
        cells = dict(zip(rows[RESOLUTIONS].itertuples(index=False, name=None), values, strict=True))
        return pd.DataFrame(
            [[cells.get((time, space)) for time in times] for space in spaces],
            index=[space_label(space, unit) for space in spaces],
            columns=[time_label(time) for time in times],
        )

    caption = "The highest rate at any number of points, counting shorter traces as known in full."
    if judgement.limits:
        outcome = "No cell is" if judgement.coarse_enough.empty else "Outlined cells are"
        caption += f" {outcome} coarse enough for the limit of {percent(judgement.limits[measure])}."
    return heat_map(
        f"{MEASURES[measure].capitalize()} with up to {points(table['k'].max())}, by resolution",
        grid(rows[measure]),
        x_label="time resolution",
        y_label="space resolution",
        outlined=grid(rows["verdict"] == Verdict.PASS),
        caption=caption,
    )


def _by_population(
    table: pd.DataFrame, shown: dict[str, tuple[object, float]], measure: str, limit: float | None
) -> Chart:
    k = table["k"].max()
    parts = {label: _at(table[table["k"] == k], *pair) for label, pair in shown.items()}
    return curves(
        f"{MEASURES[measure].capitalize()} with {points(k)}, by size of population",
        [Curve(label, rows["population"], rows[measure]) for label, rows in parts.items()],
        x_label="people in the data",
        y_label=MEASURES[measure],
        limit=limit,
        x_form=lambda size: f"{size:,.0f}",
        log_x=True,
        caption=f"{_legend(shown)} The mean over every subsample of that many people.",
    )


def _legend(shown: dict[str, tuple[object, float]]) -> str:
    return "A line for each time and space resolution shown." if len(shown) > 1 else f"Resolution: {next(iter(shown))}."

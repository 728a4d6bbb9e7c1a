"""A sweep as a page for a review board, and as text for a terminal. Neither holds an id or a cell value."""

import textwrap

import pandas as pd

from reid_sql.errors import ArgumentError
from reid_sql.report import Block, Bullets, Headline, Note, Page, Section, Table, number, percent
from reid_sql.report.tables import printable
from reid_sql.traces.charts import charts
from reid_sql.traces.limits import UnicityJudgement, judge_unicity
from reid_sql.traces.sweep import LABEL_ORDER_CAUTION, SETTING, UnicitySweep
from reid_sql.traces.wording import points, space_label, time_label

_HEADERS = {
    "time_resolution": "time",
    "space_resolution": "place",
    "n_evaluated": "people",
    "unicity_high": "at most",
    "unicity_everyone": "of everyone",
    "expected_id_rate": "guessed",
    "expected_id_rate_high": "at most",
    "mean_anonymity_set": "mean set",
}
_MEANINGS = (
    "unicity: how often k points of a person fit nobody else, among the people who have that many.",
    "of everyone: the same over all people, where a trace of fewer than k points is known in full.",
    "guessed: how often an attacker is right who picks at random among those who fit.",
    "mean set: how many people fit, on average.",
)
_LOWER_BOUND = "These are lower bounds: an attacker who knows more, or picks telling points such as home, does better."


def unicity_report(sweep: UnicitySweep, *, max_unicity: float | None = None, max_success: float | None = None) -> Page:
    """The sweep as a page: `.save("unicity.html")` writes it, and it can be one of the `parts` of a larger page."""
    if not isinstance(sweep, UnicitySweep):
        raise ArgumentError("unicity_report takes what unicity_sweep returns, which has the settings beside the table.")
    judgement = judge_unicity(sweep, max_unicity=max_unicity, max_success=max_success)
    drawn, settings = charts(sweep, judgement), sweep.settings
    sections = [Section("What the attacker knows", [_assumption(sweep), _LOWER_BOUND, *map(Note, _cautions(sweep))])]
    if "by_resolution" in drawn:
        blocks: list[Block] = [drawn["by_resolution"]]
        if judgement.limits:
            blocks.append(_verdicts(sweep, judgement))
        sections.append(Section("How coarse is coarse enough?", blocks))
    sections.append(Section("How many points does it take?", [drawn["by_k"]]))
    if "by_population" in drawn:
        sections.append(Section("Does a larger crowd hide people?", [drawn["by_population"]]))
    sections.append(Section("Every setting", [Bullets(_MEANINGS), _rates(sweep)]))
    most = points(sweep.table["k"].max())
    headlines = [
        Headline("Highest unicity", percent(judgement.resolutions["unicity"].max()), f"with up to {most}"),
        Headline("People", number(sweep.table["n_individuals"].max()), f"{number(settings['n_events'])} events"),
    ]
    if judgement.limits:
        share = f"{len(judgement.coarse_enough)} of {len(judgement.resolutions)}"
        headlines.append(Headline("Coarse enough", share, "resolutions within the limit"))
    return Page(
        title="Unicity of traces",
        subtitle="How often a few known points single a person out (de Montjoye et al. 2013)",
        verdict=judgement.verdict,
        summary=judgement.summary,
        headlines=headlines,
        sections=sections,
        facts=[
            (name, str(settings[name]))
            for name in ("id", "time_unit", "time_zone", "recorded_zone", "n_samples", "max_individuals", "seed")
            if settings[name] is not None
        ],
    )


def as_text(sweep: UnicitySweep, judgement: UnicityJudgement, by_population: pd.DataFrame | None) -> str:
    parts = [_wrapped(_assumption(sweep)), str(_rates(sweep)), "\n".join(_MEANINGS)]
    if by_population is not None:
        parts.append(f"Had there been fewer people:\n{_table(sweep, by_population)}")
    if judgement.limits:
        parts.append(f"Highest over k:\n{_verdicts(sweep, judgement)}")
    parts += map(_wrapped, [*_cautions(sweep), _LOWER_BOUND, repr(judgement)])
    return "\n\n".join(parts)


def _wrapped(paragraph: str) -> str:
    return textwrap.fill(printable(paragraph), 100)


def _assumption(sweep: UnicitySweep) -> str:
    settings, everyone = sweep.settings, sweep.table["n_individuals"].max()
    further = [f"{name} in bins of {width:g}" if width else name for name, width in settings["attributes"].items()]
    known = ", ".join([*settings["place"], settings["time"], *further])
    drawn = "distinct points" if settings["draw_from"] == "visits" else "events"
    sample = settings["max_individuals"] or everyone
    attacked = f" A sample of {sample:,} people was attacked, against everyone." if sample < everyone else ""
    return (
        f"{everyone:,} people, {settings['n_events']:,} events. The attacker knows that a person is in the data, and k "
        f"of their {drawn} ({known}), chosen at random.{attacked}"
    )


def _cautions(sweep: UnicitySweep) -> list[str]:
    cautions = [LABEL_ORDER_CAUTION] if sweep.settings["merges_labels"] else []
    if n_dropped := sweep.settings["n_dropped"]:
        cautions.append(f"{n_dropped:,} incomplete event(s) were dropped. No figure covers them.")
    return cautions


def _rates(sweep: UnicitySweep) -> Table:
    rows = sweep.table
    interval = [
        None if pd.isna(exact) else "exact" if exact else f"{percent(low)} to {percent(high)}"
        for exact, low, high in zip(rows["exhaustive"], rows["unicity_low"], rows["unicity_high"], strict=True)
    ]
    shown = rows[[*SETTING, "n_evaluated", "unicity", "unicity_everyone", "expected_id_rate", "mean_anonymity_set"]]
    shown.insert(5, "95% interval", interval)
    return _table(sweep, shown)


def _verdicts(sweep: UnicitySweep, judgement: UnicityJudgement) -> Table:
    figures = [f"{measure}{end}" for measure in judgement.limits for end in ("", "_high")]
    return _table(sweep, judgement.resolutions[[*SETTING[1:], *figures, "verdict"]])


def _table(sweep: UnicitySweep, rows: pd.DataFrame) -> Table:
    labelled = rows.assign(
        time_resolution=rows["time_resolution"].map(time_label),
        space_resolution=[space_label(space, sweep.settings["space_unit"]) for space in rows["space_resolution"]],
    )
    first = ["space_resolution", "time_resolution"]
    shares = {name: percent for name in rows.columns if name.startswith(("unicity", "expected_id_rate"))}
    return Table(labelled[[*first, *rows.columns.drop(first)]], formats=shares, headers=_HEADERS)

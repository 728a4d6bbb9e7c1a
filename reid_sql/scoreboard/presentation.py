"""A Scoreboard attack in words and pictures."""

import math
from collections.abc import Mapping
from os import PathLike
from typing import Any

import pandas as pd

from reid_sql import report
from reid_sql.evaluation.result import Evaluation
from reid_sql.report import Chart, Curve, Headline, Note, Page, Section, number, percent
from reid_sql.scoreboard.curve import too_strict_caution
from reid_sql.scoreboard.limits import PHI, Result, ScoreboardJudgement, judge_scoreboard

_HEADERS = {
    "known": "known items",
    "n_evaluated": "people",
    "identified": "identified",
    "interval": "95% interval",
    "wrong_match": "wrong match",
    "declined": "declined",
    "absent_declined": "declined if absent",
    "bits_left": "bits left",
    "success": "best guess right",
    "verdict": "verdict",
}
_SHARES = ("identified", "wrong_match", "declined", "absent_declined", "success")
_LOWER_BOUND = "These rates are what one attack achieved. A cleverer or better-informed attacker may find more people."
_MOST_POINTS = 200


def plot_scoreboard(
    result: Result,
    path: str | PathLike[str] | None = None,
    *,
    max_identified: float | None = None,
    max_success: float | None = None,
    phi: float = PHI,
) -> dict[str, Chart]:
    """The charts "by_known" and "bits_left" of a curve, or "rates" and "precision" of an evaluation.

    `path` is a .png, .svg or .pdf file to write them to.
    """
    charts = _charts(result, judge_scoreboard(result, max_identified=max_identified, max_success=max_success, phi=phi))
    if path is not None:
        report.save_charts(list(charts.values()), path)
    return charts


def scoreboard_report(
    result: Result, *, max_identified: float | None = None, max_success: float | None = None, phi: float = PHI
) -> Page:
    """The result as a page: `.save("scoreboard.html")` writes it, and its `.sections` fit into a larger one."""
    return page_of(result, judge_scoreboard(result, max_identified=max_identified, max_success=max_success, phi=phi))


def page_of(result: Result, judgement: ScoreboardJudgement) -> Page:
    settings = judgement.rows.attrs
    charts = list(_charts(result, judgement).values())
    return Page(
        title="Scoreboard attack",
        subtitle="Finding people by a few of their items (Narayanan and Shmatikov 2008)",
        verdict=judgement.verdict,
        summary=judgement.summary,
        headlines=_headlines(judgement.rows),
        sections=[
            Section("What the attacker knows", [_assumption(settings), _LOWER_BOUND, *map(Note, _cautions(settings))]),
            Section("How many people are found", [*charts, _table(judgement.rows), _meanings(judgement)]),
        ],
        facts=[
            (name.replace("_", " "), _setting(value))
            for name, value in settings.items()
            if value not in (None, [], {}) and name != "too_strict"
        ],
    )


def as_text(judgement: ScoreboardJudgement) -> str:
    settings = judgement.rows.attrs
    return "\n\n".join(map(str, [_assumption(settings), *_cautions(settings), _table(judgement.rows), judgement]))


def _assumption(settings: Mapping[str, Any]) -> str:
    if "item" not in settings:
        return "The attacker holds the table of known items, and looks for each person's best match in the release."
    sentence = f"The attacker knows a few of a person's items ({settings['item']})"
    if settings["skip_top"]:
        sentence += f", none among the {settings['skip_top']:,} most popular"
    if settings["targets"]:
        errors = settings["error"]
        values = [f"{name} to within {errors[name]}" if name in errors else name for name in settings["targets"]]
        sentence += f", each with its {' and '.join(values)}"
    if settings["wrong"]:
        sentence += f"; for {settings['wrong']:,} of them these are wrong"
    return report.printable(f"{sentence}. All {settings['n_individuals']:,} people are candidates.")


def _cautions(settings: Mapping[str, Any]) -> list[str]:
    cautions = [too_strict_caution(settings["too_strict"])] if settings.get("too_strict") else []
    if settings.get("n_dropped"):
        cautions.append(f"{settings['n_dropped']:,} row(s) without an id were left out.")
    return cautions


def _setting(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {size}" for name, size in value.items())
    return ", ".join(value) if isinstance(value, list) else str(value)


def _table(rows: pd.DataFrame) -> report.Table:
    ends = zip(rows["identified_low"], rows["identified_high"], strict=True)
    shown = rows.assign(interval=[None if pd.isna(low) else f"{percent(low)} to {percent(high)}" for low, high in ends])
    formats = {**dict.fromkeys(_SHARES, percent), "bits_left": "{:.2f}".format}
    return report.Table(shown[[name for name in _HEADERS if name in shown]], "", formats, _HEADERS)


def _meanings(judgement: ScoreboardJudgement) -> report.Bullets:
    meanings = {
        "identified": f"the best candidate leads the second by at least {number(judgement.phi)} standard deviations "
        "of the scores, and is the right person.",
        "wrong_match": "it leads by that much, and is someone else.",
        "declined": "no candidate leads by that much, so the attacker names nobody.",
        "absent_declined": "the person's record is taken out, and the attacker rightly names nobody.",
        "bits_left": "how many more yes-or-no facts the attacker needs, on average, to be sure of the person.",
        "success": "the best candidate is the right person, however small its lead.",
    }
    return report.Bullets(
        [f"{_HEADERS[n].capitalize()}: {text}" for n, text in meanings.items() if n in judgement.rows]
    )


def _headlines(rows: pd.DataFrame) -> list[Headline]:
    if not rows["n_evaluated"].any():
        return []
    top = rows.loc[rows["identified"].idxmax()]
    detail = f"from {top['known']:,.0f} known items" if "known" in top else f"of {top['n_evaluated']:,.0f} people"
    shown = [name for name in ("identified", "success", "wrong_match", "absent_declined") if name in top]
    return [Headline(_HEADERS[name].capitalize(), percent(top[name]), detail) for name in shown]


def _charts(result: Result, judgement: ScoreboardJudgement) -> dict[str, Chart]:
    rows = judgement.rows[judgement.rows["n_evaluated"] > 0]
    limit = min(judgement.limits.values(), default=None)
    if rows.empty:
        return {}
    if isinstance(result, Evaluation):
        return {"rates": _rates_chart(rows, limit), "precision": _precision_chart(result)}
    return {"by_known": _by_known_chart(rows, limit), "bits_left": _bits_chart(rows)}


def _by_known_chart(rows: pd.DataFrame, limit: float | None) -> Chart:
    identified = Curve("identified", rows["known"], rows["identified"], rows["identified_low"], rows["identified_high"])
    others = [
        Curve(_HEADERS[name], rows["known"], rows[name], dashed=True)
        for name in ("wrong_match", "absent_declined", "success")
    ]
    return report.curves(
        "People identified, by how much the attacker knows",
        [identified, *others],
        x_label="known items",
        y_label="share of the people attacked",
        limit=limit,
        caption="The band is a 95% interval. When a person is absent, declining is the right answer.",
    )


def _bits_chart(rows: pd.DataFrame) -> Chart:
    known, bits = list(rows["known"]), list(rows["bits_left"])
    if n_people := rows.attrs.get("n_individuals"):
        known, bits = [0, *known], [math.log2(n_people), *bits]
    return report.curves(
        "What the attacker has still to learn",
        [Curve("bits left", known, bits)],
        x_label="known items",
        y_label="bits left",
        form=number,
        caption="Each bit halves the crowd that a person hides in. At 0 bits the attacker is sure.",
    )


def _rates_chart(rows: pd.DataFrame, limit: float | None) -> Chart:
    names, row = ("identified", "success"), rows.iloc[0]
    rates, low, high = ([row[name + end] for name in names] for end in ("", "_low", "_high"))
    labels = [_HEADERS[name] for name in names]
    return report.bars("People found", labels, rates, low=low, high=high, limit=limit, caption="With 95% intervals.")


def _precision_chart(result: Evaluation) -> Chart:
    curve = result.precision_recall
    curve = curve.iloc[:: -(1 + len(curve) // _MOST_POINTS)].iloc[::-1]
    return report.curves(
        "How often an answer is right, when only the surest are given",
        [Curve("right answers", curve["coverage"], curve["precision"])],
        x_label="share of the people answered for",
        y_label="answers that are right",
        x_form=percent,
    )

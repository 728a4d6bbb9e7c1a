"""The types of check. Each calls a public function, and its keys are that function's arguments."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from reid_sql.auditing import wording
from reid_sql.auditing.run import audit
from reid_sql.checks.user_sql import count_violations
from reid_sql.classes.limits import LIMITS
from reid_sql.classes.risk import class_risk
from reid_sql.errors import warn
from reid_sql.report import Page
from reid_sql.scoreboard.curve import scoreboard_curve
from reid_sql.scoreboard.limits import judge_scoreboard, scoreboard_limits
from reid_sql.scoreboard.presentation import scoreboard_report
from reid_sql.traces.limits import judge_unicity, unicity_limits
from reid_sql.traces.page import unicity_report
from reid_sql.traces.sweep import unicity_sweep
from reid_sql.verdict import Verdict

SOURCE_KEYS = ("dat", "raw", "anon", "truth", "population", "place_coordinates")
PATH_KEYS = ("file", "hierarchy", "place_hierarchy")
# These only shape what Python callers get back.
_NOT_KEYS = ("con", "per_person")


@dataclass(frozen=True)
class Finding:
    verdict: Verdict | None
    page: Page
    """Its summary is the check's line."""
    figures: dict[str, Any]


@dataclass(frozen=True)
class Kind:
    run: Callable[..., Finding]
    """Its own named arguments are keys, and so are those of `function`."""
    function: Callable[..., Any]
    limits: Sequence[str]
    """One of these must be set, or the check could never fail."""

    @property
    def keys(self) -> dict[str, inspect.Parameter]:
        found = {**inspect.signature(self.function).parameters, **inspect.signature(self.run).parameters}
        return {name: key for name, key in found.items() if name not in _NOT_KEYS and key.kind != key.VAR_KEYWORD}


def _classes(**options: Any) -> Finding:
    risk = class_risk(**options)
    return Finding(risk.verdict, risk.report(), risk.to_dict())


def _audit(**options: Any) -> Finding:
    result = audit(**options)
    if result.verdict == Verdict.PASS:
        for caution in wording.cautions(result):
            warn(caution)
    return Finding(result.verdict, result.report(), result.to_dict())


def _scoreboard(*, max_identified: float | None = None, max_success: float | None = None, **options: Any) -> Finding:
    limits: dict[str, Any] = {"max_identified": max_identified, "max_success": max_success}
    scoreboard_limits(**limits)  # a mistyped limit should not cost a long run
    curve = scoreboard_curve(**options)
    judgement = judge_scoreboard(curve, **limits)
    figures = {**judgement.to_dict(), "settings": curve.attrs}
    return Finding(judgement.verdict, scoreboard_report(curve, **limits), figures)


def _unicity(*, max_unicity: float | None = None, max_success: float | None = None, **options: Any) -> Finding:
    limits = {"max_unicity": max_unicity, "max_success": max_success}
    unicity_limits(**limits)
    sweep = unicity_sweep(**options)
    judgement = judge_unicity(sweep, **limits)
    figures = {"rows": sweep.table, **judgement.to_dict(), "settings": sweep.settings}
    return Finding(judgement.verdict, unicity_report(sweep, **limits), figures)


def _sql(**options: Any) -> Finding:
    found = count_violations(**options)
    summary = f"The query found {found.n_violations:,} violation(s) (limit: at most {found.max_violations:,})."
    return Finding(found.verdict, Page(title="SQL check", verdict=found.verdict, summary=summary), asdict(found))


KINDS = {
    "classes": Kind(_classes, class_risk, list(LIMITS)),
    "audit": Kind(_audit, audit, ["max_success"]),
    "scoreboard": Kind(_scoreboard, scoreboard_curve, ["max_identified", "max_success"]),
    "unicity": Kind(_unicity, unicity_sweep, ["max_unicity", "max_success"]),
    "sql": Kind(_sql, count_violations, []),
}

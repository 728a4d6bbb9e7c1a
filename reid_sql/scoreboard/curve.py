"""The Netflix experiment on one file: how many known items does it take to find a person?"""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from reid_sql import arguments, engine, reading
from reid_sql.errors import warn
from reid_sql.pairing.linkage import link
from reid_sql.pairing.terms import Plan
from reid_sql.reading import Source
from reid_sql.scoreboard.knowledge import Memory, check_known
from reid_sql.scoreboard.long import Rules
from reid_sql.scoreboard.term import Board
from reid_sql.search.goal import Goal
from reid_sql.search.problem import pose
from reid_sql.search.strategies import find_near
from reid_sql.verdict import wilson_interval

COLUMNS = [
    "known",
    "n_evaluated",
    "identified",
    "identified_low",
    "identified_high",
    "wrong_match",
    "declined",
    "absent_declined",
    "bits_left",
    "success",
    "success_low",
    "success_high",
]


def scoreboard_curve(
    dat: Source,
    id: str,
    item: str,
    targets: str | Iterable[str] = (),
    *,
    tolerance: Any = 0,
    partial: str = "step",
    known: int | Iterable[int] = (2, 4, 6, 8),
    wrong: int = 0,
    error: Any = None,
    skip_top: int = 0,
    phi: float = 1.5,
    max_individuals: int | None = None,
    seed: int | None = 0,
    drop_incomplete: bool = False,
    con: Any = None,
) -> pd.DataFrame:
    """Attack a file of one row per person and item, as someone who knows a few of a person's items. A row per `known`.

    `wrong` of the known items have values drawn from the whole column, the others are off by up to `error[column]`, and
    none is among the `skip_top` most popular. The attacker answers at eccentricity `phi` or more. People with too few
    items are not attacked, and `max_individuals` attacks a sample; everyone stays a candidate.
    """
    rules, counts = Rules.checked(item, targets, tolerance, partial), check_known(known, wrong)
    phi = arguments.number("phi", phi, low=0)
    memory = Memory(
        dat,
        id,
        item,
        rules.targets,
        wrong=wrong,
        error=error,
        skip_top=skip_top,
        max_individuals=max_individuals,
        seed=seed,
        drop_incomplete=drop_incomplete,
        con=con,
    )
    if too_strict := _too_strict(rules, memory):
        warn(too_strict_caution(too_strict))
    curve = pd.DataFrame(
        [{"known": count, **_attacked(rules, memory, count, phi)} for count in counts], columns=COLUMNS
    )
    if not curve["n_evaluated"].any():
        warn(f"Nobody has {counts[0]} item(s) that the attacker may know, so nothing was measured. Lower known.")
    curve.attrs = {
        "item": item,
        "targets": rules.targets,
        "tolerance": dict(zip(rules.targets, map(str, rules.tolerances), strict=True)),
        "partial": partial,
        "wrong": memory.wrong,
        "error": {name: str(size) for name, size in zip(rules.targets, memory.errors, strict=True) if size.size},
        "skip_top": memory.skip_top,
        "phi": phi,
        "max_individuals": memory.max_individuals,
        "seed": memory.seed,
        "n_individuals": memory.people.n_rows,
        "n_events": memory.data.table.n_rows,
        "n_dropped": memory.n_dropped,
        "too_strict": too_strict,
    }
    return curve


def too_strict_caution(names: list[str]) -> str:
    return (
        f"The attacker's values of {', '.join(map(repr, names))} are off by more than the tolerance allows, so "
        "the risk may read too low. Give a tolerance at least as large as the error."
    )


def with_interval(name: str, rate: float, trials: int) -> dict[str, float]:
    low, high = wilson_interval(rate, trials) if trials else (math.nan, math.nan)
    return {name: rate, f"{name}_low": low, f"{name}_high": high}


def _too_strict(rules: Rules, memory: Memory) -> list[str]:
    """The targets on which a person's own record may not agree with what is remembered of it."""
    names = []
    for name, tolerance, error in zip(rules.targets, rules.tolerances, memory.errors, strict=True):
        column = memory.data.column(name)
        has_no_end = rules.partial == "exponential" and tolerance.size
        if error.size and not has_no_end and tolerance.on(column) < error.on(column):
            names.append(name)
    return names


def _attacked(rules: Rules, memory: Memory, known: int, phi: float) -> dict[str, float]:
    rows = memory.recall(known)
    if not rows.n_rows:
        return {"n_evaluated": 0}
    aux = reading.load(reading.Derived(lambda: rows), origin="the simulated knowledge")
    board = rules.board(link(aux, memory.data, memory.id, None, con=None, ids_repeat=True))
    n = board.linkage.raw.n_records
    present, absent = (_totals(board, left_out, phi) for left_out in (0, 1))
    return {
        "n_evaluated": n,
        **with_interval("identified", present["identified"] / n, n),
        "wrong_match": max(present["answered"] - present["identified"], 0) / n,
        "declined": (n - present["answered"]) / n,
        "absent_declined": (n - absent["answered"]) / n,
        "bits_left": present["bits_left"] / n,
        **with_interval("success", present["success"] / n, n),
    }


def _totals(board: Board, left_out: int, phi: float) -> dict[str, float]:
    """Every known item is the person's own, so taking the person out leaves each of them exactly one person fewer."""
    term = board.term("Scoreboard", "anon", "inv_log", left_out=left_out)
    problem = pose(Plan.of(board.linkage, term, "similarity"), "raw")
    goal = replace(Goal.of(problem, 1, stop_at_truth=True), named=False)
    outcomes = find_near(problem, goal, exact=True).gather(
        "scoreboard/outcomes",
        doing="Looking for absent people" if left_out else "Looking for people",
        ties=goal.ties,
        left_out=left_out,
    )
    return engine.row("scoreboard/rates", outcomes=outcomes, phi=phi)

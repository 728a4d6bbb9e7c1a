"""From a case to the figures of its audit, and the verdict on them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from reid_sql import engine
from reid_sql.auditing.case import Case
from reid_sql.auditing.controls import Control, check_the_attack, check_the_ids
from reid_sql.auditing.dropping import columns_to_drop
from reid_sql.auditing.trials import GUESSES, hit_rates, rate_with_interval, run_attacks, strongest
from reid_sql.auditing.wording import TOO_LOW, listed
from reid_sql.engine import Table
from reid_sql.pairing.vouching import FOUND_ANYWAY, UNPROVEN_IDS, are_vouched_for
from reid_sql.report import percent
from reid_sql.verdict import Verdict, judge

_MOST_GROUPS, _N_BANDS = 20, 5
_COVERAGES = (0, 0.001, 0.002, 0.005, 0.01, 0.02, *np.arange(1, 21) / 20)
_FAILURES = {
    "raw_against_raw": "given RAW itself, the attack missed unique records, so it may miss them in the release too",
    "shuffled_truth": "with the true pairs shuffled, the attack still beat chance",
    "ids_agree": "many released records plainly belong to another person than their id or row says. If the release "
    "was sorted or renumbered, say who is who with truth= (--truth)",
}


def findings(
    case: Case, *, max_success: float | None, by: Sequence[str], renamed: Mapping[str, str], has_truth: bool, seed: int
) -> dict[str, Any]:
    """The measured fields of an `Audit`. `renamed` holds the released columns that no attack could pair."""
    trials, controls, explanation = engine.together_if(
        case.is_small,
        lambda: list(run_attacks(case, seed, at_once=True)),
        lambda: check_the_attack(case, seed),
        case.explain,
    )
    best, n_raw, n_true = strongest(trials), case.linkage.raw.n_records, case.folds.n_true
    rate = rate_with_interval(best.success, case.n_attacked)
    standings, copies = best.standings(GUESSES[-1]), case.copies()
    copied = engine.row("auditing/copy_counts", copies=copies) if copies else {}
    controls.append(check_the_ids(case, trials, copied.get("n_strangers", 0)))
    share_copied = copied.get("n_own", 0) / n_true
    verdict, reason = _verdict(rate, case.most_success(best.success), share_copied, controls, max_success)
    is_trusted = all(control.passed for control in controls)
    doubt = _unpaired(renamed) if renamed else case.blind_spot()
    if not doubt and is_trusted and verdict != Verdict.FAIL and best.success < FOUND_ANYWAY:
        doubt = _unproven_ids(case, max_success, has_truth, seed)
    if doubt and verdict == Verdict.FAIL:
        reason = f"{reason} {TOO_LOW}: {doubt}"
    elif doubt and is_trusted:
        verdict, reason = Verdict.INCONCLUSIVE, f"{TOO_LOW}: {doubt}"
    found: dict[str, Any] = {
        **rate,
        "verdict": verdict,
        "reason": reason,
        "renamed_columns": dict(renamed),
        "attack": best.name,
        "n_attacked": case.n_attacked,
        "sampled": case.is_sampled,
        "n_copied": copied.get("n_own"),
        "lift": best.success * n_raw,
        "baseline": pd.DataFrame({"method": ["random", "mode"], "rate": [1 / n_raw, 1 / n_true]}),
        "attacks": pd.DataFrame(
            {
                "attack": t.name,
                **rate_with_interval(t.success, t.n_attacked),
                "counts": t.counts,
                "description": t.description,
            }
            for t in sorted(trials, key=lambda trial: (not trial.counts, -round(trial.success, 12)))
        ),
        "top_k": pd.DataFrame(
            [(k, hits) for k, hits in hit_rates(standings, case.n_attacked).items() if k <= n_raw],
            columns=["k", "hit_rate"],
        ),
        "precision_recall": _precision_recall(standings, case.n_attacked),
        "controls": pd.DataFrame(map(asdict, controls)),
        "_per_record": partial(
            engine.frame, "auditing/per_record", linkage=case.linkage, standings=standings, copies=copies
        ),
    }
    if by:
        found["subgroups"] = pd.DataFrame(row for name in by for row in _subgroups(case, standings, name))
    if explanation:
        found |= {
            "n_explained": explanation.n_attacked,
            "by_column": explanation.by_column,
            "knowledge_curve": explanation.knowledge_curve,
        }
        if max_success is not None and verdict != Verdict.PASS and is_trusted and not doubt:
            found["drop"] = columns_to_drop(case, list(explanation.by_column["column"]), max_success, seed)
    return found


def _verdict(
    rate: dict[str, float], most: float, share_copied: float, controls: list[Control], limit: float | None
) -> tuple[Verdict | None, str]:
    if failed := [_FAILURES[control.control] for control in controls if not control.passed]:
        return Verdict.INCONCLUSIVE, f"The figures cannot be trusted: {'; '.join(failed)}."
    if limit is None:
        return None, "No limit was set."
    # Copies are counted over the whole release, so they can show what a sample missed.
    if rate["success"] <= limit < share_copied:
        return Verdict.FAIL, f"The rows that were copied unchanged exceed the limit of {percent(limit)} by themselves."
    if rate["success_high"] <= limit < most:
        return Verdict.INCONCLUSIVE, (
            f"That is within the limit of {percent(limit)}, but a one-to-one attack on every record could exceed it. "
            'Run it with sample="all" (--everyone).'
        )
    verdict = judge(rate["success"], rate["success_high"], limit)
    return verdict, {
        Verdict.PASS: f"The whole 95% interval is within the limit of {percent(limit)}.",
        Verdict.FAIL: f"That exceeds the limit of {percent(limit)}.",
        Verdict.INCONCLUSIVE: f"That is within the limit of {percent(limit)}, but the 95% interval reaches "
        f"{percent(rate['success_high'])}.",
    }[verdict]


def _unproven_ids(case: Case, limit: float | None, has_truth: bool, seed: int) -> str | None:
    holds_under_any_ids = limit is not None and case.ceiling() <= limit
    if holds_under_any_ids or are_vouched_for(case.linkage, has_truth):
        return None
    return UNPROVEN_IDS if case.seems_renumbered(seed) else None


def _unpaired(renamed: Mapping[str, str]) -> str:
    pairs = listed([f"{released!r} follows RAW's {known!r}" for released, known in renamed.items()])
    return (
        f"the attack left out what it could not pair by name: the release's {pairs}. "
        "Give such columns one name in both tables, or list all that the attacker knows with columns= (--columns)."
    )


def _precision_recall(standings: Table, n_attacked: int) -> pd.DataFrame:
    """At a few coverages: a row for each record would list everyone's outcome."""
    with engine.serial():
        curve = engine.frame("evaluation/precision_recall", summary=standings, confidence="confidence", n=n_attacked)
    rows = np.searchsorted(curve["coverage"], np.array(_COVERAGES) - 1e-12).clip(max=len(curve) - 1)
    return curve.iloc[np.unique(rows)].reset_index(drop=True)


def _subgroups(case: Case, standings: Table, name: str) -> list[dict[str, Any]]:
    """By what is true of the person, if RAW says; otherwise by what was released."""
    side = case.linkage.raw if case.linkage.raw.data.has(name) else case.linkage.anon
    column = side.data.column(name)
    groups = engine.rows(
        "auditing/subgroups",
        standings=standings,
        truth=case.linkage.truth,
        side=side,
        value=column.value,
        is_ordered=column.kind not in ("text", "list") and not column.is_spelt,
        most=_MOST_GROUPS,
        n_bands=_N_BANDS,
    )
    return [
        {"column": name, "group": group["label"], "n_attacked": group["n"]}
        | rate_with_interval(group["hits"] / group["n"], group["n"])
        for group in groups
    ]

"""The sentences and tables that the terminal and the page share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd

from reid_sql.report import Table, number, percent

if TYPE_CHECKING:
    from reid_sql.auditing.result import Audit

_CONTROLS = {
    "raw_against_raw": "Given RAW itself, the attack finds every unique record",
    "shuffled_truth": "With the true pairs shuffled, it falls to chance",
    "ids_agree": "Few unchanged rows sit under someone else's id",
}
TOO_LOW = "The figure may read too low"
_RATE_HEADERS = {"success": "re-identified", "interval": "95% interval"}


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def interval(low: float | None, high: float | None) -> str:
    return f"{percent(low)} to {percent(high)}"


def attack_name(name: str | None) -> str:
    return (name or "").replace("_one_to_one", ", one-to-one").replace("_", "-")


def chance(audit: "Audit") -> float:
    return 1 / audit.n_raw


def summary(audit: "Audit") -> str:
    if audit.success is None:
        return audit.reason
    records = f"a sample of {audit.n_attacked:,}" if audit.sampled else f"the {audit.n_attacked:,}"
    found = f"The strongest attack re-identified {percent(audit.success)} of {records} released records."
    return found if audit.verdict is None else f"{found} {audit.reason}"


def meaning(audit: "Audit") -> list[str]:
    """What the figure rests on."""
    return [
        f"The attacker is assumed to know the true {listed(audit.columns)} of all {audit.n_raw:,} people in RAW, "
        "and how the release was made, but not which released record is whose.",
        "A record is re-identified when the attacker's one best guess is the right person. If several people fit "
        "equally well, each counts for its share. "
        f"Guessing at random would be right {percent(chance(audit))} of the time.",
        "The figure is a lower bound. An attack that fails does not prove the release safe: a cleverer attacker, or "
        "one who knows more, may find more people. Nor does it measure what can be inferred about a person who is "
        "not found.",
    ]


def cautions(audit: "Audit") -> list[str]:
    """What the figure alone would hide."""
    found = []
    if "events" in audit.settings:
        found.append("The tables hold events. A record here is all the rows of one id, so every rate counts people.")
    if audit.n_copied:
        found.append(
            f"{audit.n_copied:,} released record(s) are unchanged on these columns and match nobody else, so a plain "
            "look-up finds them. --per-record lists them."
        )
    if audit.sampled:
        found.append(
            f"A seeded sample of {audit.n_attacked:,} of the {audit.n_anon:,} released records was attacked, "
            "each against all of RAW. One-to-one attacks need every record, and often find more: --everyone runs them."
        )
    if 0 < audit.n_in_both < audit.n_anon:
        found.append(
            f"{audit.n_anon - audit.n_in_both:,} of the {audit.n_anon:,} released records have no true pair in RAW. "
            "They are left out of every rate, which they would only dilute. If that is more than you expect, "
            "check the ids or the truth table."
        )
    if audit.anon_only_columns:
        found.append(
            f"The attacker made no use of {listed(audit.anon_only_columns)}, which only the release has. To attack a "
            "column that was renamed, give it the same name in both tables."
        )
    lucky = audit.attacks[audit.attacks["success"] > (audit.success or 0) + 1e-12]
    if len(lucky):
        found.append(
            f"The slightly higher figure of {listed([attack_name(name) for name in lucky['attack']])} is within what "
            "luck gives, so it is not counted as the strongest."
        )
    if audit.success_low is not None and audit.success_low <= chance(audit) < 0.1:
        found.append(
            "No attack did better than chance. That is also what happens when equal ids are not the same person: if "
            "the release has ids of its own, say who is who with --truth."
        )
    return found


def advice(audit: "Audit") -> str | None:
    """How to come within the limit, if the release is not."""
    if audit.max_success is None or audit.verdict == "PASS" or audit.success is None:
        return None
    if drop := audit.drop:
        return (
            f"Drop {listed(drop.columns)}. With only {listed(drop.kept)} known, every attack was run again, and the "
            f"strongest re-identified {percent(drop.success)} ({interval(drop.success_low, drop.success_high)}), which "
            f"passes the limit of {percent(audit.max_success)}."
        )
    if TOO_LOW in audit.reason or not audit.controls["passed"].all():
        return None
    more = ", or attack more records with --sample to narrow the interval" if audit.sampled else ""
    tried = "" if audit.by_column.empty else "No choice of columns to drop was seen to pass. "
    return f"{tried}Mask the values more strongly{more}."


def rate_table(frame: pd.DataFrame, before: Sequence[str], **headers: str) -> Table:
    intervals = [interval(*bounds) for bounds in zip(frame["success_low"], frame["success_high"], strict=True)]
    shown = frame.assign(interval=intervals)[[*before, "success", "interval"]]
    formats = {"success": percent, "attack": attack_name, "n_attacked": number}
    return Table(shown, formats=formats, headers=_RATE_HEADERS | headers)


def column_table(audit: "Audit") -> Table:
    shown = audit.by_column[["column", "bits", "success"]].assign(together=audit.knowledge_curve["success"])
    return Table(
        shown,
        formats={"bits": lambda bits: f"{bits:.1f}", "success": percent, "together": percent},
        headers={"success": "found by it alone", "together": "with those above"},
    )


def column_caption(audit: "Audit") -> str:
    return (
        f"These figures come from a quicker attack on {audit.n_explained:,} records, which takes one record and one "
        "column at a time, so they can stop short of the strongest attack."
    )


def control_table(audit: "Audit") -> Table:
    controls = audit.controls
    shown = controls.assign(
        control=controls["control"].map(_CONTROLS), passed=["PASS" if p else "FAIL" for p in controls["passed"]]
    )
    return Table(
        shown,
        formats={"expected": percent, "observed": percent},
        headers={"control": "check", "n_checked": "records", "passed": "result"},
    )

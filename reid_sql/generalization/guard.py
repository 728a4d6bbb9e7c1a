"""Stops a scorer that would compare values with the regions that hold them, and so find nobody."""

from collections.abc import Iterable

from reid_sql import arguments, engine
from reid_sql.errors import DataError, warn
from reid_sql.generalization.coverage import NUMBER_LIKE, cover
from reid_sql.generalization.intervals import Interval
from reid_sql.generalization.labels import Mask, region
from reid_sql.pairing.linkage import Linkage

CHOICES = ("stop", "warn", "ignore")
_SHARE = 0.2
_SAMPLE = 1000


def check_generalized(linkage: Linkage, targets: str | Iterable[str], generalized: str) -> None:
    """Raise or warn, as `generalized` says, if a target is generalised on the ANON side."""
    if arguments.choice("generalized", generalized, CHOICES) == "ignore":
        return
    found = [repr(target) for target in arguments.as_list(targets) if is_generalized_column(linkage, target)]
    if not found:
        return
    message = (
        f"ANON holds generalised values (intervals or masks) in {', '.join(found)}. A RAW value never equals the "
        "region that holds it, so this score would read too low. Use score_containment (type containment)"
    )
    if generalized == "stop":
        raise DataError(f'{message}, or pass generalized="warn" to go on.')
    warn(f"{message}.")


def is_generalized_column(linkage: Linkage, target: str) -> bool:
    """Whether at least a fifth of the ANON values are intervals or masks, and one holds a different RAW value."""
    raw, anon = linkage.columns(target)
    if anon.kind != "text":
        return False
    share = min(1.0, _SAMPLE / max(linkage.anon.n_records - anon.n_missing, 1))
    sample = engine.rows("generalization/sampled_labels", records=linkage.anon.records, text=anon.text, share=share)
    n_regions = sum(row["n"] for row in sample if isinstance(region(row["text"]), Interval | Mask))
    # Half the threshold is 8 standard errors below it.
    if n_regions <= _SHARE / 2 * sum(row["n"] for row in sample):
        return False
    if raw.kind == "text":
        # Telephone numbers and the like only look like intervals, and need not all be parsed.
        sides = {"raw": linkage.raw.records, "raw_text": raw.text, "anon": linkage.anon.records, "anon_text": anon.text}
        if not engine.row("generalization/may_hold", number_like=NUMBER_LIKE, **sides)["may_hold"]:
            return False
    facts = engine.row("generalization/region_share", coverage=cover(linkage, target))
    return facts["share"] >= _SHARE and facts["holds_another"]

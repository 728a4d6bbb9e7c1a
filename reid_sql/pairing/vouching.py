"""When a release seems to have been renumbered, what to tell the user, and how they can overrule it."""

from reid_sql import engine
from reid_sql.pairing.linkage import Linkage

FOUND_ANYWAY = 0.5
"""An attack with this success shows that the ids are right."""
SDS_OF_A_LINK, CLEAR_SDS = 3.5, 4
"""How far beyond chance true pairs must agree to count as linked, and any other sign must be to count at all."""
UNPROVEN_IDS = (
    "the released records are like RAW's, but most of their values have nothing to do with the person whom their id "
    "names. If the release was sorted or renumbered, say who is who with truth= (--truth): RAW ids first, then ANON "
    "ids. If the ids are right, vouch for them with a truth table that has each id in both columns."
)


def are_vouched_for(linkage: Linkage, has_truth: bool) -> bool:
    """Any other truth table may itself be the mistake, as when its columns are swapped."""
    return has_truth and engine.row("pairing/equal_ids", linkage=linkage)["are_equal"]

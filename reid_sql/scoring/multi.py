"""One score over several columns."""

from collections.abc import Mapping, Sequence

from reid_sql import arguments
from reid_sql.pairing.pairs import Pairs, as_pairs
from reid_sql.pairing.terms import Plan
from reid_sql.scoring import normalizing
from reid_sql.scoring.combining import checked_weights, combined
from reid_sql.scoring.numbers import num_term
from reid_sql.scoring.scores import Scores
from reid_sql.scoring.text import char_term

_TERMS = {"num": num_term, "char": char_term}


def score_multi(
    pairs: Pairs,
    targets: Mapping[str, str] | Sequence[str],
    *,
    weights: Sequence[float] | None = None,
    normalize: str = "range",
    screen: str = "warn",
) -> Scores:
    """Score each column by its type, normalise the parts and add them up. A plain list of columns means "num"."""
    as_pairs(pairs)
    names = arguments.column_names("targets", targets)
    types = {name: targets[name] if isinstance(targets, Mapping) else "num" for name in names}
    for name, kind in types.items():
        arguments.choice(f"The type of {name!r}", kind, _TERMS)
    arguments.choice("normalize", normalize, normalizing.METHODS)
    factors = checked_weights(weights, len(types))

    def build(exact: bool) -> Plan:
        linkage = pairs.linkage
        parts = [Plan.of(linkage, _TERMS[kind](linkage, name)) for name, kind in types.items()]
        return combined([normalizing.normalized(part, normalize, exact) for part in parts], factors)

    return Scores(build, pairs.stamp)

"""A bounded sample of true pairs, as arrays to fit to."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reid_sql import engine
from reid_sql.learned.folds import Folds
from reid_sql.learned.likeness import likenesses
from reid_sql.learned.noise import AXES
from reid_sql.learned.profiles import Profile, Profiles

_MOST_PAIRS_IN_A_FOLD = 6_000


@dataclass(frozen=True)
class Sample:
    """Arrays by field name: `raw_<field>` and `anon_<field>` of each profile, and each likeness's level."""

    true: dict[str, NDArray[Any]]
    unrelated: dict[str, NDArray[Any]]
    """The same released records, each beside someone else's RAW record."""

    @classmethod
    def of(cls, profiles: Profiles, folds: Folds) -> "Sample":
        features, values = [], {}
        for column in profiles.columns.values():
            for side in ("raw", "anon"):
                for name in _fields(column):
                    features.append(profiles.feature(side, column.field(name)))
                    values[f"{side}_{column.field(name)}"] = str(features[-1])
            codes = [profiles.feature(side, column.field("code")) for side in ("raw", "anon")]
            values[column.field("same")] = f"coalesce({codes[0]} = {codes[1]}, FALSE)"
            features += codes
            for likeness in likenesses(profiles, column, screened=False):
                values[column.field(likeness.name)] = likeness.level
                features += likeness.features
        pairs = engine.table("learned/sampled_pairs", folds=folds.table, most=_MOST_PAIRS_IN_A_FOLD)
        # Given both sides in one query, DuckDB would copy every record's profile to share it between them.
        sides = {
            side: engine.table(
                "learned/sampled_features",
                records=getattr(profiles, side),
                side=side,
                pairs=pairs,
                features={str(feature): feature.value for feature in features if feature.side == side},
            )
            for side in ("raw", "anon")
        }
        rows = engine.frame("learned/sample", pairs=pairs, values=values, **sides)
        arrays = {name: rows[name].to_numpy() for name in rows}
        whole = cls(arrays, arrays)
        return cls(whole.where(arrays["is_true"]).true, whole.where(~arrays["is_true"]).true)

    def where(self, kept: NDArray[np.bool_]) -> "Sample":
        true, unrelated = ({name: rows[kept] for name, rows in part.items()} for part in (self.true, self.unrelated))
        return Sample(true, unrelated)

    def outside(self, fold: int) -> "Sample":
        return self.where(self.true["fold"] != fold)


def _fields(column: Profile) -> list[str]:
    numeric = [*AXES, "plain_step", "log_step", "is_tied"] if column.has_numbers else []
    return ["cell", "rarity", *numeric]
